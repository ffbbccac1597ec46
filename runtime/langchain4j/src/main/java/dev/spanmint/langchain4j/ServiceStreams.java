package dev.spanmint.langchain4j;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServiceTokenStream;
import dev.langchain4j.service.TokenStream;
import dev.spanmint.spi.Scopes;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reaches into an AI service's token stream. Its public methods take one handler for each event,
 * and do not tell which it has, so only its fields let us follow it without changing it.
 */
final class ServiceStreams {
  private static final int MAX_DECORATORS = 8;

  private ServiceStreams() {}

  /** Sends the stream's rounds through an {@link ObservedModel}, and tells whether it could. */
  static boolean observe(TokenStream returned, StreamRun run) {
    AiServiceTokenStream stream = behindDecorators(returned);
    if (stream == null
        || !(PrivateFields.get(stream, "context") instanceof AiServiceContext service)
        || PrivateFields.named(stream, "completeResponseHandler").isEmpty()
        || PrivateFields.named(stream, "errorHandler").isEmpty()
        // With this, the service goes on with a response after the model's call has returned.
        || PrivateFields.get(stream, "completeResponseProcessingExecutor") != null) {
      return false;
    }
    service.streamingChatModel = ObservedModel.of(service.streamingChatModel);
    // A decorator's handlers need not be the end: it may retry, for one.
    if (stream.equals(returned)) {
      PrivateFields.<Consumer<ChatResponse>>wrap(
          stream, "completeResponseHandler", run::completing);
      PrivateFields.<Consumer<Throwable>>wrap(stream, "errorHandler", run::failing);
    }
    PrivateFields.<Executor>wrap(
        stream,
        "toolExecutor",
        executor -> tool -> executor.execute(Scopes.wrap(run.working, tool)));
    return true;
  }

  /** Follows the program's own decorators, for as long as each holds exactly one stream. */
  private static @Nullable AiServiceTokenStream behindDecorators(TokenStream returned) {
    Object stream = returned;
    for (int depth = 0; depth <= MAX_DECORATORS; depth++) {
      if (stream.getClass() == AiServiceTokenStream.class) {
        return (AiServiceTokenStream) stream;
      } else if (Forwarding.decoratorOf(stream) instanceof TracedTokenStream) {
        return null;
      }
      List<Object> held =
          streamsIn(
              Proxy.isProxyClass(stream.getClass()) ? Proxy.getInvocationHandler(stream) : stream);
      if (held.size() != 1) {
        return null;
      }
      stream = held.get(0);
    }
    return null;
  }

  private static List<Object> streamsIn(Object decorator) {
    return PrivateFields.of(decorator)
        .filter(field -> TokenStream.class.isAssignableFrom(field.getType()))
        .<Object>flatMap(field -> Stream.ofNullable(PrivateFields.get(decorator, field)))
        .toList();
  }
}
