package dev.spanmint.langchain4j;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.service.AiServiceContext;
import dev.spanmint.Spanmint;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Traces models, AI services and agents that are built already, for a container such as Spring.
 * Applications use {@link LangChain4jTracing}.
 */
public final class LangChain4jBeans {
  private static final boolean HAS_SERVICES = Release.has("service.AiServices");
  private static final boolean HAS_AGENTS = Release.has("agentic.internal.InternalAgent");

  private LangChain4jBeans() {}

  /**
   * Traces a model, with the services that are later built on it; or a service, with its models; or
   * an agentic system. Any other bean is left alone.
   *
   * @param spanmint is called only for a bean that is traced
   * @return the bean, or a stand-in for a model of an anonymous class
   */
  public static Object trace(Object bean, Supplier<Spanmint> spanmint) {
    return Faults.quietly(() -> traced(bean, spanmint), bean);
  }

  private static Object traced(Object bean, Supplier<Spanmint> spanmint) {
    if (ModelListeners.isModel(bean)) {
      return Release.isTraceable() ? traceModel(bean, spanmint.get()) : bean;
    }
    TracedService service = HAS_SERVICES ? TracedService.of(bean) : null;
    if (service != null) {
      traceService(service, spanmint.get());
    } else if (HAS_AGENTS && AgentSpans.isAgent(bean)) {
      AgentSpans.attach(spanmint.get(), bean);
    }
    return bean;
  }

  /** Returns what traces the service's models, if they are beans. */
  static @Nullable Spanmint tracingModelsOf(AiServiceContext service) {
    return Stream.of(service.chatModel, service.streamingChatModel)
        .filter(Objects::nonNull)
        .flatMap(ModelListeners::tracingServices)
        .findFirst()
        .orElse(null);
  }

  private static Object traceModel(Object model, Spanmint spanmint) {
    Object listening = ModelListeners.add(model, spanmint);
    // A stand-in has the model's interfaces, but cannot be injected by the model's class.
    if (listening.equals(model) || model.getClass().isAnonymousClass()) {
      return listening;
    }
    if (!ModelListeners.isHeard(model)) {
      Faults.warnOnce(
          "Spanmint cannot give its listener to "
              + model.getClass().getName()
              + ", so only AI services that are beans trace its calls. Return the"
              + " SpanmintModelListener bean from its listeners().");
    }
    return model;
  }

  private static void traceService(TracedService traced, Spanmint spanmint) {
    traced.traceUnlessTraced(spanmint);
    AiServiceContext service = traced.parts.service;
    if (service.chatModel != null) {
      service.chatModel = (ChatModel) ModelListeners.add(service.chatModel, spanmint);
    }
    if (service.streamingChatModel != null) {
      service.streamingChatModel =
          (StreamingChatModel) ModelListeners.add(service.streamingChatModel, spanmint);
    }
  }
}
