package dev.spanmint.langchain4j;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.PartialToolCallContext;
import dev.langchain4j.model.chat.response.StreamingHandle;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.tool.BeforeToolExecution;
import dev.langchain4j.service.tool.ToolExecution;
import dev.spanmint.ChatSpan;
import dev.spanmint.StreamLifetime;
import dev.spanmint.TypedSpan;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/**
 * A token stream that ends a span. A stream takes one handler for each event, so the span hears
 * through the caller's, and through idle ones where the caller gave none. Completion gets no idle
 * handler, since that would make LangChain4j run output guardrails. Handlers run in the context of
 * whoever started the stream.
 */
final class TracedTokenStream implements TokenStream {
  private enum Event {
    TEXT((stream, idle) -> stream.onPartialResponse(idle::accept)),
    THINKING((stream, idle) -> stream.onPartialThinking(idle::accept)),
    TOOL_CALL((stream, idle) -> stream.onPartialToolCall(idle::accept)),
    ROUND((stream, idle) -> stream.onIntermediateResponse(idle::accept)),
    BEFORE_TOOL((stream, idle) -> stream.beforeToolExecution(idle::accept)),
    AFTER_TOOL((stream, idle) -> stream.onToolExecuted(idle::accept));

    @SuppressWarnings("ImmutableEnumChecker") // None captures anything.
    final BiConsumer<TokenStream, Consumer<Object>> subscribe;

    Event(BiConsumer<TokenStream, Consumer<Object>> subscribe) {
      this.subscribe = subscribe;
    }
  }

  private final TokenStream stream;
  private final StreamLifetime lifetime;
  private final StreamedRound round;
  private final SequentialTools tools;
  private final Set<Event> unheard = EnumSet.allOf(Event.class);
  private volatile Context callers = Context.root();
  private boolean hearsCompletion;

  private TracedTokenStream(TypedSpan<?> span, TokenStream stream) {
    this.stream = stream;
    lifetime = StreamLifetime.of(span);
    round = new StreamedRound(span);
    tools = new SequentialTools(round.context);
  }

  static TokenStream of(TypedSpan<?> span, TokenStream stream) {
    if (stream == null) {
      span.end();
      return stream;
    }
    return new TracedTokenStream(span, stream);
  }

  @Override
  public void start() {
    callers = Context.current();
    for (Event event : EnumSet.copyOf(unheard)) {
      try {
        event.subscribe.accept(this, value -> {});
      } catch (UnsupportedOperationException expected) {
        // A stream that is not an AI service's may lack the optional events.
      }
    }
    if (!hearsCompletion) {
      if (stream instanceof TracedTokenStream inner) {
        round.endAfter(inner.round);
      } else {
        round.endWithAnswer();
      }
    }
    try (Scope current = round.context.makeCurrent()) {
      lifetime.touch();
      stream.start();
    } catch (Throwable failure) {
      fail(failure);
      throw failure;
    }
  }

  @Override
  public TokenStream onPartialResponse(Consumer<String> handler) {
    stream.onPartialResponse(text -> chunk(handler, text));
    return hears(Event.TEXT);
  }

  @Override
  public TokenStream onPartialResponseWithContext(
      BiConsumer<PartialResponse, PartialResponseContext> handler) {
    stream.onPartialResponseWithContext(
        (text, context) ->
            chunk(handler, text, new PartialResponseContext(watch(context.streamingHandle()))));
    return hears(Event.TEXT);
  }

  @Override
  public TokenStream onPartialThinking(Consumer<PartialThinking> handler) {
    stream.onPartialThinking(thought -> chunk(handler, thought));
    return hears(Event.THINKING);
  }

  @Override
  public TokenStream onPartialThinkingWithContext(
      BiConsumer<PartialThinking, PartialThinkingContext> handler) {
    stream.onPartialThinkingWithContext(
        (thought, context) ->
            chunk(handler, thought, new PartialThinkingContext(watch(context.streamingHandle()))));
    return hears(Event.THINKING);
  }

  @Override
  public TokenStream onPartialToolCall(Consumer<PartialToolCall> handler) {
    stream.onPartialToolCall(call -> chunk(handler, call));
    return hears(Event.TOOL_CALL);
  }

  @Override
  public TokenStream onPartialToolCallWithContext(
      BiConsumer<PartialToolCall, PartialToolCallContext> handler) {
    stream.onPartialToolCallWithContext(
        (call, context) ->
            chunk(handler, call, new PartialToolCallContext(watch(context.streamingHandle()))));
    return hears(Event.TOOL_CALL);
  }

  @Override
  public TokenStream onRetrieved(Consumer<List<Content>> handler) {
    stream.onRetrieved(contents -> deliver(handler, contents));
    return this;
  }

  @Override
  public TokenStream onUnmappedRawEvent(Consumer<Object> handler) {
    stream.onUnmappedRawEvent(event -> deliver(handler, event));
    return this;
  }

  @Override
  public TokenStream onIntermediateResponse(Consumer<ChatResponse> handler) {
    stream.onIntermediateResponse(
        response -> {
          tools.responseRead();
          deliver(handler, response);
        });
    return hears(Event.ROUND);
  }

  @Override
  public TokenStream beforeToolExecution(Consumer<BeforeToolExecution> handler) {
    stream.beforeToolExecution(
        tool -> {
          deliver(handler, tool);
          tools.enter();
        });
    return hears(Event.BEFORE_TOOL);
  }

  @Override
  public TokenStream onToolExecuted(Consumer<ToolExecution> handler) {
    stream.onToolExecuted(
        tool -> {
          tools.leave();
          deliver(handler, tool);
        });
    return hears(Event.AFTER_TOOL);
  }

  @Override
  public TokenStream onCompleteResponse(Consumer<ChatResponse> handler) {
    hearsCompletion = handler != null;
    if (handler == null) {
      stream.onCompleteResponse(null);
      return this;
    }
    stream.onCompleteResponse(
        response -> {
          round.endStream(response);
          lifetime.complete();
          deliver(handler, response);
        });
    return this;
  }

  @Override
  public TokenStream onError(Consumer<Throwable> handler) {
    stream.onError(
        failure -> {
          tools.leave();
          fail(failure);
          deliver(handler, failure);
        });
    return this;
  }

  /** Logs the failure as LangChain4j does when it has no handler. */
  @Override
  public TokenStream ignoreErrors() {
    return onError(
        failure -> LoggerFactory.getLogger(TokenStream.class).warn("Ignored error", failure));
  }

  private TokenStream hears(Event event) {
    unheard.remove(event);
    return this;
  }

  /** A model that rejects a request before sending it tells no listener. */
  private void fail(Throwable failure) {
    round.tell(call -> call.fail(failure));
    lifetime.fail(failure);
  }

  private <T, C> void chunk(BiConsumer<T, C> handler, T chunk, C context) {
    chunk(handler == null ? value -> {} : value -> handler.accept(value, context), chunk);
  }

  private <T> void chunk(Consumer<T> handler, T chunk) {
    round.tell(ChatSpan::chunk);
    deliver(handler, chunk);
  }

  /** LangChain4j takes a null handler as none. */
  private <T> void deliver(Consumer<T> handler, T event) {
    lifetime.touch();
    if (handler != null) {
      try (Scope current = callers.makeCurrent()) {
        handler.accept(event);
      }
    }
  }

  private StreamingHandle watch(StreamingHandle handle) {
    return new StreamingHandle() {
      @Override
      public void cancel() {
        handle.cancel();
        round.tell(ChatSpan::cancel);
        lifetime.cancel();
      }

      @Override
      public boolean isCancelled() {
        return handle.isCancelled();
      }
    };
  }
}
