package dev.spanmint.bedrock;

import static dev.spanmint.fixtures.FakeProvider.json;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.zip.CRC32;

/** Gives scripted replies on loopback, and streams in AWS's binary frames. ' stands for ". */
final class FakeBedrock implements AutoCloseable {
  static {
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  /** The path and body of each request. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Queue<Script> scripts = new ConcurrentLinkedQueue<>();
  private final CountDownLatch closing = new CountDownLatch(1);

  private interface Script {
    void play(HttpExchange exchange) throws IOException, InterruptedException;
  }

  FakeBedrock() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 16);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  static byte[] event(String type, String body) {
    return frame("event", type, body);
  }

  static byte[] exception(String type) {
    return frame("exception", type, "{'message':'No'}");
  }

  /** An event of InvokeModel's stream. */
  static byte[] chunk(String body) {
    String bytes = Base64.getEncoder().encodeToString(json(body).getBytes(UTF_8));
    return event("chunk", "{'bytes':'" + bytes + "'}");
  }

  /** Two lengths and their checksum, the headers, the payload, and a checksum of it all. */
  private static byte[] frame(String kind, String type, String body) {
    byte[] headers =
        (header(":message-type", kind) + header(":" + kind + "-type", type)).getBytes(UTF_8);
    byte[] payload = json(body).getBytes(UTF_8);
    ByteBuffer frame = ByteBuffer.allocate(16 + headers.length + payload.length);
    addChecksum(frame.putInt(frame.capacity()).putInt(headers.length));
    addChecksum(frame.put(headers).put(payload));
    return frame.array();
  }

  /** Each text follows its length, and 7 marks the value as a string. */
  private static String header(String name, String value) {
    return "%c%s%c%c%c%s".formatted(name.length(), name, 7, 0, value.length(), value);
  }

  private static void addChecksum(ByteBuffer frame) {
    CRC32 checksum = new CRC32();
    checksum.update(frame.duplicate().flip());
    frame.putInt((int) checksum.getValue());
  }

  int port() {
    return server.getAddress().getPort();
  }

  String url() {
    return "http://127.0.0.1:" + port();
  }

  FakeBedrock reply(String body) {
    return reply(200, Map.of(), body);
  }

  FakeBedrock fail(int status, String type) {
    return reply(status, Map.of("x-amzn-ErrorType", type), "{'message':'No'}");
  }

  FakeBedrock reply(int status, Map<String, String> headers, String body) {
    return then(
        exchange -> {
          byte[] bytes = json(body).getBytes(UTF_8);
          headers.forEach(exchange.getResponseHeaders()::add);
          exchange.sendResponseHeaders(status, bytes.length);
          exchange.getResponseBody().write(bytes);
        });
  }

  FakeBedrock stream(List<byte[]> events) {
    return then(exchange -> send(exchange, events));
  }

  /** Never answers. */
  FakeBedrock stall() {
    return then(exchange -> closing.await());
  }

  /** Sends these events and keeps the connection open. */
  FakeBedrock streamThenStall(List<byte[]> events) {
    return then(
        exchange -> {
          send(exchange, events);
          closing.await();
        });
  }

  private FakeBedrock then(Script script) {
    scripts.add(script);
    return this;
  }

  private static void send(HttpExchange exchange, List<byte[]> events) throws IOException {
    exchange.sendResponseHeaders(200, 0);
    OutputStream body = new BufferedOutputStream(exchange.getResponseBody());
    for (byte[] event : events) {
      body.write(event);
    }
    body.flush();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      requests.add(exchange.getRequestURI() + " " + body);
      exchange.getResponseHeaders().add("x-amzn-RequestId", "r-1");
      scripts.remove().play(exchange);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    closing.countDown();
    server.stop(0);
    threads.shutdown();
  }
}
