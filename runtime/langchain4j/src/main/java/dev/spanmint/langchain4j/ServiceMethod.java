package dev.spanmint.langchain4j;

import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.memory.ChatMemoryAccess;
import dev.langchain4j.spi.ServiceHelper;
import dev.langchain4j.spi.services.TokenStreamAdapter;
import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.Redact;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What tracing needs to know of a service's method.
 *
 * @param memoryId the index of the parameter that names the conversation, or -1
 */
record ServiceMethod(
    Shape shape, Type returnType, int memoryId, boolean redactsInput, boolean redactsResult) {
  /** When the work is done, in the order in which LangChain4j decides that. */
  enum Shape {
    /** It asks no model. */
    PLAIN,
    FUTURE,
    /** For each subscriber. */
    PUBLISHER,
    TOKEN_STREAM,
    /** A token stream that an adapter starts at once, and turns into another type. */
    ADAPTED_STREAM,
    /** The same as a {@code Flux}, for which an annotation opens a span only on subscription. */
    ANNOTATED_FLUX,
    BLOCKING
  }

  static ServiceMethod of(Method method) {
    List<Parameter> parameters = List.of(method.getParameters());
    int memoryId =
        IntStream.range(0, parameters.size())
            .filter(index -> parameters.get(index).isAnnotationPresent(MemoryId.class))
            .filter(index -> !parameters.get(index).isAnnotationPresent(Redact.class))
            .findFirst()
            .orElse(-1);
    return new ServiceMethod(
        shapeOf(method),
        method.getGenericReturnType(),
        memoryId,
        parameters.stream().anyMatch(parameter -> parameter.isAnnotationPresent(Redact.class)),
        method.isAnnotationPresent(Redact.class));
  }

  /** An id of any other type could print anything, such as the whole of a user's record. */
  static @Nullable String conversation(@Nullable Object memoryId) {
    return memoryId instanceof String || memoryId instanceof Number || memoryId instanceof UUID
        ? memoryId.toString()
        : null;
  }

  private static Shape shapeOf(Method method) {
    Class<?> owner = method.getDeclaringClass();
    Class<?> type = method.getReturnType();
    Type generic = method.getGenericReturnType();
    if (method.isDefault() || owner == Object.class || owner == ChatMemoryAccess.class) {
      return Shape.PLAIN;
    } else if (Release.HAS_ASYNC_SERVICES && AsyncResults.isFuture(type, generic)) {
      return Shape.FUTURE;
    } else if (Release.HAS_ASYNC_SERVICES && AsyncResults.isPublisher(type, generic)) {
      return Shape.PUBLISHER;
    } else if (type == TokenStream.class) {
      return Shape.TOKEN_STREAM;
    } else if (ServiceHelper.loadFactories(TokenStreamAdapter.class).stream()
        .noneMatch(adapter -> adapter.canAdaptTokenStreamTo(generic))) {
      return Shape.BLOCKING;
    }
    boolean isAgent =
        method.isAnnotationPresent(Agent.class) || owner.isAnnotationPresent(Agent.class);
    return isAgent && type.getName().equals("reactor.core.publisher.Flux")
        ? Shape.ANNOTATED_FLUX
        : Shape.ADAPTED_STREAM;
  }
}
