package dev.spanmint.langchain4j;

import dev.langchain4j.model.chat.listener.ChatModelRequestContext;
import dev.langchain4j.model.chat.response.ChatResponse;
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

  private final TypedSpan<?> stream;
  private volatile @Nullable ChatSpan call;
  private volatile @Nullable StreamedRound enclosing;
  private volatile boolean endsWithAnswer;

  /** As text, since {@link ToolLoops} keeps this object for as long as the id itself lives. */
  private volatile @Nullable String invocation;

  StreamedRound(TypedSpan<?> stream) {
    this.stream = stream;
    context = stream.context().with(KEY, this);
  }

  /**
   * Takes a call that is starting, if it is directly below a stream's span.
   *
   * @return the stream's round if the call is one of its loop, rather than a tool's own
   */
  static @Nullable StreamedRound announce(
      Context parent, ChatSpan call, ChatModelRequestContext request) {
    StreamedRound round = parent.get(KEY);
    if (round != null && Span.fromContext(parent).equals(Span.fromContext(round.context))) {
      round.call = call;
      return round.isOfLoop(request) ? round : null;
    }
    return null;
  }

  private boolean isOfLoop(ChatModelRequestContext request) {
    String id = String.valueOf(request.invocationId());
    if (invocation == null) {
      invocation = id;
      return request.invocationId() != null;
    }
    return id.equals(invocation) && ToolLoops.answersTool(request);
  }

  /** For a stream with no completion handler, whose end only the listener hears. */
  void endWithAnswer() {
    endsWithAnswer = true;
  }

  /** For a stream with no completion handler that wraps another traced one. */
  void endAfter(StreamedRound inner) {
    inner.enclosing = this;
  }

  void responded(ChatResponse response) {
    if (endsWithAnswer && !response.aiMessage().hasToolExecutionRequests()) {
      endStream(response);
    }
  }

  void endStream(@Nullable ChatResponse response) {
    stream.endWith(response == null ? null : response.aiMessage().text());
    StreamedRound outer = enclosing;
    if (outer != null) {
      outer.endStream(response);
    }
  }

  void tell(Consumer<ChatSpan> news) {
    ChatSpan latest = call;
    if (latest != null) {
      news.accept(latest);
    }
  }
}
