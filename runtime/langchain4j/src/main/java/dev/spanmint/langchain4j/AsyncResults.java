package dev.spanmint.langchain4j;

import dev.langchain4j.spi.ServiceHelper;
import dev.langchain4j.spi.services.CompletableFutureAdapter;
import dev.langchain4j.spi.services.PublisherAdapter;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.function.UnaryOperator;

/** Reaches the JDK's future or publisher behind what one of LangChain4j's adapters made of it. */
final class AsyncResults {
  private static final Collection<CompletableFutureAdapter> FUTURES =
      ServiceHelper.loadFactories(CompletableFutureAdapter.class);
  private static final Collection<PublisherAdapter> PUBLISHERS =
      ServiceHelper.loadFactories(PublisherAdapter.class);

  private AsyncResults() {}

  static boolean isFuture(Class<?> raw, Type type) {
    return raw == CompletableFuture.class
        || raw == CompletionStage.class
        || FUTURES.stream().anyMatch(adapter -> adapter.canAdapt(type));
  }

  static boolean isPublisher(Class<?> raw, Type type) {
    return raw == Flow.Publisher.class
        || PUBLISHERS.stream().anyMatch(adapter -> adapter.canAdapt(type));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It is the service's result.
  static Object mapFuture(Type type, Object result, UnaryOperator<CompletableFuture<?>> change) {
    for (CompletableFutureAdapter adapter : FUTURES) {
      if (adapter.canAdapt(type)) {
        return adapter.fromCompletableFuture(
            type, change.apply(adapter.toCompletableFuture(result)));
      }
    }
    return change.apply((CompletableFuture<?>) result);
  }

  static Object mapPublisher(Type type, Object result, UnaryOperator<Flow.Publisher<?>> change) {
    Flow.Publisher<?> changed =
        change.apply(result instanceof Flow.Publisher<?> flow ? flow : Reactive.toFlow(result));
    for (PublisherAdapter adapter : PUBLISHERS) {
      if (adapter.canAdapt(type)) {
        return adapter.fromPublisher(type, changed);
      }
    }
    return changed;
  }
}
