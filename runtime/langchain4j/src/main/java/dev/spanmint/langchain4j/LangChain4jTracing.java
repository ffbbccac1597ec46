package dev.spanmint.langchain4j;

import static java.util.Objects.requireNonNull;

import dev.langchain4j.agentic.observability.AgentListener;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import dev.spanmint.SpanFunction;
import dev.spanmint.Spanmint;
import dev.spanmint.TypedSpan;
import dev.spanmint.TypedSpanBuilder;
import dev.spanmint.spi.Scopes;
import io.opentelemetry.context.Scope;

/**
 * Traces LangChain4j.
 *
 * <pre>{@code
 * ChatModel model = AnthropicChatModel.builder()
 *     .listeners(LangChain4jTracing.listener(spanmint))
 *     ...
 * Assistant assistant = LangChain4jTracing.traced(spanmint, AiServices.builder(Assistant.class))
 *     .chatModel(model)
 *     .build();
 * }</pre>
 */
public final class LangChain4jTracing {
  private LangChain4jTracing() {}

  /** Returns a listener for chat, streaming chat and embedding models. One serves them all. */
  public static SpanmintModelListener listener(Spanmint spanmint) {
    return new SpanmintModelListener(
        requireNonNull(spanmint, "spanmint"), null, /* tracesServices= */ false);
  }

  /**
   * Returns a listener for models that one provider serves through another's protocol, such as an
   * {@code OpenAiChatModel} that calls {@code deepseek}. Prices go by the provider.
   */
  public static SpanmintModelListener listener(Spanmint spanmint, String provider) {
    return new SpanmintModelListener(
        requireNonNull(spanmint, "spanmint"),
        requireNonNull(provider, "provider"),
        /* tracesServices= */ false);
  }

  /**
   * Sets a builder to trace its service's calls, tools, retrieval and guardrails, and returns it.
   * Its other settings may come before or after this. Models need their {@link #listener}.
   */
  public static <T> AiServices<T> traced(Spanmint spanmint, AiServices<T> builder) {
    requireNonNull(spanmint, "spanmint");
    if (ServiceBuilders.areInUse() && builder instanceof ServiceBuilder<T> ours) {
      ours.traceWith(spanmint);
    } else {
      ServiceBuilders.warnOf(requireNonNull(builder, "builder"));
    }
    return builder;
  }

  /**
   * Returns a listener for the outermost agent of a {@code langchain4j-agentic} system. It traces
   * all agents below that too, each as {@link #traced} does. Models need their {@link #listener}.
   */
  public static AgentListener agentListener(Spanmint spanmint) {
    return AgentSpans.of(requireNonNull(spanmint, "spanmint"));
  }

  /** Runs the work inside a span that lasts until its stream completes, fails or is cancelled. */
  public static <S extends TypedSpan<S>, X extends Throwable> TokenStream tokenStream(
      TypedSpanBuilder<S, ?> builder, SpanFunction<? super S, TokenStream, X> work) throws X {
    S span = builder.start();
    TokenStream stream;
    try (Scope current = span.hasEnded() ? Scope.noop() : Scopes.enter(span.context())) {
      stream = work.apply(span);
    } catch (Throwable failure) {
      span.fail(failure);
      throw failure;
    }
    return TracedTokenStream.of(span, stream);
  }
}
