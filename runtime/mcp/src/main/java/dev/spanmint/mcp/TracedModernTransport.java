package dev.spanmint.mcp;

import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.client.transport.McpClientTransport;
import io.modelcontextprotocol.modern.client.transport.McpTransportRequest;
import io.opentelemetry.context.Context;
import java.util.Map;
import reactor.core.publisher.Flux;

/** A client of the modern API, in which each request is an exchange of its own. */
final class TracedModernTransport implements McpClientTransport {
  private final McpClientTransport delegate;
  private final McpConnection connection;

  private TracedModernTransport(McpClientTransport delegate, McpConnection connection) {
    this.delegate = delegate;
    this.connection = connection;
  }

  static McpClientTransport of(McpClientTransport delegate, McpConnection connection) {
    return new TracedModernTransport(delegate, connection);
  }

  @Override
  public Flux<JSONRPCMessage> exchange(McpTransportRequest request) {
    return Flux.deferContextual(view -> exchange(request, Contexts.of(view)));
  }

  private Flux<JSONRPCMessage> exchange(McpTransportRequest request, Context parent) {
    JSONRPCRequest message = request.message();
    McpCall call =
        connection.send(message.method(), message.id(), () -> (Map<?, ?>) message.params(), parent);
    Map<?, ?> params = call.paramsToSend();
    McpTransportRequest traced = params == null ? request : withParams(request, params);
    return Contexts.sending(call, () -> delegate.exchange(traced))
        .doOnNext(received -> Outcomes.endIfResponse(call, received))
        .doOnComplete(call::end);
  }

  @Override
  public boolean mirrorsToolParams() {
    return delegate.mirrorsToolParams();
  }

  private static McpTransportRequest withParams(McpTransportRequest request, Map<?, ?> params) {
    JSONRPCRequest message = new JSONRPCRequest(request.method(), request.message().id(), params);
    return McpTransportRequest.builder(message, request.protocolVersion())
        .name(request.name())
        .paramHeaders(request.paramHeaders())
        .roundTimeout(request.roundTimeout())
        .build();
  }
}
