package dev.spanmint.springboot.ai;

import dev.spanmint.Spanmint;
import dev.spanmint.spi.Adapter;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Puts traced clients in place of those that Spring AI's models hold. Spring AI drops much of what
 * a price depends on, so the figures have to come from below it. Its own hooks reach only some of
 * the models that it configures itself, which is why this sets their private fields.
 */
final class ModelClients implements BeanPostProcessor, SmartInitializingSingleton {
  private static final List<String> ON_THE_WAY =
      List.of("org.springframework.ai.", "com.google.genai.", "com.azure.");

  /** A {@code WebClient} with no registry would hide the call's observation from its filters. */
  private static final List<String> OBSERVERS =
      List.of(
          "org.springframework.ai.",
          "org.springframework.web.reactive.function.client.DefaultWebClient");

  /** Also the start of the names of its builder and its requests. */
  private static final String CHAT_CLIENT = "org.springframework.ai.chat.client.ChatClient";

  private static final ClassValue<Boolean> HOLDS_CHAT_CLIENT =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return FieldSearch.fieldsOf(type).stream()
                  .anyMatch(field -> isChatClient(field.getType()))
              || (type.getSuperclass() != null && get(type.getSuperclass()));
        }
      };

  private final Supplier<Spanmint> spanmint;
  private final Supplier<OwnRegistry> registry;
  private final Set<Object> done = Collections.newSetFromMap(new WeakHashMap<>());

  /** Asking for the Spanmint bean while a model is being made could close a cycle of beans. */
  private final Queue<Object> waiting = new ConcurrentLinkedQueue<>();

  private volatile boolean started;

  ModelClients(Supplier<Spanmint> spanmint, Supplier<OwnRegistry> registry) {
    this.spanmint = spanmint;
    this.registry = registry;
  }

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (isRoot(bean) || HOLDS_CHAT_CLIENT.get(bean.getClass())) {
      waiting.add(bean);
      if (started) {
        traceBeans();
      }
    }
    return bean;
  }

  @Override
  public void afterSingletonsInstantiated() {
    started = true;
    traceBeans();
  }

  /** Traces the beans that were made so far. One may be called before start-up is over. */
  void traceBeans() {
    for (Object bean = waiting.poll(); bean != null; bean = waiting.poll()) {
      if (isRoot(bean)) {
        trace(bean);
      } else {
        traceWithin(bean);
      }
    }
  }

  /** Traces the models, chat clients and tool calling managers that an object holds. */
  void traceWithin(Object holder) {
    for (Class<?> type = holder.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : FieldSearch.fieldsOf(type)) {
        Object value = FieldSearch.read(field, holder);
        if (value != null && isRoot(value)) {
          trace(value);
        }
      }
    }
  }

  private static boolean isRoot(Object value) {
    return value instanceof ChatModel
        || value instanceof EmbeddingModel
        || value instanceof ToolCallingManager
        || Stream.of(value.getClass().getInterfaces()).anyMatch(ModelClients::isChatClient);
  }

  private static boolean isChatClient(Class<?> type) {
    return type.isInterface() && type.getName().startsWith(CHAT_CLIENT);
  }

  private void trace(Object root) {
    Spanmint instance = spanmint.get();
    OwnRegistry own = registry.get();
    synchronized (done) {
      if (!instance.isNoop() && done.add(root)) {
        Adapter.of(instance)
            .quietly(
                "Tracing the client of a " + root.getClass().getSimpleName(),
                () -> {
                  FieldSearch.replace(
                      root, ON_THE_WAY, (field, client) -> traced(instance, field, client));
                  FieldSearch.replace(
                      root,
                      OBSERVERS,
                      (field, value) -> OwnRegistry.standsInFor(value) ? own : null);
                });
      }
    }
  }

  /** Goes by name, since each client is optional. Returns null for anything else. */
  private static @Nullable Object traced(Spanmint spanmint, Field field, Object client) {
    String owner = field.getDeclaringClass().getName();
    if (owner.contains(".ollama.")) {
      return null; // No reader knows Ollama's format, and Spring AI keeps all of its counts.
    }
    return switch (field.getType().getName()) {
      case "com.openai.client.OpenAIClient" -> SdkClients.OpenAi.blocking(spanmint, client);
      case "com.openai.client.OpenAIClientAsync" -> SdkClients.OpenAi.async(spanmint, client);
      case "com.anthropic.client.AnthropicClient" ->
          SdkClients.Anthropic.blocking(spanmint, client);
      case "com.anthropic.client.AnthropicClientAsync" ->
          SdkClients.Anthropic.async(spanmint, client);
      case "software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient" ->
          SdkClients.Bedrock.blocking(spanmint, client);
      case "software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeAsyncClient" ->
          SdkClients.Bedrock.async(spanmint, client);
      case "okhttp3.OkHttpClient" ->
          owner.startsWith("com.google.genai.") ? GeminiClients.traced(spanmint, client) : null;
      case "com.azure.core.http.HttpClient" -> AzureTap.around(spanmint, client);
      case "org.springframework.web.client.RestClient" -> RestClientTap.on(spanmint, client);
      case "org.springframework.web.reactive.function.client.WebClient" ->
          WebClientTap.on(spanmint, client);
      case "org.springframework.ai.tool.execution.ToolExecutionExceptionProcessor" ->
          ToolObservation.Failures.around(client);
      default -> null;
    };
  }
}
