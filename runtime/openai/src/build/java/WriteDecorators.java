import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Run by the build: writes a decorator for each of the client's interfaces on the way to a model
 * call. They only forward, and leave the tracing to {@code Calls}.
 */
public final class WriteDecorators {
  private static final List<String> INTERFACES =
      List.of(
          "client.OpenAIClient",
          "services.blocking.ChatService",
          "services.blocking.chat.ChatCompletionService",
          "services.blocking.ResponseService",
          "services.blocking.EmbeddingService");
  private static final Set<String> MODEL_CALLS = Set.of("create", "createStreaming");

  private final List<Class<?>> decorated = new ArrayList<>();

  private WriteDecorators() throws ClassNotFoundException {
    for (String blocking : INTERFACES) {
      for (String name : List.of(blocking, blocking.replace("blocking", "async") + "Async")) {
        decorated.add(Class.forName("com.openai." + name));
        decorated.add(Class.forName("com.openai." + name + "$WithRawResponse"));
      }
    }
  }

  public static void main(String[] args) throws IOException, ClassNotFoundException {
    Path folder = Files.createDirectories(Path.of(args[0], "dev", "spanmint", "openai"));
    WriteDecorators writer = new WriteDecorators();
    for (Class<?> type : writer.decorated) {
      Path file = folder.resolve(decorator(type) + ".java");
      String source = writer.source(type);
      // An untouched file keeps the build incremental.
      if (!Files.exists(file) || !Files.readString(file).equals(source)) {
        Files.writeString(file, source);
      }
    }
  }

  private String source(Class<?> type) {
    String methods =
        Arrays.stream(type.getMethods())
            .filter(WriteDecorators::isForwarded)
            .sorted(Comparator.comparing(Method::getName).thenComparing(Method::toString))
            .map(this::method)
            .collect(joining());
    return """
        // Written by src/build/java/WriteDecorators.java.
        package dev.spanmint.openai;

        @SuppressWarnings({"deprecation", "NullAway"})
        final class %1$s implements %2$s {
          final %2$s delegate;
          final Calls calls;

          %1$s(%2$s delegate, Calls calls) {
            this.delegate = delegate;
            this.calls = calls;
          }
        %3$s}
        """
        .formatted(decorator(type), name(type), methods);
  }

  /** The overloads of a model call, structured output among them, all lead to its abstract one. */
  private static boolean isForwarded(Method method) {
    return !method.isSynthetic()
        && !Modifier.isStatic(method.getModifiers())
        && !(method.isDefault() && MODEL_CALLS.contains(method.getName()));
  }

  private String method(Method method) {
    if (method.getTypeParameters().length > 0) {
      throw new IllegalStateException("Teach this program about generic methods: " + method);
    }
    Type[] types = method.getGenericParameterTypes();
    String parameters =
        IntStream.range(0, types.length)
            .mapToObj(i -> name(types[i]) + " p" + i)
            .collect(joining(", "));
    return """

          @Override
          public %s %s(%s) {
            %s%s;
          }
        """
        .formatted(
            name(method.getGenericReturnType()),
            method.getName(),
            parameters,
            method.getReturnType() == void.class ? "" : "return ",
            body(method));
  }

  private String body(Method method) {
    String arguments =
        IntStream.range(0, method.getParameterCount())
            .mapToObj(i -> "p" + i)
            .collect(joining(", "));
    String forward = "delegate.%s(%s)".formatted(method.getName(), arguments);
    Class<?> result = method.getReturnType();
    if (method.getName().equals("withOptions")) {
      return "calls.withOptions(delegate::withOptions, p0, %s::new)".formatted(decorator(result));
    } else if (MODEL_CALLS.contains(method.getName())) {
      return "calls.start(p0, %b).%s(() -> %s)"
          .formatted(method.getName().equals("createStreaming"), shape(method), forward);
    }
    return decorated.contains(result)
        ? "new %s(%s, calls)".formatted(decorator(result), forward)
        : forward;
  }

  /** Names the method of {@code Call} for this kind of result. */
  private static String shape(Method call) {
    String result = name(call.getGenericReturnType());
    boolean future = result.contains("CompletableFuture<");
    if (result.contains("HttpResponseFor<")) {
      return future ? "rawFuture" : "raw";
    } else if (result.contains("StreamResponse<")) {
      return result.contains("AsyncStreamResponse<") ? "asyncStream" : "stream";
    }
    return future ? "future" : "value";
  }

  private static String decorator(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return outer == null ? "Traced" + type.getSimpleName() : decorator(outer) + "Raw";
  }

  private static String name(Type type) {
    return type.getTypeName().replace('$', '.');
  }
}
