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

  /**
   * Returns a listener for chat, streaming chat and embedding models. One serves them all.
   *
   * <p>The listener needs LangChain4j 1.11 or later. Outside a traced service, a cancelled stream
   * ends as abandoned, and a stream has a time to first chunk only in the modules {@code open-ai},
   * {@code anthropic}, {@code bedrock} and {@code google-ai-gemini}. Other modules' streams have
   * one in a traced {@link TokenStream}.
   */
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
   *
   * <p>An agent span of yours directly around a call of the service becomes that call's span. If a
   * service's method has {@code @Agent} and returns a {@code Flux}, it does its work at the first
   * subscription, and reports any failure there.
   *
   * <p>On a release of LangChain4j that Spanmint cannot trace, calls run untraced, and that is
   * logged once.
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
   *
   * <p>A workflow, such as a sequence or a loop, is an {@code invoke_workflow} span. One that is
   * suspended ends as cancelled.
   */
  public static AgentListener agentListener(Spanmint spanmint) {
    return AgentSpans.of(requireNonNull(spanmint, "spanmint"));
  }

  /**
   * Runs the work inside a span that lasts until its stream completes, fails or is cancelled.
   *
   * <p>A stream of your own class is followed through its caller's handlers and the {@link
   * #listener}. If it holds a service's stream in a field, that one is followed.
   */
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
