package dev.spanmint.langchain4j;

import dev.langchain4j.service.TokenStream;
import io.opentelemetry.context.Context;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Reports the context that a stream's thread is left with, once its last handler has returned. */
final class ThreadSpy {
  private ThreadSpy() {}

  @SuppressWarnings("unchecked")
  static TokenStream on(TokenStream stream, CompletableFuture<Context> left) {
    return (TokenStream)
        Proxy.newProxyInstance(
            TokenStream.class.getClassLoader(),
            new Class<?>[] {TokenStream.class},
            (proxy, method, arguments) -> {
              if (Set.of("onError", "onCompleteResponse").contains(method.getName())) {
                Consumer<Object> handler = (Consumer<Object>) arguments[0];
                arguments[0] = handler.andThen(event -> left.complete(Context.current()));
              }
              return method.invoke(stream, arguments);
            });
  }
}
