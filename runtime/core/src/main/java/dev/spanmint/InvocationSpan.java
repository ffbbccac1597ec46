package dev.spanmint;

import dev.spanmint.content.Fields;
import dev.spanmint.content.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An agent or a flow: a span that ends with the totals of all model calls below it.
 *
 * @param <S> the span's own type
 */
public abstract class InvocationSpan<S extends InvocationSpan<S>> extends TypedSpan<S> {
  final String name;

  /** The name of the nearest agent at or above this span. */
  @Nullable String agentName;

  /** Null until the span is opened. */
  @Nullable Totals totals;

  private int inferenceCalls;
  private int toolCalls;
  private volatile boolean sawProvider;

  InvocationSpan(Recorder recorder, String name) {
    super(recorder);
    this.name = name;
  }

  static @Nullable InvocationSpan<?> atOrAbove(@Nullable TypedSpan<?> span) {
    return span instanceof InvocationSpan<?> invocation
        ? invocation
        : span == null ? null : span.owner;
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
  void join() {
    totals = new Totals(owner == null ? null : owner.totals);
    agentName = this instanceof AgentSpan ? name : owner == null ? null : owner.agentName;
  }

  /** Tells the agents above of a model call's provider, as far up as any has yet to hear of one. */
  final void offerProvider(String provider) {
    for (InvocationSpan<?> span = this; span != null && !span.sawProvider; span = span.owner) {
      span.sawProvider = true;
      span.onFirstProvider(provider);
    }
  }

  void onFirstProvider(String provider) {}

  final void countOwnCall(boolean tool) {
    if (recorder.conventions == Conventions.GENAI_0_1) {
      synchronized (this) {
        toolCalls += tool ? 1 : 0;
        inferenceCalls += tool ? 0 : 1;
      }
    }
  }

  @Override
  final void onInput(Fields input) {
    Messages.captureInput(content, input);
  }

  @Override
  final void onOutput(Object output) {
    Messages.captureOutput(content, output, null);
  }

  @Override
  final Object outputOf(List<Object> elements) {
    return Messages.joined(elements);
  }

  @Override
  final String exceptionEvent() {
    return Events.AGENT_EXCEPTION;
  }

  final void close(String operation, @Nullable String model, double seconds) {
    if (totals != null) {
      totals.closeOn(this);
    }
    Metrics metrics = recorder.metrics;
    if (metrics != null) {
      metrics.invocation(operation, name, model, errorType(), seconds, context());
      // A flow that only delegates has no calls to report.
      if (this instanceof AgentSpan || inferenceCalls + toolCalls > 0) {
        metrics.ownCalls(operation, name, inferenceCalls, toolCalls, context());
      }
    }
  }
}
