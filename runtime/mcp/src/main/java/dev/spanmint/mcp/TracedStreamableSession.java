package dev.spanmint.mcp;

import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStreamableServerSession;
import io.modelcontextprotocol.spec.McpStreamableServerTransport;
import java.time.Duration;
import java.util.Map;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Sees what a Streamable HTTP session receives. Requests come by way of {@link RequestRelay}; all
 * else is delegated.
 */
final class TracedStreamableSession extends McpStreamableServerSession {
  private final McpStreamableServerSession delegate;
  private final SessionCalls calls;

  TracedStreamableSession(McpStreamableServerSession delegate, SessionCalls calls) {
    super(delegate.getId(), null, null, Duration.ZERO, RequestRelay.HANDLERS, Map.of());
    this.delegate = delegate;
    this.calls = calls;
  }

  @Override
  public McpStreamableServerSessionStream responseStream(McpStreamableServerTransport transport) {
    McpStreamableServerSessionStream real =
        delegate.responseStream(new TracedTransport.Stream(transport, calls));
    return super.responseStream(new RequestRelay(transport, calls, real));
  }

  /** How the providers of older SDKs hand over a request. */
  @Override
  @SuppressWarnings("deprecation")
  public Mono<Void> responseStream(
      McpSchema.JSONRPCRequest request, McpStreamableServerTransport transport) {
    return calls.serve(
        request,
        () -> delegate.responseStream(request, new TracedTransport.Stream(transport, calls)));
  }

  @Override
  public McpStreamableServerSessionStream listeningStream(McpStreamableServerTransport transport) {
    return delegate.listeningStream(new TracedTransport.Stream(transport, calls));
  }

  @Override
  public Mono<Void> accept(McpSchema.JSONRPCNotification notification) {
    return calls.serve(notification, () -> delegate.accept(notification));
  }

  @Override
  public Mono<Void> accept(McpSchema.JSONRPCResponse response) {
    return calls.serve(response, () -> delegate.accept(response));
  }

  @Override
  public Mono<Void> delete() {
    return delegate.delete().doFirst(calls::close);
  }

  @Override
  public Mono<Void> closeGracefully() {
    return delegate.closeGracefully().doFirst(calls::close);
  }

  @Override
  public void close() {
    calls.close();
    delegate.close();
  }

  @Override
  public <T> Mono<T> sendRequest(String method, Object params, TypeRef<T> type) {
    return delegate.sendRequest(method, params, type);
  }

  @Override
  public Mono<Void> sendNotification(String method, Object params) {
    return delegate.sendNotification(method, params);
  }

  @Override
  public boolean hasListeningStream() {
    return delegate.hasListeningStream();
  }

  @Override
  public boolean hasOpenStream() {
    return delegate.hasOpenStream();
  }

  @Override
  public void releaseListeningStream() {
    delegate.releaseListeningStream();
  }

  @Override
  public Flux<McpSchema.JSONRPCMessage> replay(Object lastEventId) {
    return delegate.replay(lastEventId);
  }

  @Override
  public void setMinLoggingLevel(McpSchema.LoggingLevel level) {
    delegate.setMinLoggingLevel(level);
  }

  @Override
  public boolean isNotificationForLevelAllowed(McpSchema.LoggingLevel level) {
    return delegate.isNotificationForLevelAllowed(level);
  }
}
