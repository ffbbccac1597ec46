package dev.spanmint.agentextension;

import dev.spanmint.spi.Adapter;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Logs each of the extension's own faults once, without its message, which may quote content. */
final class Trouble {
  private static final Set<String> LOGGED = ConcurrentHashMap.newKeySet();

  private Trouble() {}

  static void report(String activity, Throwable fault) {
    if (LOGGED.add(activity)) {
      Adapter.warn(
          "%s failed with %s; the program is unaffected, and this is not logged again."
              .formatted(activity, fault.getClass().getName()));
    }
  }
}
