package dev.spanmint;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** What a span must know of the spans below it. Most spans never need one. */
final class Children {
  private final Set<PendingResult> pending = new HashSet<>();
  private final Map<ForeignCall, Runnable> checks = new HashMap<>();
  private final Set<Throwable> failures = Collections.newSetFromMap(new WeakHashMap<>());
  private final Set<Class<?>> copiedFailures = new HashSet<>();

  synchronized void add(PendingResult child) {
    pending.add(child);
  }

  synchronized void remove(PendingResult child) {
    pending.remove(child);
  }

  /** Adds what ends another library's call, if that is over. */
  synchronized void addCheck(ForeignCall call, Runnable endIfDone) {
    checks.put(call, endIfDone);
  }

  synchronized void removeCheck(ForeignCall call) {
    checks.remove(call);
  }

  /**
   * Ends the children whose futures are done. A future runs its newest callback first and wakes
   * those who wait before the rest, so a parent often gets to its end before its child has heard.
   */
  void endThoseDone() {
    List<Runnable> waiting;
    synchronized (this) {
      waiting = new ArrayList<>(checks.values());
      pending.forEach(child -> waiting.add(child::endIfDone));
    }
    waiting.forEach(Runnable::run);
  }

  synchronized void failedWith(Throwable failure) {
    failures.add(failure);
  }

  /** Notes a failure that a child knows only by a copy, so that the original is known by class. */
  synchronized void failedLike(Throwable copy) {
    copiedFailures.add(copy.getClass());
  }

  /** Coroutines and fork-join tasks rethrow a copy, whose cause is the original. */
  synchronized boolean haveFailedWith(Throwable failure) {
    Throwable cause = failure.getCause();
    return failures.contains(failure)
        || copiedFailures.contains(failure.getClass())
        || (cause != null && cause.getClass() == failure.getClass() && failures.contains(cause));
  }
}
