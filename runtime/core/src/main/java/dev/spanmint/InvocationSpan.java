package dev.spanmint;

import static dev.spanmint.semconv.SpanmintAttributes.BUDGET_LIMIT_USD;
import static java.util.Objects.requireNonNull;

import dev.spanmint.content.Fields;
import dev.spanmint.content.Message;
import dev.spanmint.internal.signals.Events;
import dev.spanmint.internal.signals.Metrics;
import dev.spanmint.internal.span.Messages;
import dev.spanmint.internal.span.Owner;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.usage.Dollars;
import dev.spanmint.internal.usage.Totals;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An agent or a flow: a span that ends with the totals of all model calls below it.
 *
 * @param <S> the span's own type
 */
public abstract class InvocationSpan<S extends InvocationSpan<S>> extends TypedSpan<S> {
  final String name;
  private final boolean isAgent;

  /** Null until the span is opened. */
  private @Nullable Owner own;

  InvocationSpan(Recorder recorder, String name, boolean isAgent) {
    super(recorder);
    this.name = name;
    this.isAgent = isAgent;
  }

  /**
   * Returns what has been spent below this span so far. Any thread may ask, and no lock is taken. A
   * span that records nothing, as with {@code OpenTelemetry.noop()}, gives a partial zero.
   */
  public final Spend spend() {
    if (recorder.noop) {
      recorder.faults.warn(
          "spend() knows nothing and a budget is never passed, since no agent or flow is recorded here. If OpenTelemetry exports nothing, set alwaysCount(true) on Spanmint's builder, or spanmint.always-count in Spring Boot.");
    }
    Totals totals = Owner.totalsOf(own);
    return totals == null ? Spend.UNKNOWN : Spend.of(totals);
  }

  /** Records what was asked, if content is captured, in place of the method's arguments. */
  public final S inputMessages(List<Message> messages) {
    if (content != null) {
      content.inputMessages(messages);
    }
    return self();
  }

  /** Records the answer, if content is captured, in place of the method's result. */
  public final S outputMessages(List<Message> messages) {
    if (content != null) {
      content.outputMessages(messages, null);
    }
    return self();
  }

  @Override
  protected final void join() {
    own = becomeOwner(isAgent ? name : null);
  }

  @Override
  protected final @Nullable Owner ownerOfChildren() {
    return own;
  }

  @Override
  protected boolean intercept(String key, Object value) {
    if (!key.equals(BUDGET_LIMIT_USD.getKey())) {
      return super.intercept(key, value);
    }
    requireNonNull(own).limit(Dollars.of(value), operation(), name);
    return true;
  }

  @Override
  protected final void onInput(Fields input) {
    Messages.captureInput(content, input);
  }

  @Override
  protected final void onOutput(Object output) {
    Messages.captureOutput(content, output, null);
  }

  @Override
  protected final String exceptionEvent() {
    return Events.AGENT_EXCEPTION;
  }

  final void close(@Nullable String model, double seconds) {
    String operation = operation();
    Owner ending = requireNonNull(own);
    writeTotals(ending);
    Metrics metrics = recorder.metrics;
    if (metrics != null) {
      metrics.invocation(operation, name, model, errorType, seconds, context());
      ending.measureOwnCalls(metrics, operation, name, isAgent, context());
    }
  }

  private String operation() {
    return isAgent
        ? GenAiOperationNameValues.INVOKE_AGENT
        : GenAiOperationNameValues.INVOKE_WORKFLOW;
  }
}
