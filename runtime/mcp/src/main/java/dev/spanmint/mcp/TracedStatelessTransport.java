package dev.spanmint.mcp;

import dev.spanmint.Spanmint;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.util.Map;
import reactor.core.publisher.Mono;

/** A server that keeps no sessions, so that each message is a connection of its own. */
final class TracedStatelessTransport extends TransportWrapper
    implements McpStatelessServerTransport {
  private final SessionlessCalls calls;
  private final McpStatelessServerTransport delegate;

  TracedStatelessTransport(Spanmint spanmint, McpStatelessServerTransport delegate) {
    super(delegate::protocolVersions, delegate::closeGracefully, delegate::close);
    this.calls = new SessionlessCalls(() -> McpConnection.ofServer(spanmint).overHttp());
    this.delegate = delegate;
  }

  @Override
  public void setMcpHandler(McpStatelessServerHandler handler) {
    delegate.setMcpHandler(new TracedHandler(handler));
  }

  private static Map<?, ?> toMap(Object result) {
    return defaultMapper().convertValue(result, Map.class);
  }

  private static McpJsonMapper defaultMapper() {
    try {
      return McpJsonDefaults.getMapper();
    } catch (NoClassDefFoundError olderSdk) {
      try {
        return (McpJsonMapper) McpJsonMapper.class.getMethod("getDefault").invoke(null);
      } catch (ReflectiveOperationException unknownSdk) {
        throw new IllegalStateException("The MCP SDK has no default JSON mapper", unknownSdk);
      }
    }
  }

  private final class TracedHandler implements McpStatelessServerHandler {
    private final McpStatelessServerHandler handler;

    TracedHandler(McpStatelessServerHandler handler) {
      this.handler = handler;
    }

    @Override
    public Mono<JSONRPCResponse> handleRequest(
        McpTransportContext context, JSONRPCRequest request) {
      return calls.serve(
          request.method(),
          request.id(),
          request.params(),
          call ->
              Contexts.handlingOne(call, () -> handler.handleRequest(context, request))
                  .doOnNext(
                      response -> Outcomes.end(call, response, TracedStatelessTransport::toMap))
                  .doOnTerminate(call::end));
    }

    @Override
    public Mono<Void> handleNotification(McpTransportContext context, JSONRPCNotification message) {
      return calls.serveNotification(
          message.method(), message.params(), () -> handler.handleNotification(context, message));
    }
  }
}
