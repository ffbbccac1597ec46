package dev.spanmint.langchain4j;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.PartialToolCallContext;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.tool.BeforeToolExecution;
import dev.langchain4j.service.tool.ToolExecution;
import dev.spanmint.TypedSpan;
import io.opentelemetry.context.Context;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the caller of a traced method gets. Each call makes the same call of the method's stream,
 * and no other. The caller's handlers run in the context of whoever started the stream.
 */
final class TracedTokenStream implements TokenStream {
  private final StreamRun run;
  private final TokenStream stream;

  private TracedTokenStream(StreamRun run, TokenStream stream) {
    this.run = run;
    this.stream = stream;
  }

  /** Takes over the span. Null passes through. */
  static TokenStream of(TypedSpan<?> span, TokenStream stream) {
    return of(span, span.context(), stream);
  }

  /** The same, with the context in which the stream works. */
  static TokenStream of(TypedSpan<?> span, Context context, TokenStream stream) {
    if (stream == null || span.hasEnded() || !Release.isTraceable()) {
      span.end();
      return stream;
    }
    return of(new StreamRun(span, context), stream);
  }

  private static TokenStream of(StreamRun run, TokenStream stream) {
    return Faults.quietly(
        () ->
            Forwarding.withAllInterfaces(
                TokenStream.class, new TracedTokenStream(run, stream), stream),
        stream);
  }

  /** Has a result that is a traced stream end a span above its own too, and tells whether it is. */
  static boolean endsAlso(@Nullable Object result, TypedSpan<?> above) {
    if (result != null && Forwarding.decoratorOf(result) instanceof TracedTokenStream traced) {
      traced.run.endAlso(above);
      return true;
    }
    return false;
  }

  @Override
  public void start() {
    run.start(Faults.quietly(() -> ServiceStreams.observe(stream, run), false), stream::start);
  }

  @Override
  public TokenStream onPartialResponse(Consumer<String> handler) {
    run.callerHandlesText = handler != null;
    return then(stream.onPartialResponse(ofChunks(handler)));
  }

  @Override
  public TokenStream onPartialResponseWithContext(
      BiConsumer<PartialResponse, PartialResponseContext> handler) {
    run.callerHandlesText = handler != null;
    return then(stream.onPartialResponseWithContext(ofChunks(handler, run::cancelling)));
  }

  @Override
  public TokenStream onPartialThinking(Consumer<PartialThinking> handler) {
    return then(stream.onPartialThinking(ofChunks(handler)));
  }

  @Override
  public TokenStream onPartialThinkingWithContext(
      BiConsumer<PartialThinking, PartialThinkingContext> handler) {
    return then(stream.onPartialThinkingWithContext(ofChunks(handler, run::cancelling)));
  }

  @Override
  public TokenStream onPartialToolCall(Consumer<PartialToolCall> handler) {
    return then(stream.onPartialToolCall(ofChunks(handler)));
  }

  @Override
  public TokenStream onPartialToolCallWithContext(
      BiConsumer<PartialToolCall, PartialToolCallContext> handler) {
    return then(stream.onPartialToolCallWithContext(ofChunks(handler, run::cancelling)));
  }

  @Override
  public TokenStream onRetrieved(Consumer<List<Content>> handler) {
    return then(stream.onRetrieved(ofEvents(handler)));
  }

  @Override
  public TokenStream onUnmappedRawEvent(Consumer<Object> handler) {
    return then(stream.onUnmappedRawEvent(ofEvents(handler)));
  }

  @Override
  public TokenStream onIntermediateResponse(Consumer<ChatResponse> handler) {
    return then(stream.onIntermediateResponse(ofEvents(handler)));
  }

  @Override
  public TokenStream beforeToolExecution(Consumer<BeforeToolExecution> handler) {
    return then(stream.beforeToolExecution(ofEvents(handler)));
  }

  @Override
  public TokenStream onToolExecuted(Consumer<ToolExecution> handler) {
    return then(stream.onToolExecuted(ofEvents(handler)));
  }

  @Override
  public TokenStream onCompleteResponse(Consumer<ChatResponse> handler) {
    return then(
        stream.onCompleteResponse(handler == null ? null : run.completing(asCaller(handler))));
  }

  @Override
  public TokenStream onError(Consumer<Throwable> handler) {
    return then(stream.onError(handler == null ? null : run.failing(asCaller(handler))));
  }

  @Override
  public TokenStream ignoreErrors() {
    return then(stream.ignoreErrors());
  }

  @Override
  public String toString() {
    return stream.toString();
  }

  /** A stream of the program's own may return another from each call. */
  @SuppressWarnings("ReferenceEquality")
  private TokenStream then(TokenStream next) {
    if (next == null) {
      return next;
    }
    return next == stream ? this : of(run, next);
  }

  /** Null stays null, which LangChain4j takes as no handler. */
  private <T> @Nullable Consumer<T> ofEvents(@Nullable Consumer<T> handler) {
    return handler == null ? null : asCaller(handler);
  }

  private <T> @Nullable Consumer<T> ofChunks(@Nullable Consumer<T> handler) {
    return handler == null ? null : chunk -> run.deliverChunk(() -> handler.accept(chunk));
  }

  private <T, C> @Nullable BiConsumer<T, C> ofChunks(
      @Nullable BiConsumer<T, C> handler, UnaryOperator<C> cancelling) {
    return handler == null
        ? null
        : (chunk, context) ->
            run.deliverChunk(
                () ->
                    handler.accept(chunk, run.isObserved() ? context : cancelling.apply(context)));
  }

  private <T> Consumer<T> asCaller(Consumer<T> handler) {
    return event -> run.deliver(() -> handler.accept(event));
  }
}
