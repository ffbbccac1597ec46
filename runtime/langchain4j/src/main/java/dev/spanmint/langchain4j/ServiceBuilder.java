package dev.spanmint.langchain4j;

import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolProvider;
import dev.spanmint.Spanmint;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Shares its settings with LangChain4j's own builder, which builds the service. */
final class ServiceBuilder<T> extends AiServices<T> {
  private final AiServices<T> standard;
  private final TracedParts parts;
  private @Nullable Spanmint spanmint;

  private ServiceBuilder(AiServiceContext context, AiServices<T> standard) {
    super(context);
    this.standard = standard;
    parts = new TracedParts(context);
  }

  /** Callers name only the superclass, so a release that this cannot extend fails no sooner. */
  static <T> AiServices<T> of(AiServiceContext context, AiServices<T> standard) {
    return new ServiceBuilder<>(context, standard);
  }

  void traceWith(Spanmint spanmint) {
    this.spanmint = spanmint;
  }

  @Override
  @SuppressWarnings("unchecked")
  public T build() {
    // A release may keep a setting in the builder itself, rather than in the shared context.
    PrivateFields.of(this)
        .filter(field -> field.getDeclaringClass() == AiServices.class)
        .filter(field -> !Modifier.isFinal(field.getModifiers()))
        .forEach(field -> PrivateFields.set(standard, field, PrivateFields.get(this, field)));
    T service = standard.build();
    return (T) Faults.quietly(() -> TracedService.around(service, parts, spanmint), service);
  }

  // Once the service has a provider or a retriever, it does not give it back.

  @Override
  public AiServices<T> toolProvider(ToolProvider provider) {
    return super.toolProvider(provider == null ? null : TracedTool.providedBy(provider));
  }

  @Override
  public AiServices<T> toolProviders(Collection<ToolProvider> providers) {
    if (providers != null) {
      providers.forEach(this::toolProvider);
    }
    return this;
  }

  @Override
  public AiServices<T> toolProviders(ToolProvider... providers) {
    return providers == null ? this : toolProviders(Arrays.asList(providers));
  }

  @Override
  public AiServices<T> contentRetriever(ContentRetriever retriever) {
    super.contentRetriever(retriever);
    parts.retriever = retriever;
    return this;
  }
}
