package dev.spanmint.spi;

import dev.spanmint.TypedSpan;
import dev.spanmint.internal.span.HeldSpan;
import dev.spanmint.internal.span.Spans;
import org.jspecify.annotations.Nullable;

/**
 * Gives a call one span, where a framework's adapter sees it and so may a traced client or an
 * annotated method, which knows more. The adapter starts a tool's or a model's span, and offers it
 * here. The first span for the same tool, or the same kind of model call, that starts directly
 * inside it then writes to it in place of starting another. The adapter's own does nothing more,
 * and is not counted.
 *
 * <p>So give the span its content only as you end it: what takes it over may redact some. Then
 * {@link #release} it. No method throws.
 */
public final class Provisional {
  private final TypedSpan<?> span;
  private final HeldSpan held;
  private volatile @Nullable Runnable removeCheck;

  private Provisional(TypedSpan<?> span) {
    this.span = span;
    held = new HeldSpan(span);
  }

  /** Offers a span that has just started. */
  public static Provisional of(TypedSpan<?> span) {
    return new Provisional(span);
  }

  /** Tells whether another span has taken this one over. */
  public boolean isTaken() {
    return held.isTaken();
  }

  /** Lets nothing take the span over from now on. */
  public void withdraw() {
    held.withdraw();
  }

  /**
   * Has the spans above run an action if they are about to end first. That is the chance to end a
   * call that is over, but of which its framework tells late.
   */
  public void beforeParentEnds(Runnable endIfDone) {
    removeCheck = Spans.checkBeforeParentEnds(span, endIfDone);
  }

  /** Releases the span by itself if it ends as failed, for a framework that then says no more. */
  public void releaseIfFailed() {
    held.releaseIfFailed();
  }

  /**
   * Lets the span be exported, once it has ended. Until this is called, attributes can still be set
   * on the OpenTelemetry span in its context.
   */
  public void release() {
    Runnable removal = removeCheck;
    if (removal != null) {
      removal.run();
    }
    Spans.recorderOf(span).faults.guard("Ending a span", held::release);
  }
}
