package dev.spanmint.openai;

import com.openai.core.http.AsyncStreamResponse;
import com.openai.core.http.HttpResponseFor;
import com.openai.core.http.StreamResponse;
import dev.spanmint.StreamLifetime;
import dev.spanmint.TypedSpan;
import dev.spanmint.internal.clients.ClientStream;
import dev.spanmint.internal.clients.Reply;
import dev.spanmint.internal.clients.ReplyReader;
import dev.spanmint.internal.clients.Tree;
import io.opentelemetry.context.Scope;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** One model call, with a method for each kind of result that ends the span when that is done. */
final class Call {
  private final ReplyReader reader;
  private final StreamLifetime lifetime;
  private final Function<Object, Tree> translation;
  private final boolean streamed;

  Call(TypedSpan<?> span, Reply reply, boolean streamed, Function<Object, Tree> translation) {
    this.reader = new ReplyReader(reply, streamed);
    this.lifetime = StreamLifetime.of(span, reader::record);
    this.translation = translation;
    this.streamed = streamed;
  }

  Call reading(Runnable request) {
    lifetime.quietly(request);
    return this;
  }

  <T> T value(Supplier<T> call) {
    return finished(inside(call));
  }

  <T> CompletableFuture<T> future(Supplier<CompletableFuture<T>> call) {
    return then(inside(call), this::finished);
  }

  <E> StreamResponse<E> stream(Supplier<StreamResponse<E>> call) {
    return new TracedStream<>(inside(call), ClientStream.ofCall(lifetime, this::observe));
  }

  <E> AsyncStreamResponse<E> asyncStream(Supplier<AsyncStreamResponse<E>> call) {
    return new TracedAsyncStream<>(inside(call), ClientStream.ofCall(lifetime, this::observe));
  }

  <T> HttpResponseFor<T> raw(Supplier<HttpResponseFor<T>> call) {
    return new TracedResponse<>(inside(call), this);
  }

  <T> CompletableFuture<HttpResponseFor<T>> rawFuture(
      Supplier<CompletableFuture<HttpResponseFor<T>>> call) {
    return then(inside(call), response -> raw(() -> response));
  }

  /** Takes what a raw response parses to, which is a stream if the call is streamed. */
  @SuppressWarnings("unchecked")
  <T> T parse(Supplier<T> parser) {
    return streamed ? (T) stream(() -> (StreamResponse<Object>) parser.get()) : value(parser);
  }

  /** Takes the body of a raw response that the application reads itself. */
  InputStream watch(InputStream body) {
    return reader.watch(body, lifetime);
  }

  /** Ends the span of a raw response, unless parsing it did. */
  void closed() {
    if (!streamed || reader.isComplete()) {
      lifetime.complete();
    } else {
      lifetime.cancel();
    }
  }

  private <T> T inside(Supplier<T> work) {
    try (Scope current = lifetime.producing()) {
      return work.get();
    } catch (Throwable failure) {
      lifetime.fail(failure);
      throw failure;
    } finally {
      lifetime.touch();
    }
  }

  private <T> T finished(T reply) {
    observe(reply);
    lifetime.complete();
    return reply;
  }

  private void observe(Object parsed) {
    lifetime.touch();
    lifetime.quietly(() -> reader.take(() -> translation.apply(parsed)));
  }

  /** Returns a later stage, so that the span has ended before the caller's own stages run. */
  @SuppressWarnings("FutureReturnValueIgnored") // The last callback cannot fail.
  private <T> CompletableFuture<T> then(CompletableFuture<T> source, UnaryOperator<T> onReply) {
    CompletableFuture<T> result =
        source
            .whenComplete(
                (reply, failure) -> {
                  if (failure != null) {
                    lifetime.fail(failure);
                  }
                })
            .thenApply(onReply);
    // The caller can also complete it: by cancelling, or by a time-out.
    result.whenComplete(
        (reply, failure) -> {
          if (failure != null) {
            lifetime.fail(failure);
          }
          if (result.isCancelled()) {
            source.cancel(true);
          }
        });
    return result;
  }
}
