package dev.spanmint.langchain4j;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.listener.ChatModelErrorContext;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.listener.ChatModelRequestContext;
import dev.langchain4j.model.chat.listener.ChatModelResponseContext;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.embedding.listener.EmbeddingModelErrorContext;
import dev.langchain4j.model.embedding.listener.EmbeddingModelListener;
import dev.langchain4j.model.embedding.listener.EmbeddingModelRequestContext;
import dev.langchain4j.model.embedding.listener.EmbeddingModelResponseContext;
import dev.langchain4j.model.embedding.response.EmbeddingResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.spanmint.ChatSpan;
import dev.spanmint.EmbeddingsSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.StreamLifetime;
import dev.spanmint.TypedSpan;
import dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues;
import io.opentelemetry.context.Context;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Records each call of a model as a {@code chat} or {@code embeddings} span, with its usage and
 * cost. It makes no span current, since a stream ends on another thread than it starts on.
 */
public final class SpanmintModelListener implements ChatModelListener, EmbeddingModelListener {
  /**
   * Kept in the attributes that LangChain4j holds for a call. It tells no listener of a cancelled
   * call, which therefore ends when the attributes are collected.
   */
  private record Call(
      TypedSpan<?> span, StreamLifetime lifetime, Context parent, @Nullable StreamedRound round) {
    Call(TypedSpan<?> span, Context parent, @Nullable StreamedRound round) {
      this(span, StreamLifetime.of(span), parent, round);
    }

    void end(@Nullable Object response) {
      span.endWith(response);
      lifetime.complete();
    }
  }

  private final Spanmint spanmint;
  private final @Nullable String provider;

  SpanmintModelListener(Spanmint spanmint, @Nullable String provider) {
    this.spanmint = spanmint;
    this.provider = provider;
  }

  @Override
  public void onRequest(ChatModelRequestContext request) {
    if (spanmint.isNoop() || request.attributes().containsKey(Call.class)) {
      return;
    }
    Context parent = ToolLoops.parentOf(request);
    ChatSpan span =
        spanmint
            .chat(provider(request.modelProvider()), request.chatRequest().modelName())
            .parent(parent)
            .onResult(
                (chat, response) ->
                    ChatDetails.response(chat, request.chatRequest(), (ChatResponse) response))
            .start();
    StreamedRound round = StreamedRound.announce(parent, span, request);
    request.attributes().put(Call.class, new Call(span, parent, round));
    ChatDetails.request(span, request.chatRequest());
  }

  @Override
  public void onResponse(ChatModelResponseContext response) {
    if (response.attributes().remove(Call.class) instanceof Call call) {
      call.end(response.chatResponse());
      ToolLoops.note(response, call.parent());
      if (call.round() != null) {
        call.round().responded(response.chatResponse());
      }
    }
  }

  @Override
  public void onError(ChatModelErrorContext error) {
    fail(error.attributes(), error.error());
  }

  @Override
  public void onRequest(EmbeddingModelRequestContext request) {
    if (spanmint.isNoop() || request.attributes().containsKey(Call.class)) {
      return;
    }
    EmbeddingsSpan span =
        spanmint
            .embeddings(provider(request.modelProvider()), modelOf(request))
            .onResult((embeddings, response) -> describe(embeddings, (EmbeddingResponse) response))
            .start();
    request.attributes().put(Call.class, new Call(span, Context.current(), null));
  }

  @Override
  public void onResponse(EmbeddingModelResponseContext response) {
    if (response.attributes().remove(Call.class) instanceof Call call) {
      call.end(response.embeddingResponse());
    }
  }

  @Override
  public void onError(EmbeddingModelErrorContext error) {
    fail(error.attributes(), error.error());
  }

  private static void fail(Map<Object, Object> attributes, Throwable failure) {
    if (attributes.remove(Call.class) instanceof Call call) {
      call.lifetime().fail(failure);
    }
  }

  private static @Nullable String modelOf(EmbeddingModelRequestContext request) {
    String asked =
        request.embeddingRequest() == null ? null : request.embeddingRequest().modelName();
    return known(asked != null ? asked : request.embeddingModel().modelName());
  }

  private static void describe(EmbeddingsSpan span, EmbeddingResponse response) {
    span.responseModel(known(response.metadata().modelName()));
    TokenUsage usage = response.metadata().tokenUsage();
    if (usage != null && usage.inputTokenCount() != null) {
      span.inputTokens(usage.inputTokenCount());
    }
    List<Embedding> vectors = response.embeddings();
    if (!vectors.isEmpty()) {
      span.dimensions(vectors.get(0).dimension());
    }
  }

  private static @Nullable String known(@Nullable String model) {
    return "unknown".equals(model) ? null : model;
  }

  /** Goes by the constant's name, since releases add and remove constants. */
  private @Nullable String provider(@Nullable ModelProvider reported) {
    if (provider != null || reported == null) {
      return provider;
    }
    return switch (reported.name()) {
      case "OPEN_AI" -> GenAiProviderNameValues.OPENAI;
      case "AMAZON_BEDROCK" -> GenAiProviderNameValues.AWS_BEDROCK;
      case "AZURE_OPEN_AI", "MICROSOFT_FOUNDRY" -> GenAiProviderNameValues.AZURE_AI_OPENAI;
      case "GOOGLE_AI_GEMINI" -> GenAiProviderNameValues.GCP_GEMINI;
      case "GOOGLE_GENAI" -> GenAiProviderNameValues.GCP_GEN_AI;
      case "GOOGLE_VERTEX_AI_GEMINI", "GOOGLE_VERTEX_AI_ANTHROPIC" ->
          GenAiProviderNameValues.GCP_VERTEX_AI;
      case "WATSONX" -> GenAiProviderNameValues.IBM_WATSONX_AI;
      case "OTHER" -> null;
      default -> reported.name().toLowerCase(Locale.ROOT);
    };
  }
}
