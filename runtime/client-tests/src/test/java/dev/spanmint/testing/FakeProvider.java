package dev.spanmint.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A server on loopback that gives scripted replies in order. In a script, ' stands for ". */
public final class FakeProvider implements AutoCloseable {
  static {
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Queue<Script> scripts = new ConcurrentLinkedQueue<>();
  private final List<Request> requests = new CopyOnWriteArrayList<>();
  private final Semaphore arrivals = new Semaphore(0);
  private final CountDownLatch closing = new CountDownLatch(1);

  public record Request(String path, Map<String, List<String>> headers, String body) {}

  private interface Script {
    void play(HttpExchange exchange) throws IOException, InterruptedException;
  }

  public FakeProvider() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  public static String json(String script) {
    return script.replace('\'', '"');
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public String url() {
    return "http://127.0.0.1:" + port();
  }

  public List<Request> requests() {
    return requests;
  }

  public void awaitRequest() throws InterruptedException {
    if (!arrivals.tryAcquire(60, TimeUnit.SECONDS)) {
      throw new AssertionError("No request came");
    }
  }

  public FakeProvider reply(String body) {
    return reply(200, body);
  }

  public FakeProvider reply(int status, String body) {
    return then(
        exchange -> {
          byte[] bytes = json(body).getBytes(UTF_8);
          exchange.getResponseHeaders().add("Content-Type", "application/json");
          exchange.getResponseHeaders().add("Retry-After-Ms", "1");
          exchange.sendResponseHeaders(status, bytes.length);
          exchange.getResponseBody().write(bytes);
        });
  }

  /** Never answers. */
  public FakeProvider stall() {
    return then(exchange -> closing.await());
  }

  public FakeProvider stream(Iterable<String> events) {
    return then(exchange -> send(exchange, 0, events));
  }

  /** Sends these events and keeps the connection open. */
  public FakeProvider streamThenStall(Iterable<String> events) {
    return then(
        exchange -> {
          send(exchange, 0, events);
          closing.await();
        });
  }

  /** Sends less than it promised and drops the connection. */
  public FakeProvider streamThenDrop(Iterable<String> events) {
    return then(exchange -> send(exchange, 1_000_000, events));
  }

  private FakeProvider then(Script script) {
    scripts.add(script);
    return this;
  }

  private static void send(HttpExchange exchange, long length, Iterable<String> events)
      throws IOException {
    exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
    exchange.sendResponseHeaders(200, length);
    OutputStream body = new BufferedOutputStream(exchange.getResponseBody());
    for (String event : events) {
      // An event is named after its type, if that is its first member.
      String name =
          event.startsWith("{'type':'")
              ? "event: " + event.substring(9, event.indexOf('\'', 9)) + "\n"
              : "";
      body.write((name + "data: " + json(event) + "\n\n").getBytes(UTF_8));
    }
    body.flush();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Script script = scripts.remove();
      String path = exchange.getRequestURI().toString();
      requests.add(new Request(path, new TreeMap<>(exchange.getRequestHeaders()), body));
      arrivals.release();
      script.play(exchange);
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
