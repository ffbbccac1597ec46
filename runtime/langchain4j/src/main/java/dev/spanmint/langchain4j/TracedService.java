package dev.spanmint.langchain4j;

import static java.util.Objects.requireNonNull;

import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.TokenStream;
import dev.spanmint.AgentSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.content.Message;
import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.Scopes;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stands in front of an AI service, and gives each call an agent's span once it has a Spanmint. */
final class TracedService implements InvocationHandler {
  final TracedParts parts;
  private final InvocationHandler service;
  private final Map<Method, ServiceMethod> methods = new ConcurrentHashMap<>();
  private volatile @Nullable Spanmint spanmint;

  private TracedService(InvocationHandler service, TracedParts parts, @Nullable Spanmint spanmint) {
    this.service = service;
    this.parts = parts;
    this.spanmint = spanmint;
  }

  static Object around(Object service, TracedParts parts, @Nullable Spanmint asked) {
    parts.mayHaveChanged();
    Spanmint spanmint = asked != null ? asked : LangChain4jBeans.tracingModelsOf(parts.service);
    return Proxy.newProxyInstance(
        service.getClass().getClassLoader(),
        service.getClass().getInterfaces(),
        new TracedService(Proxy.getInvocationHandler(service), parts, spanmint));
  }

  static @Nullable TracedService of(Object object) {
    return Proxy.isProxyClass(object.getClass())
            && Proxy.getInvocationHandler(object) instanceof TracedService service
        ? service
        : null;
  }

  void traceUnlessTraced(Spanmint spanmint) {
    if (this.spanmint == null) {
      this.spanmint = spanmint;
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) {
    // Given the outer proxy, a default method's own calls come back through here.
    Supplier<Object> work = () -> proceed(proxy, method, arguments);
    AgentTurn turn = AgentTurn.awaiting(parts.service.aiServiceClass);
    Spanmint tracer = turn != null ? turn.spanmint : spanmint;
    ServiceMethod known =
        tracer == null || tracer.isNoop()
            ? null
            : Faults.<@Nullable ServiceMethod>quietly(
                () -> methods.computeIfAbsent(method, ServiceMethod::of), null);
    if (tracer == null || known == null || known.shape() == ServiceMethod.Shape.PLAIN) {
      return work.get();
    }
    parts.fit();
    Supplier<AgentSpan.Builder> agent =
        turn != null
            ? turn.take()
            : () -> tracer.agent(parts.service.aiServiceClass.getSimpleName());
    // A service that another calls is part of that one's conversation, whatever its memory.
    boolean isOutermost =
        (turn == null || turn.isAlone) && ServiceCall.in(Context.current()) == null;
    String memoryId =
        isOutermost && known.memoryId() >= 0
            ? ServiceMethod.conversation(arguments[known.memoryId()])
            : null;
    try {
      return new Call(parts.service, tracer, known, agent, memoryId, work).make();
    } finally {
      // The listener does not hear of every end, such as a suspension.
      if (turn != null) {
        turn.leave();
      }
    }
  }

  private static void readResult(AgentSpan agent, Object returned) {
    if (returned instanceof Result<?> result && result.content() instanceof String text) {
      agent.outputMessages(List.of(Message.assistant(text)));
    }
  }

  @SuppressWarnings("unchecked")
  private <X extends Throwable> Object proceed(Object proxy, Method method, Object[] arguments)
      throws X {
    try {
      return service.invoke(proxy, method, arguments);
    } catch (Throwable failure) {
      throw (X) failure;
    }
  }

  private record Call(
      AiServiceContext service,
      Spanmint spanmint,
      ServiceMethod method,
      Supplier<AgentSpan.Builder> agents,
      @Nullable String memoryId,
      Supplier<Object> work) {
    Object make() {
      return switch (method.shape()) {
        case PUBLISHER -> {
          Object result = work.get();
          yield Faults.quietly(
              () -> AsyncResults.mapPublisher(method.returnType(), result, this::forEachSubscriber),
              result);
        }
        case ANNOTATED_FLUX -> Reactive.deferredFlux(this::makeNow);
        default -> makeNow();
      };
    }

    /** The program's own conversation wins over the memory's id, in any of these contexts. */
    private AgentSpan.Builder agentIn(Context... contexts) {
      AgentSpan.Builder agent = agents.get();
      if (Stream.of(contexts).noneMatch(Adapter.of(spanmint)::isInConversation)) {
        agent.conversation(memoryId);
      }
      return method.redactsResult()
          ? agent.redactResult()
          : agent.onResult(TracedService::readResult);
    }

    private Object makeNow() {
      Context caller = Context.current();
      AgentSpan span = AgentClaims.hasFreeAgent(caller) ? null : agentIn(caller).start();
      ServiceCall call = callIn(span);
      Object result;
      try (Scope current = Scopes.enter(call.context)) {
        result = span != null && startsStream() ? stream(span, call) : work.get();
      } catch (Throwable failure) {
        if (span != null) {
          span.fail(failure);
        }
        throw failure;
      }
      if (method.shape() == ServiceMethod.Shape.FUTURE) {
        return Faults.quietly(
            () ->
                AsyncResults.mapFuture(
                    method.returnType(), result, future -> follow(future, span, call)),
            result);
      } else if (span == null || startsStream()) {
        return result;
      } else if (method.shape() == ServiceMethod.Shape.TOKEN_STREAM) {
        return TracedTokenStream.of(span, call.context, (TokenStream) result);
      }
      span.endWith(result);
      return result;
    }

    private boolean startsStream() {
      return method.shape() == ServiceMethod.Shape.ADAPTED_STREAM
          || method.shape() == ServiceMethod.Shape.ANNOTATED_FLUX;
    }

    /** The token stream is out of reach, so its rounds are followed at the model. */
    private Object stream(AgentSpan span, ServiceCall call) {
      if (service.streamingChatModel != null) {
        service.streamingChatModel = ObservedModel.of(service.streamingChatModel);
      }
      StreamRun run = new StreamRun(span, call.context);
      call.ends(run);
      AtomicReference<Object> result = new AtomicReference<>();
      run.start(/* observed= */ true, () -> result.set(work.get()));
      return requireNonNull(result.get());
    }

    private static CompletableFuture<?> follow(
        CompletableFuture<?> future, @Nullable AgentSpan span, ServiceCall call) {
      Steps.onCancel(future, call::cancelled);
      return span == null ? future : span.follow(future);
    }

    private <T> Flow.Publisher<T> forEachSubscriber(Flow.Publisher<T> source) {
      Context caller = Context.current();
      return subscriber ->
          (AgentClaims.hasFreeAgent(Context.current())
                  ? within(callIn(null), source)
                  : inOwnSpan(caller, source))
              .subscribe(subscriber);
    }

    private <T> Flow.Publisher<T> inOwnSpan(Context caller, Flow.Publisher<T> source) {
      AgentSpan.Builder agent = agentIn(caller, Context.current());
      try (Scope assembly = Scopes.enter(caller)) {
        return agent.callPublisher(span -> within(callIn(span), source));
      }
    }

    private static <T> Flow.Publisher<T> within(ServiceCall call, Flow.Publisher<T> source) {
      return subscriber -> {
        try (Scope current = Scopes.enter(call.context)) {
          source.subscribe(new Watcher<>(subscriber, item -> {}, call::cancelled));
        }
      };
    }

    /** Takes the call's own span, or null if it claims the current one. */
    private ServiceCall callIn(@Nullable AgentSpan span) {
      return new ServiceCall(
          service,
          spanmint,
          span == null ? Context.current() : span.context(),
          method.redactsInput() ? null : span);
    }
  }
}
