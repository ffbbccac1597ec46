package dev.spanmint.gemini;

import io.opentelemetry.context.Context;
import java.lang.StackWalker.StackFrame;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinTask;

/**
 * Finds whose request it is when the asynchronous client makes one by itself, after a function call
 * or to continue a long answer. It does so in the task that read the last reply, on a shared pool
 * that offers no hook. So that task leaves the caller's context with its thread.
 *
 * <p>The thread goes on to serve other users. What it was left is therefore used only by a task in
 * which no application code is running: such a task began by reading a reply, and left its own.
 */
final class Rounds {
  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.SHOW_HIDDEN_FRAMES);
  private static final List<String> NOT_THE_APPLICATION =
      List.of(
          "java.",
          "jdk.",
          "okhttp3.",
          "com.google.genai.",
          Rounds.class.getName(),
          Callers.class.getName());

  /** By depth, since a thread that waits within one task may run another meanwhile. */
  private static final ThreadLocal<Map<Long, Context>> LEFT = new ThreadLocal<>();

  private Rounds() {}

  /** Notes that this thread is reading the reply to a caller's request. */
  static void reading(Context caller) {
    if (isTheClientsOwnTask("")) {
      if (LEFT.get() == null) {
        LEFT.set(new HashMap<>());
      }
      LEFT.get().put(depth(), caller);
    }
  }

  /** Returns the context of the request that this thread is making. */
  static Context caller() {
    return leftFor("");
  }

  /** Returns the context of the request whose reply called the function that is running. */
  static Context callerOfFunction() {
    return leftFor("com.google.genai.AfcUtil");
  }

  private static Context leftFor(String innermost) {
    Map<Long, Context> left = LEFT.get();
    return left != null && isTheClientsOwnTask(innermost)
        ? left.getOrDefault(depth(), Context.current())
        : Context.current();
  }

  /** Looks from the first class whose name begins with {@code innermost} to the task's start. */
  private static boolean isTheClientsOwnTask(String innermost) {
    return STACK.walk(
        frames ->
            noneIsTheApplications(
                frames
                    .takeWhile(frame -> !beginsTask(frame))
                    .map(StackFrame::getClassName)
                    .dropWhile(name -> !name.startsWith(innermost))
                    .iterator()));
  }

  /** Stops at the first that is, since walking a stack is slow. No classes at all give false. */
  private static boolean noneIsTheApplications(Iterator<String> classes) {
    boolean none = classes.hasNext();
    while (none && classes.hasNext()) {
      none = NOT_THE_APPLICATION.stream().anyMatch(classes.next()::startsWith);
    }
    return none;
  }

  private static long depth() {
    return STACK.walk(frames -> frames.filter(Rounds::beginsTask).count());
  }

  /** A pool runs a task through {@link ForkJoinTask#exec}. */
  private static boolean beginsTask(StackFrame frame) {
    return frame.getMethodName().equals("exec")
        && frame.getClassName().startsWith("java.util.concurrent.");
  }
}
