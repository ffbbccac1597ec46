package dev.spanmint.springboot.ai;

import dev.spanmint.Spanmint;
import dev.spanmint.TypedSpan;
import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.Provisional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An observation of Spring AI that has a typed span. A traced client or an annotated method inside
 * it knows more, and takes the span over. Only if none does is the observation read.
 */
abstract class Observed<S extends TypedSpan<S>> {
  /** Spring AI's tags are all text, and some of its figures are wrong. The typed span has these. */
  private static final Pattern REPLACED =
      Pattern.compile("gen_ai\\.(operation|request|response|usage|tool)\\..*|(?i)error");

  final S span;
  private final Adapter adapter;
  private final Provisional provisional;
  private volatile @Nullable Throwable failure;
  private volatile boolean withdrawn;

  Observed(Spanmint spanmint, S span) {
    this.span = span;
    adapter = Adapter.of(spanmint);
    provisional = Provisional.of(span);
  }

  /** Tells whether the work has given its result. */
  abstract boolean isAnswered();

  /** Puts what the observation holds on the span. */
  abstract void describe();

  /** Tells whether a tag of the observation goes on the span, as it would without Spanmint. */
  boolean keeps(String tag) {
    return !REPLACED.matcher(tag).matches();
  }

  /** A stream's observation stops after its subscriber has heard the end, and so after an agent. */
  final void countBeforeParentEnds() {
    provisional.beforeParentEnds(
        () -> {
          if (isAnswered()) {
            settle();
          }
        });
  }

  final boolean isTaken() {
    return provisional.isTaken();
  }

  /** Lets nothing take the span over from now on, and tells whether something has. */
  final boolean withdraw() {
    withdrawn = true;
    provisional.withdraw();
    return isTaken();
  }

  /** Tells whether another observation, such as a later round's, has started inside this one. */
  final boolean hasChildren() {
    return withdrawn;
  }

  /**
   * For an observation that stops only after a success. Unlike an early {@link #stop}, this lets a
   * call that succeeds wait for the application's tags.
   */
  final void expectNoStopAfterFailure() {
    provisional.releaseIfFailed();
  }

  void failed(Throwable failure) {
    this.failure = failure;
    settle();
  }

  void stop() {
    settle();
    provisional.release();
  }

  private synchronized void settle() {
    if (span.hasEnded()) {
      return;
    }
    adapter.quietly("Reading an observation of Spring AI", this::describe);
    Throwable thrown = failure;
    if (thrown != null) {
      span.fail(thrown);
    } else if (isAnswered()) {
      span.end();
    } else {
      span.cancel();
    }
  }
}
