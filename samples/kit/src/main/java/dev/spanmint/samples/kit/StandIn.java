package dev.spanmint.samples.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Anthropic's Messages API on loopback, blocking and streaming, answering from a script. */
public final class StandIn implements AutoCloseable {

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicInteger messages = new AtomicInteger();
  private final HttpServer server;
  private final Script script;

  private StandIn(HttpServer server, Script script) {
    this.server = server;
    this.script = script;
  }

  /** Starts on a free port. */
  public static StandIn start(Script script) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    StandIn standIn = new StandIn(server, script);
    server.createContext("/v1/messages", standIn::handle);
    server.setExecutor(standIn.threads);
    server.start();
    return standIn;
  }

  /** The base URL to give a client. Any API key will do. */
  public String baseUrl() {
    return "http://localhost:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      JsonNode body = WireFormat.JSON.readTree(exchange.getRequestBody());
      Request request = Request.of(body);
      Reply reply = replyTo(request);
      Latency.pause(reply.delay.toMillis());
      if (reply.failure != null) {
        String error = WireFormat.error(reply.failure).toString();
        send(exchange, reply.failure.status(), "application/json", error);
        return;
      }
      ObjectNode message = WireFormat.message(reply, request.model(), messages.incrementAndGet());
      if (body.path("stream").asBoolean()) {
        send(exchange, 200, "text/event-stream", WireFormat.events(message));
      } else {
        send(exchange, 200, "application/json", message.toString());
      }
    }
  }

  /** The server would swallow a script's exception, and the client see only a closed socket. */
  private Reply replyTo(Request request) {
    try {
      return script.replyTo(request);
    } catch (RuntimeException e) {
      return Reply.error(500, "api_error", "The script failed: " + e);
    }
  }

  private static void send(HttpExchange exchange, int status, String type, String body)
      throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", type);
    exchange.sendResponseHeaders(status, bytes.length);
    exchange.getResponseBody().write(bytes);
  }
}
