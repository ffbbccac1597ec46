package dev.spanmint.internal.lifetime;

import dev.spanmint.internal.facade.WeakHook;
import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Notices work that was dropped unfinished.
 *
 * <p>A {@link Cleaner}'s thread holds each action until it has run, and with it the class loader of
 * an application that was undeployed with a span still open. So the actions are kept here, and the
 * cleaner only says, through a weak hook, that there has been a collection.
 */
final class Abandonment extends PhantomReference<Object> {
  /** The collector queues what it has found one by one, in no order. */
  private static final long QUEUEING_MILLIS = 20;

  private static final ReferenceQueue<Object> DROPPED = new ReferenceQueue<>();
  private static final Set<Abandonment> WATCHED = ConcurrentHashMap.newKeySet();
  private static final AtomicBoolean AWAITING_COLLECTION = new AtomicBoolean();
  private static final Cleaner CLEANER = Cleaner.create();
  private static final Runnable SWEEP = Abandonment::sweep;
  private static final Runnable HOOK = WeakHook.of(Runnable.class, SWEEP, null, Cleaner.class);

  private final Runnable action;

  private Abandonment(Object work, Runnable action) {
    super(work, DROPPED);
    this.action = action;
  }

  /** Runs the action, which must not refer to the work, once the work is unreachable. */
  static Abandonment watch(Object work, Runnable action) {
    Abandonment watch = new Abandonment(work, action);
    WATCHED.add(watch);
    awaitCollection();
    return watch;
  }

  /** Stops watching, since the work has ended. */
  void forget() {
    WATCHED.remove(this);
    clear();
  }

  private static void awaitCollection() {
    if (!AWAITING_COLLECTION.get() && !AWAITING_COLLECTION.getAndSet(true)) {
      CLEANER.register(new Object(), HOOK);
    }
  }

  private static void sweep() {
    try {
      while (DROPPED.remove(QUEUEING_MILLIS) instanceof Abandonment dropped) {
        WATCHED.remove(dropped);
        dropped.action.run();
      }
    } catch (InterruptedException ignored) {
      // What is left is swept after the next collection.
    } finally {
      AWAITING_COLLECTION.set(false);
      if (!WATCHED.isEmpty()) {
        awaitCollection();
      }
    }
  }
}
