package dev.spanmint.langchain4j;

import dev.spanmint.spi.Adapter;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps our faults from the program, and from LangChain4j's log of failed listeners. */
final class Faults {
  private static final Set<String> LOGGED = ConcurrentHashMap.newKeySet();

  private Faults() {}

  /** Runs code that only records, and logs each class of fault once. */
  static void quietly(Runnable recording) {
    try {
      recording.run();
    } catch (Throwable fault) {
      report(fault);
    }
  }

  /** As {@link #quietly(Runnable)}, for code with a result. */
  static <T extends @Nullable Object> T quietly(Supplier<T> recording, T onFault) {
    try {
      return recording.get();
    } catch (Throwable fault) {
      report(fault);
      return onFault;
    }
  }

  private static void report(Throwable fault) {
    if (LOGGED.add(fault.getClass().getName())) {
      // A linkage error names code. Any other message may quote the content of the call.
      Adapter.warn(
          "Recording a call of LangChain4j failed; the program is unaffected, and this is not"
              + " logged again. Cause: "
              + (fault instanceof LinkageError ? fault : fault.getClass().getName()));
    }
  }

  static void warnOnce(String message) {
    if (LOGGED.add(message)) {
      Adapter.warn(message);
    }
  }
}
