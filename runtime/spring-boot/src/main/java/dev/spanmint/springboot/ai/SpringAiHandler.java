package dev.spanmint.springboot.ai;

import dev.spanmint.RetrievalSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.TypedSpan;
import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.ForeignSpans;
import dev.spanmint.spi.Scopes;
import dev.spanmint.spi.UnknownCharges;
import io.micrometer.common.KeyValue;
import io.micrometer.observation.Observation;
import io.micrometer.tracing.CurrentTraceContext;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.handler.DefaultTracingObservationHandler;
import io.micrometer.tracing.otel.bridge.OtelSpan;
import io.micrometer.tracing.otel.bridge.OtelTracer;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.model.observation.ModelObservationContext;
import org.springframework.beans.BeansException;

/**
 * Makes the span of each of Spring AI's observations. A model call, a tool call, a search and an
 * outermost {@code ChatClient} call get a typed span, and the others Micrometer's usual one.
 */
final class SpringAiHandler extends DefaultTracingObservationHandler {
  /** Spring AI exports a search's query unasked. A retrieval span has it if content is captured. */
  private static final String QUERY = "db.vector.query.content";

  /** The context that Micrometer made when it first opened an observation's scope. */
  private record Opened(Context context) {}

  private final Supplier<Spanmint> spanmint;
  private final ModelClients clients;
  private final RunningTotals totals = new RunningTotals();

  SpringAiHandler(Tracer tracer, Supplier<Spanmint> spanmint, ModelClients clients) {
    super(tracer);
    this.spanmint = spanmint;
    this.clients = clients;
  }

  @Override
  public boolean supportsContext(Observation.Context observation) {
    return getTracer() instanceof OtelTracer
        && observation.getClass().getName().startsWith("org.springframework.ai.");
  }

  @Override
  public void onStart(Observation.Context observation) {
    ToolObservation.findParent(observation);
    Context parent = parentOf(observation);
    Observed<?> typed = typedIfPossible(observation, parent);
    Context own = typed != null ? typed.span.context() : parent.with(plainSpan(parent));
    if (typed == null && observation instanceof ModelObservationContext<?, ?>) {
      own = Scopes.withoutIds(own);
    }
    Context marked = Nesting.record(observation, parent, own, typed).own();
    getTracingContext(observation).setSpan(OtelSpan.fromOtel(Span.fromContext(own), marked));
    Handover.announce(typed);
  }

  private @Nullable Observed<?> typedIfPossible(Observation.Context observation, Context parent) {
    Spanmint instance;
    try {
      instance = spanmint.get();
    } catch (BeansException stillBeingMade) {
      return null; // A bean that it depends on is calling a model.
    }
    try {
      clients.traceBeans();
      return instance.isNoop() ? null : typed(observation, instance, parent);
    } catch (RuntimeException | LinkageError fault) {
      Adapter.of(instance).report("Reading an observation of Spring AI", fault);
      return null;
    }
  }

  /** Goes by name, since some of these classes are in optional modules. */
  private @Nullable Observed<?> typed(
      Observation.Context observation, Spanmint spanmint, Context parent) {
    TypedSpan<?> around = Adapter.spanIn(parent);
    return switch (observation.getClass().getSimpleName()) {
      case "ChatModelObservationContext" ->
          ChatObservation.of(observation, spanmint, parent, totals);
      case "EmbeddingModelObservationContext" ->
          EmbeddingObservation.of(observation, spanmint, parent);
      case "ToolCallingObservationContext" -> ToolObservation.of(observation, spanmint, parent);
      case "VectorStoreObservationContext" ->
          around instanceof RetrievalSpan
              ? null
              : SearchObservation.of(observation, spanmint, parent);
      case "ChatClientObservationContext" -> {
        ClientObservation.advisors(observation).forEach(clients::traceWithin);
        yield around != null ? null : ClientObservation.of(observation, spanmint, parent);
      }
      default -> null;
    };
  }

  private Context parentOf(Observation.Context observation) {
    Nesting enclosing = Nesting.around(observation);
    if (enclosing != null) {
      return enclosing.openChild();
    }
    // Under WebFlux the request's span is on no thread, and only its observation has it.
    io.micrometer.tracing.Span parent = getParentSpan(observation);
    return parent == null
            || parent.context().spanId().equals(Span.current().getSpanContext().getSpanId())
        ? Context.current()
        : Context.current().with(OtelSpan.toOtel(parent));
  }

  private Span plainSpan(Context parent) {
    try (Scope current = parent.makeCurrent()) {
      return OtelSpan.toOtel(getTracer().nextSpan().start());
    }
  }

  /** Reactor reopens a stream's scopes for each element, so that must be cheap. */
  @Override
  @SuppressWarnings("MustBeClosedChecker") // It is closed with the observation's scope.
  public void onScopeOpened(Observation.Context observation) {
    Opened before = observation.get(Opened.class);
    // Opening one that the thread is already in would step out of any deeper span.
    boolean inside = Nesting.isCurrent(observation);
    if (before == null && !inside) {
      super.onScopeOpened(observation);
      observation.put(Opened.class, new Opened(Context.current()));
      return;
    }
    TracingContext tracing = getTracingContext(observation);
    CurrentTraceContext.Scope outer = tracing.getScope();
    Scope scope = inside || before == null ? Scope.noop() : before.context().makeCurrent();
    tracing.setScope(
        () -> {
          scope.close();
          tracing.setScope(outer);
        });
  }

  /** Micrometer would export the message, in which a provider or a tool may quote its input. */
  @Override
  public void onError(Observation.Context observation) {
    Nesting nesting = observation.get(Nesting.class);
    Throwable failure = observation.getError();
    if (nesting == null || failure == null) {
      return;
    }
    if (nesting.typed() != null) {
      nesting.typed().failed(failure);
    } else if (ForeignSpans.isInScope(nesting.parent(), /* bridged= */ false)) {
      ForeignSpans.fail(nesting.parent(), Span.fromContext(nesting.own()), failure);
    } else {
      super.onError(observation);
    }
  }

  @Override
  public void onStop(Observation.Context observation) {
    observation.removeHighCardinalityKeyValue(QUERY);
    Nesting nesting = observation.get(Nesting.class);
    Observed<?> typed = nesting == null ? null : nesting.typed();
    if (nesting == null || typed == null) {
      noteUnknownCharge(observation, nesting);
      super.onStop(observation);
      return;
    }
    Span span = Span.fromContext(nesting.own());
    for (KeyValue tag : observation.getAllKeyValues()) {
      if (typed.keeps(tag.getKey())) {
        span.setAttribute(tag.getKey(), tag.getValue());
      }
    }
    typed.stop();
  }

  /** Images and speech are billed, and have no price. A call with usage is counted by its span. */
  private static void noteUnknownCharge(
      Observation.Context observation, @Nullable Nesting nesting) {
    if (nesting != null
        && observation instanceof ModelObservationContext<?, ?> call
        && call.getResponse() != null
        && call.getHighCardinalityKeyValue("gen_ai.usage.input_tokens") == null) {
      String kind = call.getOperationMetadata().operationType();
      UnknownCharges.add(nesting.parent(), "a call to Spring AI's " + kind + " model");
    }
  }
}
