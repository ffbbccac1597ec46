package dev.spanmint.mcp;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.CoreAttributes.JSONRPC_REQUEST_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ARGUMENTS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_RESULT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_NAME;
import static dev.spanmint.semconv.GenAiAttributes.MCP_METHOD_NAME;
import static dev.spanmint.semconv.GenAiAttributes.MCP_PROTOCOL_VERSION;
import static dev.spanmint.semconv.GenAiAttributes.MCP_RESOURCE_URI;
import static dev.spanmint.semconv.GenAiAttributes.MCP_SESSION_ID;
import static dev.spanmint.semconv.GenAiMetric.MCP_CLIENT_OPERATION_DURATION;
import static dev.spanmint.semconv.GenAiMetric.MCP_SERVER_OPERATION_DURATION;
import static java.util.Objects.requireNonNullElse;

import dev.spanmint.ToolSpan;
import dev.spanmint.TypedSpan;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.ProtocolSpan;
import dev.spanmint.spi.ToolCalls;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.context.Context;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One MCP request or notification, as its sender or its receiver sees it. The first method that
 * ends it counts, and no method throws.
 *
 * <p>The first call to a tool from inside a tool span of the same name is recorded on that span,
 * and starts none. Later ones may be retries of it.
 */
final class McpCall {
  private static final String RECORDING = "Recording an MCP call";

  /**
   * The tool spans on which a call is recorded, each with that call's error type, or "" if none.
   */
  private static final Map<ToolSpan, String> JOINED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final McpConnection connection;
  private final Adapter adapter;
  private final McpRequest request;
  private final @Nullable ToolSpan tool;

  /** The span that this call started, or null if it is recorded on the enclosing tool's span. */
  private final @Nullable ProtocolSpan own;

  private final TypedSpan<?> span;
  private final Context context;
  private final long startNanos = System.nanoTime();
  private final AtomicBoolean ended = new AtomicBoolean();

  McpCall(McpConnection connection, McpRequest request, Context around) {
    this.connection = connection;
    this.request = request;
    adapter = connection.adapter;
    tool =
        request.outgoing && request.callsTool() ? ToolCalls.around(around, request.target()) : null;
    if (tool != null && JOINED.putIfAbsent(tool, "") == null) {
      own = null;
      span = tool;
      context = around;
    } else {
      Context parent = request.outgoing ? around : remoteParent(connection, request, around);
      own =
          adapter
              .message(
                  request.outgoing ? SpanKind.CLIENT : SpanKind.SERVER,
                  request.method,
                  request.target())
              .callsTool(request.callsTool())
              .set(MCP_METHOD_NAME, request.method)
              .parent(parent)
              .start();
      span = own;
      context = own.context();
      linkIfNotParent(around, parent);
      AttributeKey<String> variables = connection.edition.promptVariables();
      if (request.getsPrompt() && variables != null) {
        own.capture(variables, request.arguments());
      }
    }
    // Also written at the end, but an enclosing tool's span may have ended by then.
    adapter.quietly(RECORDING, () -> describe(series(null)));
  }

  /** Returns the context in which to send the message, or to handle it. */
  Context context() {
    return context;
  }

  /**
   * Returns a copy of the message's {@code params} with this call's context in {@code _meta}, or
   * null if the message is to be sent as it is.
   */
  @Nullable Map<?, ?> paramsToSend() {
    try {
      return Span.fromContext(context).getSpanContext().isValid()
          ? request.paramsWith(
              McpPropagation.inject(connection.openTelemetry, context, request.meta()))
          : null;
    } catch (Throwable fault) {
      adapter.report("Writing context into an MCP message", fault);
      return null;
    }
  }

  /** Ends a notification, or a request that needed no response. */
  void end() {
    finish(null, null, this::completed);
  }

  /**
   * Ends the call with its response's result.
   *
   * @param isError whether the result says that a tool failed
   * @param result gives the result as a JSON object, and is called only if that is needed
   */
  void result(boolean isError, Supplier<@Nullable Map<?, ?>> result) {
    if (isError && request.callsTool()) {
      finish("tool_error", null, ProtocolSpan::end);
    } else {
      adapter.quietly(RECORDING, () -> read(result));
      end();
    }
  }

  /**
   * Ends the call with a JSON-RPC error. The message is content, and is recorded only as such.
   *
   * @param code null if the peer left it out, which SDKs before 2.0 accept
   */
  void error(@Nullable Integer code, @Nullable String message) {
    String status = code == null ? null : code.toString();
    boolean excused =
        !request.outgoing && code != null && connection.edition.sendersMistakes().contains(code);
    String type = excused ? null : requireNonNullElse(status, "_OTHER");
    finish(type, status, ending -> ending.errorMessage(message).end());
  }

  /** Ends a call that got no response because of an exception. */
  void fail(Throwable failure) {
    adapter.quietly(
        RECORDING, () -> finish(Adapter.errorType(failure), null, ending -> ending.fail(failure)));
  }

  /** Ends a call that was refused with an HTTP status. */
  void fail(Throwable failure, int httpStatus) {
    finish(Integer.toString(httpStatus), null, ending -> ending.fail(failure));
  }

  /** Ends a call whose response nobody waits for any more, which is no error. */
  void cancel() {
    finish(null, null, ProtocolSpan::cancel);
  }

  private void read(Supplier<@Nullable Map<?, ?>> supplier) {
    if (request.isHandshake()) {
      Map<?, ?> result = supplier.get();
      connection.protocolVersion =
          result == null ? null : McpRequest.name(result.get("protocolVersion"));
    } else if (own != null && recordsToolContent(own)) {
      own.capture(
          GEN_AI_TOOL_CALL_RESULT,
          ToolResults.recordable(requireNonNullElse(supplier.get(), Map.of())));
    }
  }

  private boolean recordsToolContent(ProtocolSpan message) {
    return message.isToolExecution()
        && message.wantsContent()
        && (request.outgoing || connection.edition.hasContentOnReceiver());
  }

  /** Ends the span as a success. If the call was a tool's retry, clears the first call's error. */
  private void completed(ProtocolSpan ending) {
    if (tool != null) {
      ToolCalls.recovered(tool, JOINED.getOrDefault(tool, ""));
    }
    ending.end();
  }

  private void finish(
      @Nullable String errorType, @Nullable String statusCode, Consumer<ProtocolSpan> endOwnSpan) {
    if (ended.getAndSet(true)) {
      return;
    }
    double seconds = (System.nanoTime() - startNanos) / 1e9;
    adapter.quietly(RECORDING, () -> record(errorType, statusCode, seconds));
    span.set(ERROR_TYPE, errorType);
    if (own != null) {
      own.capture(GEN_AI_TOOL_CALL_ARGUMENTS, recordsToolContent(own) ? request.arguments() : null);
      endOwnSpan.accept(own);
    } else if (errorType != null) {
      JOINED.put(tool, errorType);
    }
  }

  private void record(@Nullable String errorType, @Nullable String statusCode, double seconds) {
    if (request.isHandshake()) {
      connection.handshakeEnded(errorType);
    }
    Attributes series = series(statusCode);
    describe(series);
    AttributesBuilder measured = series.toBuilder().put(ERROR_TYPE, errorType);
    if (request.callsTool()) {
      measured.put(GEN_AI_OPERATION_NAME, GenAiOperationNameValues.EXECUTE_TOOL);
    }
    adapter.measure(
        request.outgoing ? MCP_CLIENT_OPERATION_DURATION : MCP_SERVER_OPERATION_DURATION,
        seconds,
        measured.build(),
        context);
  }

  /** Returns what the span and the metric have in common. */
  private Attributes series(@Nullable String statusCode) {
    AttributesBuilder series = Attributes.builder().put(MCP_METHOD_NAME, request.method);
    connection.describe(series, request.outgoing);
    return series
        .put(MCP_PROTOCOL_VERSION, request.protocolVersion())
        .put(request.callsTool() ? GEN_AI_TOOL_NAME : GEN_AI_PROMPT_NAME, request.target())
        .put(connection.edition.statusCode(), statusCode)
        .build();
  }

  private void describe(Attributes series) {
    if (span.isRecording()) {
      Span.fromContext(span.context()).setAllAttributes(series);
      span.set(JSONRPC_REQUEST_ID, request.id)
          .set(MCP_SESSION_ID, connection.sessionId)
          .set(MCP_RESOURCE_URI, request.resourceUri());
    }
  }

  private void linkIfNotParent(Context ambient, Context parent) {
    SpanContext transport = Span.fromContext(ambient).getSpanContext();
    if (span.isRecording()
        && transport.isValid()
        && !transport.equals(Span.fromContext(parent).getSpanContext())) {
      adapter.quietly(RECORDING, () -> Span.fromContext(context).addLink(transport));
    }
  }

  private static Context remoteParent(
      McpConnection connection, McpRequest request, Context ambient) {
    try {
      return McpPropagation.extract(connection.openTelemetry, ambient, request.meta());
    } catch (Throwable fault) {
      connection.adapter.report("Reading context from an MCP message", fault);
      return ambient;
    }
  }
}
