package dev.spanmint.internal.lifetime;

import static java.util.Objects.requireNonNull;

import dev.spanmint.internal.faults.Faults;
import dev.spanmint.internal.span.GuardedScope;
import dev.spanmint.internal.span.Spans;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a pending future, and runs its callbacks after the span has ended. All else, such
 * as cancelling it, completing it or waiting for it, is done to the source.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class TracedFuture<T extends @Nullable Object> extends ContextualFuture<T> {
  private static final Object NOTHING = new Object();
  private static final String ACTIVITY = "An adapter's callback on a future";
  private static final Faults FAULTS = new Faults();

  /** Each level takes about ten frames. */
  private static final int MAX_NESTING = 32;

  private static final ThreadLocal<int[]> NESTING = ThreadLocal.withInitial(() -> new int[1]);

  private final CompletableFuture<T> source;

  /** The source under any number of stand-ins. */
  private final CompletableFuture<T> root;

  private final Context callers = Context.current();
  private final UnaryOperator<T> onValue;
  private final Consumer<@Nullable Throwable> otherwise;
  private volatile @Nullable Object callersValue = NOTHING;
  private boolean heard;
  private @Nullable Object sourcesValue = NOTHING;
  private @Nullable T shownValue;

  private TracedFuture(
      CompletableFuture<T> source,
      UnaryOperator<T> onValue,
      Consumer<@Nullable Throwable> otherwise) {
    this.source = source;
    root = source instanceof TracedFuture<T> inner ? inner.root : source;
    this.onValue = onValue;
    this.otherwise = otherwise;
  }

  /** See {@link TracedFutures#relay}. */
  static <T extends @Nullable Object> CompletableFuture<T> of(
      CompletableFuture<T> source,
      UnaryOperator<T> onValue,
      Consumer<@Nullable Throwable> otherwise) {
    TracedFuture<T> standIn = new TracedFuture<>(source, onValue, otherwise);
    // Completed from callbacks alone, a long chain of stand-ins would overflow the stack. The JDK
    // completes the result of thenCompose in a loop, so this future has the stand-in as that
    // result.
    CompletableFuture<Boolean> relay =
        new CompletableFuture<>() {
          @Override
          @SuppressWarnings("unchecked")
          public <U> CompletableFuture<U> newIncompleteFuture() {
            return (CompletableFuture<U>) standIn;
          }
        };
    CompletableFuture<T> heard = source.whenComplete(standIn::passOn).thenApply(standIn::shown);
    relay.complete(true);
    relay.thenCompose(done -> heard);
    return standIn;
  }

  /** Synchronized, so that whoever comes second waits until the span has been counted. */
  private synchronized void hear(T value, @Nullable Throwable failure) {
    if (heard) {
      return;
    }
    heard = true;
    if (failure != null || value == callersValue) {
      FAULTS.guard(ACTIVITY, () -> otherwise.accept(failure));
    } else {
      FAULTS.guard(ACTIVITY, () -> show(value));
    }
  }

  private synchronized void show(T value) {
    shownValue = onValue.apply(value);
    sourcesValue = value;
  }

  @SuppressWarnings("NullAway") // It is null only where onValue gave null.
  private synchronized T shown(T value) {
    return value == sourcesValue ? shownValue : value;
  }

  private T offered(T value) {
    callersValue = value;
    return value;
  }

  private void passOn(T value, @Nullable Throwable failure) {
    hear(value, failure);
    int[] nesting = NESTING.get();
    // The relay would wrap a bare exception, and callbacks are to see the one that the source has.
    boolean relayWillDo = failure == null || failure instanceof CompletionException;
    if (nesting[0] < MAX_NESTING || !relayWillDo) {
      nesting[0]++;
      try {
        settle(value, failure);
      } finally {
        nesting[0]--;
      }
    }
  }

  /** Stages such as {@code allOf} run on this thread, which may be in another user's turn. */
  private void settle(T value, @Nullable Throwable failure) {
    try (Scope own =
        Spans.isInside(Context.current()) ? GuardedScope.enter(callers) : Scope.noop()) {
      boolean unused =
          failure == null ? super.complete(shown(value)) : super.completeExceptionally(failure);
    }
  }

  /** Passes on an answer of the source's. Who sees that it is done must find this done as well. */
  private <R extends @Nullable Object> R caughtUp(R answer) {
    catchUp();
    return answer;
  }

  private void catchUp() {
    if (!super.isDone() && root.isDone()) {
      source.whenComplete(
          (value, failure) -> {
            hear(value, failure);
            settle(value, failure);
          });
    }
  }

  /** A subclass may tie the stages that depend on it to its work, as the JDK's HTTP client does. */
  @Override
  public <U> CompletableFuture<U> newIncompleteFuture() {
    catchUp();
    CompletableFuture<U> next = root.newIncompleteFuture();
    return next.getClass() == CompletableFuture.class ? super.newIncompleteFuture() : next;
  }

  @Override
  public CompletableFuture<T> toCompletableFuture() {
    return caughtUp(this);
  }

  @Override
  public Executor defaultExecutor() {
    return source.defaultExecutor();
  }

  @Override
  public boolean isDone() {
    return caughtUp(root.isDone());
  }

  @Override
  public boolean isCancelled() {
    return caughtUp(source.isCancelled());
  }

  @Override
  public boolean isCompletedExceptionally() {
    return caughtUp(source.isCompletedExceptionally());
  }

  @Override
  public T getNow(T valueIfAbsent) {
    return isDone() ? shown(source.getNow(valueIfAbsent)) : valueIfAbsent;
  }

  @Override
  public T join() {
    try {
      return shown(caughtUp(source.join()));
    } finally {
      catchUp();
    }
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    try {
      return shown(caughtUp(source.get()));
    } finally {
      catchUp();
    }
  }

  @Override
  public T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    try {
      return shown(caughtUp(source.get(timeout, unit)));
    } finally {
      catchUp();
    }
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    return caughtUp(source.cancel(mayInterruptIfRunning));
  }

  @Override
  public boolean complete(T value) {
    return caughtUp(source.complete(offered(value)));
  }

  @Override
  public boolean completeExceptionally(Throwable failure) {
    return caughtUp(source.completeExceptionally(failure));
  }

  @Override
  public CompletableFuture<T> completeAsync(Supplier<? extends T> supplier, Executor executor) {
    requireNonNull(supplier);
    source.completeAsync(() -> offered(supplier.get()), executor);
    return this;
  }

  @Override
  public void obtrudeValue(T value) {
    source.obtrudeValue(offered(value));
    super.obtrudeValue(value);
  }

  @Override
  public void obtrudeException(Throwable failure) {
    source.obtrudeException(failure);
    super.obtrudeException(failure);
  }

  @Override
  public String toString() {
    return source.toString();
  }
}
