package dev.spanmint.langchain4j;

import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.spi.ServiceHelper;
import dev.langchain4j.spi.services.AiServicesFactory;
import java.lang.reflect.Constructor;

/**
 * Makes the builders of AI services. LangChain4j finds it as a service, and it yields to any other
 * factory. No listener can surround a call, so what they build is LangChain4j's own service behind
 * a {@link TracedService}, which passes each call on untouched until it is asked to trace.
 */
public final class ServiceBuilders implements AiServicesFactory {
  private static volatile boolean inUse;

  /** For {@link java.util.ServiceLoader}. */
  public ServiceBuilders() {}

  /** Tells whether the services that have been built so far are ours to trace. */
  static boolean areInUse() {
    return inUse;
  }

  @Override
  public <T> AiServices<T> create(AiServiceContext context) {
    for (var factory : ServiceHelper.loadFactories(AiServicesFactory.class)) {
      // By name, since another class loader may have a copy that would yield to this one.
      if (!factory.getClass().getName().equals(getClass().getName())) {
        return factory.create(context);
      }
    }
    return Release.isTraceable() ? ours(context) : standard(context);
  }

  private static <T> AiServices<T> ours(AiServiceContext context) {
    inUse = true;
    return new ServiceBuilder<>(context, standard(context));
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
