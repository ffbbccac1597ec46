package dev.spanmint.internal.lifetime;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Ends a span when its future completes. */
public final class TracedFutures {
  private static final Class<?> MINIMAL_STAGE = CompletableFuture.completedStage(0).getClass();

  /** Only the future holds this, so the span is abandoned once nothing is left to complete it. */
  private final SpanLifetime lifetime;

  private final CompletionStage<?> stage;
  private final Runnable check = this::endIfDone;

  private TracedFutures(SpanLifetime lifetime, CompletionStage<?> stage) {
    this.lifetime = lifetime;
    this.stage = stage;
  }

  /** Has the span end when a callback, added now, hears that the future is done. */
  public static void follow(SpanLifetime lifetime, CompletionStage<?> stage) {
    new TracedFutures(lifetime, stage).listen();
  }

  /**
   * As {@link #follow}, and returns the future to give the caller. A future runs its newest
   * callback first, so the caller's own would count into the span unless they are added to a
   * stand-in.
   */
  public static CompletionStage<?> of(SpanLifetime lifetime, CompletionStage<?> stage) {
    TracedFutures pending = new TracedFutures(lifetime, stage);
    pending.listen();
    if (lifetime.hasEnded()) {
      return stage;
    } else if (stage.getClass() == MINIMAL_STAGE) {
      return pending.standIn(stage.toCompletableFuture()).minimalCompletionStage();
    }
    return stage instanceof CompletableFuture<?> future && isOnlyAFuture(future.getClass())
        ? pending.standIn(future)
        : stage;
  }

  /**
   * Returns a stand-in that completes once one of two functions has heard the outcome.
   *
   * @param onValue takes the source's value, and returns the caller's
   * @param otherwise takes the failure, or null if the caller put in a value of its own
   */
  public static <T extends @Nullable Object> CompletableFuture<T> relay(
      CompletableFuture<T> source,
      UnaryOperator<T> onValue,
      Consumer<@Nullable Throwable> otherwise) {
    return TracedFuture.of(source, onValue, otherwise);
  }

  private <T extends @Nullable Object> CompletableFuture<T> standIn(CompletableFuture<T> source) {
    return relay(
        source,
        value -> {
          end(value, null);
          return value;
        },
        failure -> endIfDone());
  }

  /** Tells whether the caller can know a future of this class only as a CompletableFuture. */
  private static boolean isOnlyAFuture(Class<?> type) {
    Module module = type.getModule();
    boolean nameless =
        type.isAnonymousClass()
            || (module.isNamed()
                && module.getName().startsWith("java.")
                && !module.isExported(type.getPackageName()));
    return type == CompletableFuture.class
        || ContextualFuture.class.isAssignableFrom(type)
        || (nameless && isOnlyAFuture(type.getSuperclass()));
  }

  private void listen() {
    endIfDone();
    lifetime.checkBeforeParentEnds(check);
  }

  /** A stage that is done runs a new callback at once. Not every stage can be asked instead. */
  private void endIfDone() {
    try {
      stage.whenComplete(this::end);
    } catch (Throwable fault) {
      lifetime.report(fault);
      lifetime.complete();
    }
  }

  /** Synchronized, so that whoever asks second waits until the span has been counted. */
  private synchronized void end(@Nullable Object value, @Nullable Throwable failure) {
    Throwable thrown = failure != null ? failure : failureIn(value);
    if (thrown == null) {
      lifetime.complete(value);
    } else {
      lifetime.fail(thrown);
    }
  }

  private @Nullable Throwable failureIn(@Nullable Object value) {
    try {
      return KotlinFailures.in(value);
    } catch (ReflectiveOperationException fault) {
      lifetime.report(fault);
      return null;
    }
  }
}
