package dev.spanmint.openai;

import com.openai.core.http.AsyncStreamResponse;
import dev.spanmint.internal.clients.ClientStream;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;

/** An asynchronous stream that ends a span. */
final class TracedAsyncStream<E> implements AsyncStreamResponse<E> {
  private final AsyncStreamResponse<E> source;
  private final ClientStream<E> life;
  private final CompletionStage<?> heard;

  TracedAsyncStream(AsyncStreamResponse<E> source, ClientStream<E> life) {
    this.source = source;
    this.life = life;
    heard =
        life.follow(
            source instanceof TracedAsyncStream<E> inner ? inner.heard : source.onCompleteFuture());
  }

  @Override
  public AsyncStreamResponse<E> subscribe(Handler<? super E> handler) {
    source.subscribe(traced(handler));
    return this;
  }

  @Override
  public AsyncStreamResponse<E> subscribe(Handler<? super E> handler, Executor executor) {
    source.subscribe(traced(handler), executor);
    return this;
  }

  @Override
  public CompletableFuture<Void> onCompleteFuture() {
    return source.onCompleteFuture();
  }

  @Override
  public void close() {
    life.close(source::close);
  }

  private Handler<E> traced(Handler<? super E> handler) {
    return new Handler<>() {
      @Override
      public void onNext(E element) {
        life.push(element, handler::onNext);
      }

      @Override
      public void onComplete(Optional<Throwable> failure) {
        life.pushEnd(failure);
        handler.onComplete(failure);
      }
    };
  }
}
