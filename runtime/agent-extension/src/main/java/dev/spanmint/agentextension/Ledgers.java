package dev.spanmint.agentextension;

import dev.spanmint.Spanmint;
import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.ForeignSpans;
import io.opentelemetry.api.OpenTelemetry;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Spanmint that counts a call. The application's is in a class loader that an extension
 * cannot name, so it is noticed as it loads. Failing that, the copy in this jar counts the call.
 */
final class Ledgers {
  private static final String MAIN_CLASS = "dev/spanmint/Spanmint";

  private final Set<ClassLoader> applications = Collections.newSetFromMap(new WeakHashMap<>());
  private @Nullable OpenTelemetry openTelemetry;

  @SuppressWarnings("UnusedVariable") // An instance takes calls for as long as it is held.
  private @Nullable Spanmint own;

  void watchForApplications() {
    ClassFileTransformer watcher =
        new ClassFileTransformer() {
          @Override
          public byte @Nullable [] transform(
              @Nullable ClassLoader loader,
              @Nullable String name,
              @Nullable Class<?> redefined,
              @Nullable ProtectionDomain domain,
              byte[] code) {
            if (MAIN_CLASS.equals(name)
                && loader != null
                && loader != Ledgers.class.getClassLoader()) {
              synchronized (applications) {
                applications.add(loader);
              }
            }
            return null;
          }
        };
    try {
      Class<?> holder = Class.forName("io.opentelemetry.javaagent.bootstrap.InstrumentationHolder");
      ((Instrumentation) holder.getMethod("getInstrumentation").invoke(null))
          .addTransformer(watcher);
    } catch (ReflectiveOperationException | RuntimeException fault) {
      Trouble.report("Looking for the application's Spanmint", fault);
    }
  }

  synchronized void recordTo(OpenTelemetry sdk) {
    openTelemetry = sdk;
  }

  /** See {@link ForeignSpans#startFromOtherLoader}. */
  @SuppressWarnings("unchecked")
  @Nullable BiConsumer<Executor, Map<String, String>> start(
      String library, Executor inParent, Executor inSpan, Map<String, String> attributes) {
    List<ClassLoader> loaders;
    synchronized (applications) {
      loaders = List.copyOf(applications);
    }
    // With several applications in the JVM, nothing says whose a call outside any scope is.
    boolean anywhere = loaders.size() == 1;
    for (ClassLoader loader : loaders) {
      try {
        Object end =
            Class.forName(ForeignSpans.class.getName(), true, loader)
                .getMethod(
                    "startFromOtherLoader",
                    String.class,
                    Executor.class,
                    Executor.class,
                    Map.class,
                    boolean.class)
                .invoke(null, library, inParent, inSpan, attributes, anywhere);
        if (end != null) {
          return (BiConsumer<Executor, Map<String, String>>) end;
        }
      } catch (ReflectiveOperationException | LinkageError fault) {
        Trouble.report(
            "Reaching the application's Spanmint, which may be older than its extension,", fault);
      }
    }
    buildOwn();
    return ForeignSpans.startFromOtherLoader(
        library, inParent, inSpan, attributes, /* anywhere= */ true);
  }

  /**
   * Waits for the first call: to log at start-up would set up logging before the application can.
   */
  private synchronized void buildOwn() {
    OpenTelemetry sdk = openTelemetry;
    openTelemetry = null;
    try {
      if (sdk != null) {
        own = Spanmint.create(sdk);
      }
    } catch (IllegalArgumentException badPriceFile) {
      Adapter.warn("The Java agent's model calls get no cost. " + badPriceFile.getMessage());
    }
  }
}
