package dev.spanmint;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.CoreAttributes.NETWORK_PROTOCOL_NAME;
import static dev.spanmint.semconv.CoreAttributes.NETWORK_TRANSPORT;
import static dev.spanmint.semconv.CoreAttributes.SERVER_ADDRESS;
import static dev.spanmint.semconv.CoreAttributes.SERVER_PORT;
import static dev.spanmint.semconv.GenAiAttributes.MCP_PROTOCOL_VERSION;
import static dev.spanmint.semconv.GenAiMetric.MCP_CLIENT_SESSION_DURATION;
import static dev.spanmint.semconv.GenAiMetric.MCP_SERVER_SESSION_DURATION;

import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.context.Context;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One end of a Model Context Protocol connection, for integrations. Either end may send and
 * receive. It is thread-safe, and no method throws.
 */
public final class McpConnection {
  final Recorder recorder;
  private final boolean client;
  private final AtomicReference<@Nullable Long> sessionStartNanos = new AtomicReference<>();

  private volatile @Nullable String transport;
  private volatile @Nullable String protocol;
  private volatile Attributes server = Attributes.empty();
  private volatile @Nullable String handshakeError;
  volatile @Nullable String protocolVersion;
  volatile @Nullable String sessionId;

  McpConnection(Recorder recorder, boolean client) {
    this.recorder = recorder;
    this.client = client;
  }

  /** Says that messages travel over standard input and output. */
  public McpConnection overStdio() {
    transport = "pipe";
    return this;
  }

  /** Says that messages travel over HTTP. */
  public McpConnection overHttp() {
    transport = "tcp";
    protocol = "http";
    return this;
  }

  /** Sets the server that a client calls. */
  public McpConnection server(String address, int port) {
    server = Attributes.of(SERVER_ADDRESS, address, SERVER_PORT, (long) port);
    return this;
  }

  /** Sets the id that the server gave the session. */
  public McpConnection sessionId(String id) {
    sessionId = id;
    return this;
  }

  /** Starts timing a session, and ends the one before it. */
  public void openSession() {
    recordSession(sessionStartNanos.getAndSet(System.nanoTime()));
  }

  /** Records how long the session lasted, if one is open. */
  public void closeSession() {
    recordSession(sessionStartNanos.getAndSet(null));
  }

  /**
   * Starts tracing a request or notification that is about to be sent, with {@link
   * McpCall#paramsToSend()} in place of its own.
   *
   * @param id null for a notification
   * @param params gives the message's {@code params} as a JSON object, or null if it has none
   */
  public McpCall send(
      String method, @Nullable Object id, Supplier<@Nullable Map<?, ?>> params, Context parent) {
    return new McpCall(this, new McpRequest(method, id, true, params, recorder.faults), parent);
  }

  /**
   * Starts tracing a request or notification that has arrived. Its span is the child of the context
   * in {@code params._meta} and links to {@code ambient}, or else is the child of {@code ambient}.
   */
  public McpCall receive(
      String method, @Nullable Object id, Supplier<@Nullable Map<?, ?>> params, Context ambient) {
    return new McpCall(this, new McpRequest(method, id, false, params, recorder.faults), ambient);
  }

  void handshakeEnded(@Nullable String error) {
    handshakeError = error;
  }

  void describe(AttributesBuilder attributes, boolean sending) {
    attributes.put(NETWORK_TRANSPORT, transport).put(NETWORK_PROTOCOL_NAME, protocol);
    attributes.put(MCP_PROTOCOL_VERSION, protocolVersion);
    if (sending) {
      attributes.putAll(server);
    }
  }

  private void recordSession(@Nullable Long startNanos) {
    if (startNanos == null || recorder.metrics == null) {
      return;
    }
    try {
      AttributesBuilder series = Attributes.builder().put(ERROR_TYPE, handshakeError);
      describe(series, client);
      if (recorder.conventions == Conventions.GENAI_0_1) {
        series.remove(NETWORK_TRANSPORT);
      }
      recorder.metrics.instruments.seconds(
          client ? MCP_CLIENT_SESSION_DURATION : MCP_SERVER_SESSION_DURATION,
          (System.nanoTime() - startNanos) / 1e9,
          series.build(),
          Context.root());
    } catch (Throwable fault) {
      recorder.faults.report("Recording an MCP session", fault);
    }
  }
}
