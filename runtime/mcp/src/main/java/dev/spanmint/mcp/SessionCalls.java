package dev.spanmint.mcp;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpTransport;
import io.opentelemetry.context.Context;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;

/** Traces the messages at one end of a session, and matches each response to its request. */
final class SessionCalls {
  private static final TypeRef<Map<String, Object>> JSON_OBJECT = new TypeRef<>() {};

  /**
   * How close to its deadline a request counts as timed out when the session closes. The SDK's
   * timer fires just before ours, and the caller may close the client in between.
   */
  private static final Duration TIMER_LAG = Duration.ofMillis(100);

  /**
   * A request that awaits its response.
   *
   * @param handling the received call in whose handler it was sent
   */
  private record Sent(
      McpCall call, @Nullable McpCall handling, long startNanos, Disposable.Swap timer) {}

  private final McpConnection connection;
  private final @Nullable Duration timeout;
  private final Map<Object, Sent> sent = new ConcurrentHashMap<>();
  private final Map<Object, McpCall> received = new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable Context> handshakeParent = new AtomicReference<>();

  /** Without a time-out, a request waits until its handler or the session ends. */
  SessionCalls(McpConnection connection, @Nullable Duration timeout) {
    this.connection = connection;
    this.timeout = timeout;
  }

  /** Traces a message that {@code send} then gives to the transport. */
  Mono<Void> send(
      JSONRPCMessage message, McpTransport transport, Function<JSONRPCMessage, Mono<Void>> send) {
    if (message instanceof JSONRPCRequest request) {
      return Mono.deferContextual(view -> sendRequest(request, Contexts.of(view), transport, send));
    }
    if (message instanceof JSONRPCNotification notification) {
      return Mono.deferContextual(
          view -> sendNotification(notification, Contexts.of(view), transport, send));
    }
    if (message instanceof JSONRPCResponse response && response.id() != null) {
      // End the call before sending: a client may stop its server as soon as it has the response.
      McpCall call = received.remove(response.id());
      if (call != null) {
        dropRequestsOf(call);
        Outcomes.end(call, response, result -> toMap(result, transport));
      }
    }
    return send.apply(message);
  }

  /** Traces a message for a server, whose {@code handle} completes when its handler is done. */
  Mono<Void> serve(JSONRPCMessage message, Supplier<Mono<Void>> handle) {
    return Mono.deferContextual(
        view -> {
          McpCall call = arrived(message, Contexts.of(view));
          if (call == null) {
            return handle.get();
          }
          return Contexts.handlingOne(call, handle)
              .doOnSuccess(done -> call.end())
              .doFinally(signal -> forget(message, call));
        });
  }

  /** Traces a message for a client, whose {@code dispatch} only sets its handler going. */
  <T> Mono<T> dispatch(JSONRPCMessage message, Supplier<Mono<T>> dispatch) {
    McpCall call = arrived(message, Context.current());
    if (call == null) {
      return dispatch.get();
    }
    Mono<T> dispatched = Contexts.handlingOne(call, dispatch);
    return message instanceof JSONRPCRequest
        ? dispatched
        : dispatched.doOnSuccess(done -> call.end());
  }

  /** Ends the session, and the requests that it has sent. */
  void close() {
    sent.keySet().forEach(id -> giveUp(id, TIMER_LAG));
    connection.closeSession();
  }

  /**
   * Cancels the received requests that have no response yet. A client needs this when it closes,
   * since it cannot see its handlers finish.
   */
  void cancelReceived() {
    received.values().forEach(McpCall::cancel);
    received.clear();
  }

  private Mono<Void> sendRequest(
      JSONRPCRequest request,
      Context parent,
      McpTransport transport,
      Function<JSONRPCMessage, Mono<Void>> send) {
    long startNanos = System.nanoTime();
    Object id = request.id();
    if (request.method().equals(McpSchema.METHOD_INITIALIZE)) {
      handshakeParent.set(parent);
    }
    McpCall call =
        connection.send(request.method(), id, () -> toMap(request.params(), transport), parent);
    Sent waiting = new Sent(call, Contexts.handledIn(parent), startNanos, Disposables.swap());
    sent.put(id, waiting);
    if (timeout != null) {
      Duration left = timeout.minusNanos(System.nanoTime() - startNanos);
      waiting.timer.update(
          Mono.delay(Duration.ofNanos(Math.max(0, NANOSECONDS.convert(left))))
              .onErrorComplete()
              .subscribe(due -> giveUp(id, timeout)));
    }
    Map<?, ?> params = call.paramsToSend();
    JSONRPCMessage traced =
        params == null
            ? request
            : new JSONRPCRequest(request.jsonrpc(), request.method(), id, params);
    return Mono.fromDirect(Contexts.sending(call, () -> send.apply(traced)))
        .doOnError(failure -> take(id));
  }

  private Mono<Void> sendNotification(
      JSONRPCNotification notification,
      Context around,
      McpTransport transport,
      Function<JSONRPCMessage, Mono<Void>> send) {
    String method = notification.method();
    // The SDK sends notifications/initialized from the thread that read the response to initialize.
    // That thread lacks the caller's context, so reuse the parent of initialize.
    Context handshake =
        method.equals(McpSchema.METHOD_NOTIFICATION_INITIALIZED)
            ? handshakeParent.getAndSet(null)
            : null;
    McpCall call =
        connection.send(
            method,
            null,
            () -> toMap(notification.params(), transport),
            handshake != null ? handshake : around);
    Map<?, ?> params = call.paramsToSend();
    JSONRPCMessage traced =
        params == null
            ? notification
            : new JSONRPCNotification(notification.jsonrpc(), method, params);
    return Mono.fromDirect(Contexts.sending(call, () -> send.apply(traced)))
        .doOnSuccess(done -> call.end());
  }

  /** Returns the call that a message starts, or null for a response, which ends one. */
  private @Nullable McpCall arrived(JSONRPCMessage message, Context ambient) {
    if (message instanceof JSONRPCRequest request) {
      McpCall call =
          connection.receive(
              request.method(), request.id(), () -> Outcomes.object(request.params()), ambient);
      McpCall sameId = received.put(request.id(), call);
      if (sameId != null) {
        sameId.cancel();
      }
      return call;
    }
    if (message instanceof JSONRPCNotification notification) {
      return connection.receive(
          notification.method(), null, () -> Outcomes.object(notification.params()), ambient);
    }
    if (message instanceof JSONRPCResponse response && response.id() != null) {
      Sent request = take(response.id());
      if (request != null) {
        Outcomes.end(request.call, response, Outcomes::object);
      }
    }
    return null;
  }

  private void forget(JSONRPCMessage message, McpCall call) {
    if (message instanceof JSONRPCRequest request) {
      received.remove(request.id(), call);
      dropRequestsOf(call);
    }
  }

  private void dropRequestsOf(McpCall handler) {
    if (timeout == null) {
      sent.forEach(
          (id, request) -> {
            if (handler.equals(request.handling)) {
              giveUp(id, Duration.ZERO);
            }
          });
    }
  }

  /**
   * Ends a request as timed out if it is past its deadline or within {@code slack} of it, and
   * otherwise as cancelled.
   */
  private void giveUp(Object id, Duration slack) {
    Sent request = take(id);
    if (request == null) {
      return;
    }
    Duration waited = slack.plusNanos(System.nanoTime() - request.startNanos);
    if (timeout != null && waited.compareTo(timeout) >= 0) {
      request.call.fail(new TimeoutException("No response within " + timeout));
    } else {
      request.call.cancel();
    }
  }

  private @Nullable Sent take(Object id) {
    Sent request = sent.remove(id);
    if (request != null) {
      request.timer.dispose();
    }
    return request;
  }

  /** Converts with the transport's own mapper, so that the map is sent as the same JSON. */
  private static @Nullable Map<?, ?> toMap(@Nullable Object value, McpTransport transport) {
    return value == null || value instanceof Map
        ? Outcomes.object(value)
        : transport.unmarshalFrom(value, JSON_OBJECT);
  }
}
