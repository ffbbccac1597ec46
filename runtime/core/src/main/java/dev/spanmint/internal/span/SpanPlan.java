package dev.spanmint.internal.span;

import static java.util.Objects.requireNonNull;

import dev.spanmint.content.Encoder;
import dev.spanmint.content.Fields;
import dev.spanmint.internal.faults.Headroom;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a span's builder has been told, and how the span starts. {@code TypedSpanBuilder} extends
 * it.
 *
 * @param <S> the kind of span
 */
public abstract class SpanPlan<S extends LiveSpan> {
  static {
    // HotSpot does not inline a setter until the type of its parameter has been loaded. With
    // capture off these never would be, and each call would allocate its builder and its lambdas.
    requireNonNull(List.of(Supplier.class, Encoder.class, BiConsumer.class));
  }

  protected final Recorder recorder;
  protected @Nullable Context parent;
  protected @Nullable DeclaredAttribute<?> attributes;
  protected @Nullable Attributes inherited;
  protected @Nullable Supplier<Fields> input;
  protected @Nullable Encoder<Object> encoder;
  protected @Nullable BiConsumer<? super S, Object> onResult;
  protected @Nullable Supplier<?> redacted;
  protected boolean redactResult;

  protected SpanPlan(Recorder recorder) {
    this.recorder = recorder;
  }

  /** Returns a span that has yet to be opened. */
  protected abstract S newSpan();

  /** Returns the span of this kind that records nothing. */
  protected abstract S noopSpan();

  /** Returns the context with anything that another library's span has dropped from it. */
  protected abstract Context actual(Context parent);

  /** Tells whether a provisional span directly around this one stands for the same work. */
  protected boolean isSameWork(LiveSpan provisional) {
    return false;
  }

  /** Returns the text that was set for a key, which wins over the builder's own value for it. */
  protected final @Nullable String declared(AttributeKey<String> key) {
    return attributes == null ? null : attributes.find(key);
  }

  protected final String declared(AttributeKey<String> key, String otherwise) {
    String declared = declared(key);
    return declared != null ? declared : otherwise;
  }

  protected final S startSpan() {
    return recorder.noop ? noopSpan() : startIn(parent != null ? parent : Context.current());
  }

  final S startFor(Context subscriber, Context assembly) {
    return recorder.noop || parent != null
        ? startSpan()
        : startIn(Turn.ofSubscription(subscriber, assembly, recorder));
  }

  private S startIn(Context given) {
    if (!Headroom.isShortFor(getClass())) {
      return open(given);
    }
    var start =
        new Runnable() {
          volatile @Nullable S span;

          @Override
          public void run() {
            span = open(given);
          }
        };
    Headroom.runOnNewStack(getClass(), start);
    S span = start.span;
    return span != null ? span : noopSpan();
  }

  private S open(Context given) {
    S span = newSpan();
    Context context = actual(given);
    LiveSpan around = Spans.in(context);
    Span taken = null;
    if (around != null
        && HeldSpan.isOnOffer(around)
        && around.recorder == recorder
        && isSameWork(around)
        && HeldSpan.take(around)) {
      taken = around.otelSpan();
      around = around.parent();
    }
    span.open(
        context,
        around,
        taken,
        attributes,
        inherited,
        input,
        encoder,
        onResult,
        redacted,
        redactResult);
    return span;
  }
}
