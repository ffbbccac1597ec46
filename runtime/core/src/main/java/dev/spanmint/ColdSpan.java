package dev.spanmint;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;

/**
 * Starts one span for each subscription to a cold source, such as a publisher. For integrations.
 *
 * @param <S> the kind of span
 */
public final class ColdSpan<S extends TypedSpan<S>> {
  private final TypedSpanBuilder<S, ?> builder;
  private final Context assembledIn = Context.current();

  ColdSpan(TypedSpanBuilder<S, ?> builder) {
    this.builder = builder;
  }

  /**
   * Starts a span for one subscription. Its parent is the builder's explicit one; else the
   * subscriber's, if the subscriber is inside a span or a scope; else the one that was current when
   * the source was made. A conversation, user or capture setting of that time holds unless the
   * subscriber has its own.
   */
  public S start(Context subscriber) {
    Recorder recorder = builder.recorder;
    if (recorder.noop || builder.parent != null) {
      return builder.start();
    }
    boolean subscriberInSpan = Span.fromContext(subscriber).getSpanContext().isValid();
    Context parent = subscriberInSpan ? subscriber : assembledIn;
    return builder.startIn(withTurn(withTurn(parent, assembledIn), subscriber));
  }

  private Context withTurn(Context context, Context source) {
    Turn turn = Turn.in(source);
    return turn.recorder() == null
        ? context
        : Turn.extend(
            context, builder.recorder, turn.conversation(), turn.user(), turn.captureOverride());
  }
}
