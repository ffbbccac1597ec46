package dev.spanmint.langchain4j;

import dev.spanmint.ChatSpan;
import dev.spanmint.TypedSpan;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The model call that a traced token stream is reading. A listener hears of neither chunks nor
 * cancellation, so the stream passes them on through this.
 */
final class StreamedRound {
  private static final ContextKey<StreamedRound> KEY = ContextKey.named("spanmint-token-stream");

  /** The context in which the stream's model calls and tools run. */
  final Context context;

  private volatile @Nullable ChatSpan call;

  StreamedRound(TypedSpan<?> stream) {
    context = stream.context().with(KEY, this);
  }

  /** Takes a call that is starting, if it is directly below a stream's span. */
  static void announce(Context parent, ChatSpan call) {
    StreamedRound round = parent.get(KEY);
    if (round != null && Span.fromContext(parent).equals(Span.fromContext(round.context))) {
      round.call = call;
    }
  }

  void tell(Consumer<ChatSpan> news) {
    ChatSpan latest = call;
    if (latest != null) {
      news.accept(latest);
    }
  }
}
