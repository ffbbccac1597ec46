package dev.spanmint.langchain4j;

import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.spi.services.AiServicesFactory;
import java.lang.reflect.Constructor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the builders of AI services. LangChain4j finds it as a service, and it yields to any other
 * factory. No listener can surround a call, so what they build is LangChain4j's own service behind
 * a {@link TracedService}, which passes each call on untouched until it is asked to trace.
 */
public final class ServiceBuilders implements AiServicesFactory {
  private static volatile boolean inUse;

  /** Found once, as LangChain4j would, but not in the constructor, which the search calls. */
  private @Nullable List<AiServicesFactory> others;

  /** For {@link java.util.ServiceLoader}. */
  public ServiceBuilders() {}

  /** Tells whether the services that have been built so far are ours to trace. */
  static boolean areInUse() {
    return inUse;
  }

  @Override
  public <T> AiServices<T> create(AiServiceContext context) {
    if (!others().isEmpty()) {
      AiServices<T> builder = others().get(0).create(context);
      warnOf(builder);
      return builder;
    }
    AiServices<T> standard = standard(context);
    AiServices<T> builder =
        Release.isTraceable()
            ? Faults.quietly(() -> ServiceBuilder.of(context, standard), standard)
            : standard;
    inUse = !builder.equals(standard);
    return builder;
  }

  /** Says once that the services of a builder that is not ours go untraced. */
  static void warnOf(AiServices<?> builder) {
    if (Release.isTraceable()) {
      Faults.warnOnce(
          "Spanmint cannot trace AI services that "
              + builder.getClass().getName()
              + " builds. Annotate them and their tools. In a merged jar, keep Spanmint's files"
              + " in META-INF/services.");
    }
  }

  private synchronized List<AiServicesFactory> others() {
    if (others == null) {
      others = Factories.otherThan(this, AiServicesFactory.class).stream().toList();
    }
    return others;
  }

  @SuppressWarnings("unchecked")
  private static <T> AiServices<T> standard(AiServiceContext context) {
    try {
      Constructor<?> constructor =
          Class.forName("dev.langchain4j.service.DefaultAiServices")
              .getDeclaredConstructor(AiServiceContext.class);
      constructor.setAccessible(true);
      return (AiServices<T>) constructor.newInstance(context);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "spanmint-langchain4j does not fit this release of LangChain4j. Upgrade or exclude it.",
          e);
    }
  }
}
