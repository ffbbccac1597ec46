package dev.spanmint.anthropic;

import com.anthropic.core.http.StreamResponse;
import dev.spanmint.internal.clients.ClientStream;
import java.util.stream.Stream;

/** A blocking stream that ends a span. */
final class TracedStream<E> implements StreamResponse<E> {
  private final StreamResponse<E> source;
  private final ClientStream<E> life;

  TracedStream(StreamResponse<E> source, ClientStream<E> life) {
    this.source = source;
    this.life = life;
  }

  @Override
  public Stream<E> stream() {
    return life.pull(source.stream());
  }

  @Override
  public void close() {
    life.close(source::close);
  }
}
