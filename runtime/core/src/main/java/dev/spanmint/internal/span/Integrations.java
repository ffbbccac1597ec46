package dev.spanmint.internal.span;

import dev.spanmint.internal.faults.Faults;
import dev.spanmint.spi.extension.Integration;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Installs the integrations on the class path, once. */
final class Integrations {
  private static boolean installed;

  private Integrations() {}

  static synchronized void install(Faults faults) {
    if (installed) {
      return;
    }
    installed = true;
    try {
      for (Integration each :
          ServiceLoader.load(Integration.class, Integration.class.getClassLoader())) {
        each.install();
      }
    } catch (RuntimeException | ServiceConfigurationError | LinkageError fault) {
      faults.report("Installing an integration", fault);
    }
  }
}
