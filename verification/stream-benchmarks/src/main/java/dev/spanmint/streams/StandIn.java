package dev.spanmint.streams;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jdk.net.ExtendedSocketOptions.TCP_QUICKACK;

import com.sun.management.ThreadMXBean;
import java.io.EOFException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;

/** Answers every request with one reply. It uses bare sockets, since its time is on both sides. */
final class StandIn {
  static final String KEY = "not-a-key";

  private static final Pattern HEAD =
      Pattern.compile("(?is).*?\ncontent-length: (\\d+).*?\r\n\r\n");
  private static final int MAX_HEAD_BYTES = 2_048;
  private static final ThreadLocal<byte[]> BUFFER =
      ThreadLocal.withInitial(() -> new byte[1 << 18]);
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final AtomicLong allocated = new AtomicLong();
  private volatile byte[] response = {};

  private interface Work {
    void run() throws IOException;
  }

  StandIn() throws IOException {
    untilClosed(
        () -> {
          Socket connection = server.accept();
          connection.setTcpNoDelay(true);
          untilClosed(() -> answer(connection));
        });
  }

  String url() {
    return "http://127.0.0.1:" + server.getLocalPort();
  }

  void answerWith(Replies.Reply reply) {
    byte[] head =
        "HTTP/1.1 200 OK\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n"
            .formatted(reply.type(), reply.body().remaining())
            .getBytes(ISO_8859_1);
    response =
        ByteBuffer.allocate(head.length + reply.body().remaining())
            .put(head)
            .put(reply.body())
            .array();
  }

  /** Returns the bytes that all threads but this server's have allocated, the ended ones too. */
  long allocatedByOthers() throws JMException {
    // By name, since its getter came in 17.0.9 and is not part of release 17.
    Object all =
        ManagementFactory.getPlatformMBeanServer()
            .getAttribute(THREADS.getObjectName(), "TotalThreadAllocatedBytes");
    return (Long) all - allocated.get();
  }

  private void answer(Socket connection) throws IOException {
    byte[] buffer = BUFFER.get();
    int received = 0;
    Matcher head;
    do {
      received += read(connection, buffer, received, MAX_HEAD_BYTES - received);
      head = HEAD.matcher(new String(buffer, 0, received, ISO_8859_1));
    } while (!head.lookingAt());
    while (received < head.end() + Integer.parseInt(head.group(1))) {
      received += read(connection, buffer, 0, buffer.length);
    }
    connection.getOutputStream().write(response);
  }

  private static int read(Socket connection, byte[] buffer, int offset, int length)
      throws IOException {
    // OkHttp leaves Nagle's algorithm on, so a delayed ACK would stall a long request for 40 ms.
    if (connection.supportedOptions().contains(TCP_QUICKACK)) {
      connection.setOption(TCP_QUICKACK, true);
    }
    int count = connection.getInputStream().read(buffer, offset, length);
    if (count <= 0) {
      connection.close();
      throw new EOFException();
    }
    return count;
  }

  private void untilClosed(Work work) {
    new Thread(
            () -> {
              try {
                while (true) {
                  long before = THREADS.getCurrentThreadAllocatedBytes();
                  work.run();
                  allocated.addAndGet(THREADS.getCurrentThreadAllocatedBytes() - before);
                }
              } catch (IOException closed) {
                // A client that still wanted an answer fails by itself.
              }
            })
        .start();
  }
}
