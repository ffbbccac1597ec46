package dev.spanmint.internal.faults;

import java.lang.invoke.MethodHandles;
import java.util.Arrays;

/**
 * Keeps Spanmint's first steps off a stack that is nearly full. A class whose initialiser overflows
 * the stack, be it ours, the SDK's or the JDK's, stays broken for the life of the process.
 *
 * <p>Callers pass anonymous classes, since linking a lambda takes much stack itself.
 */
public final class Headroom {
  /** Of 64 bytes or more each. */
  private static final int FRAMES = 768;

  /** Bounds the wait if the step needs a lock that the waiting thread holds. */
  private static final long WAIT_MILLIS = 5_000;

  /** A dozen at most, and searched at each start and end of a span, which is quicker than a set. */
  private static volatile Class<?>[] doneBefore = {};

  private Headroom() {}

  /** Initialises classes that are used before the stack can be checked. */
  public static void initialise(MethodHandles.Lookup callers, Class<?>... classes) {
    for (Class<?> type : classes) {
      try {
        callers.ensureInitialized(type);
      } catch (IllegalAccessException hidden) {
        throw new LinkageError(type + " cannot be reached", hidden);
      }
    }
  }

  /** Tells whether a kind of step is done for the first time, and lacks room on this stack. */
  public static boolean isShortFor(Class<?> kind) {
    if (isDone(kind)) {
      return false;
    }
    if (isShort()) {
      return true;
    }
    noteDone(kind);
    return false;
  }

  /** Tells whether this thread is near the end of its stack. It takes some microseconds. */
  public static boolean isShort() {
    try {
      return descend(FRAMES, 1, 2, 3, 4, 5, 6) == 0;
    } catch (StackOverflowError full) {
      return true;
    }
  }

  /** Runs a step on a new thread, and waits for it. */
  public static void runOnNewStack(Class<?> kind, Runnable step) {
    Thread thread = new Thread(null, step, "spanmint-headroom", 0, false);
    thread.start();
    boolean interrupted = Thread.interrupted();
    try {
      thread.join(WAIT_MILLIS);
      noteDone(kind);
    } catch (InterruptedException meanwhile) {
      interrupted = true;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static boolean isDone(Class<?> kind) {
    for (Class<?> done : doneBefore) {
      if (done == kind) {
        return true;
      }
    }
    return false;
  }

  private static synchronized void noteDone(Class<?> kind) {
    if (!isDone(kind)) {
      Class<?>[] more = Arrays.copyOf(doneBefore, doneBefore.length + 1);
      more[more.length - 1] = kind;
      doneBefore = more;
    }
  }

  /** The values are needed after the call, so even compiled code keeps them on the stack. */
  private static long descend(int frames, long a, long b, long c, long d, long e, long f) {
    return frames == 0
        ? 1
        : ((((descend(frames - 1, b, c, d, e, f, a + 1) * a + b) * c + d) * e + f) | 1);
  }
}
