package dev.spanmint.mcp;

import dev.spanmint.Spanmint;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.server.McpHeaders;
import io.modelcontextprotocol.modern.server.McpRequestManager;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/** A server of the modern API, which has no sessions. */
final class TracedModernServer implements McpRequestManager {
  private final Spanmint spanmint;
  private final McpRequestManager delegate;

  private TracedModernServer(Spanmint spanmint, McpRequestManager delegate) {
    this.spanmint = spanmint;
    this.delegate = delegate;
  }

  static McpRequestManager of(Spanmint spanmint, McpRequestManager delegate) {
    return new TracedModernServer(spanmint, delegate);
  }

  @Override
  public Mono<McpTransportResponse> handle(McpTransportContext context, JSONRPCRequest request) {
    return traced(context, request, () -> delegate.handle(context, request));
  }

  @Override
  public Mono<McpTransportResponse> handleBlocking(
      McpTransportContext context, JSONRPCRequest request) {
    return traced(context, request, () -> delegate.handleBlocking(context, request));
  }

  @Override
  public Mono<Void> handleNotification(McpTransportContext context, JSONRPCNotification message) {
    return calls(context)
        .serveNotification(
            message.method(),
            message.params(),
            () -> delegate.handleNotification(context, message));
  }

  private Mono<McpTransportResponse> traced(
      McpTransportContext context,
      JSONRPCRequest request,
      Supplier<Mono<McpTransportResponse>> handler) {
    // singleOrEmpty waits for the handler to complete. Without it, a transport that unsubscribes
    // once it has the response would mark the call as cancelled.
    return calls(context)
        .serve(
            request.method(),
            request.id(),
            request.params(),
            call ->
                Contexts.handling(call, handler)
                    .singleOrEmpty()
                    .map(response -> follow(call, response))
                    .switchIfEmpty(Mono.fromRunnable(call::end)));
  }

  private static McpTransportResponse follow(McpCall call, McpTransportResponse response) {
    if (response instanceof McpTransportResponse.Streaming streaming) {
      return McpTransportResponse.streaming(
          Contexts.handling(call, streaming::messages)
              .doOnNext(message -> Outcomes.endIfResponse(call, message))
              .doOnComplete(call::end));
    } else if (response instanceof McpTransportResponse.Result result) {
      Outcomes.endIfResponse(call, result.response());
    } else if (response instanceof McpTransportResponse.Error error) {
      Outcomes.endIfResponse(call, error.response());
    }
    return response;
  }

  private SessionlessCalls calls(McpTransportContext context) {
    return new SessionlessCalls(() -> connectionFor(context));
  }

  private McpConnection connectionFor(McpTransportContext context) {
    McpConnection connection = McpConnection.ofServer(spanmint);
    Object headers = context.get(McpHeaders.TRANSPORT_CONTEXT_KEY);
    if (McpHeaders.NOT_MIRRORED.equals(headers)) {
      connection.overStdio();
    } else if (headers != null) {
      connection.overHttp();
    }
    return connection;
  }
}
