package dev.spanmint.mcp;

import io.modelcontextprotocol.server.McpRequestHandler;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpStreamableServerSession.McpStreamableServerSessionStream;
import io.modelcontextprotocol.spec.McpStreamableServerTransport;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Gets hold of a Streamable HTTP request, which the provider hands straight to a stream whose class
 * is final.
 *
 * <p>The provider is given a stream of ours, whose handler for every method answers with the
 * question. That answer, which has the request's id, is "sent" to this transport, which puts the
 * request together again and has the server's real stream handle it. Only the real stream writes to
 * the client.
 */
final class RequestRelay extends TracedTransport.Stream {
  static final Map<String, McpRequestHandler<?>> HANDLERS = new Echoes();

  private record Echo(String method, @Nullable Object params) {}

  private final McpStreamableServerSessionStream real;
  private volatile boolean relayed;

  RequestRelay(
      McpStreamableServerTransport transport,
      SessionCalls calls,
      McpStreamableServerSessionStream real) {
    super(transport, calls);
    this.real = real;
  }

  @Override
  public Mono<Void> sendMessage(JSONRPCMessage message) {
    if (message instanceof JSONRPCResponse response && response.result() instanceof Echo echo) {
      JSONRPCRequest request = new JSONRPCRequest(echo.method, response.id(), echo.params);
      relayed = true;
      return calls.serve(request, () -> real.handle(request));
    }
    return super.sendMessage(message);
  }

  /** A stream that has handled its request closes itself. */
  @Override
  public Mono<Void> closeGracefully() {
    return relayed ? Mono.empty() : real.closeGracefully();
  }

  @Override
  public void close() {
    real.releaseTransport();
  }

  private static final class Echoes extends AbstractMap<String, McpRequestHandler<?>> {
    @Override
    public McpRequestHandler<?> get(Object method) {
      return (exchange, params) -> Mono.just(new Echo((String) method, params));
    }

    @Override
    public Set<Entry<String, McpRequestHandler<?>>> entrySet() {
      return Set.of();
    }
  }
}
