package dev.spanmint.langchain4j;

import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues;
import dev.spanmint.spi.WireFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the provider that a model reports, and the class of its parameters, say of its client. */
final class Providers {
  /** The providers whose clients have a hook that takes a {@link Destination}. */
  private static final Map<ModelProvider, WireFormat> HOOKED =
      Map.of(
          ModelProvider.OPEN_AI, WireFormat.OPENAI_CHAT,
          ModelProvider.ANTHROPIC, WireFormat.ANTHROPIC_MESSAGES,
          ModelProvider.GOOGLE_AI_GEMINI, WireFormat.GEMINI,
          ModelProvider.AMAZON_BEDROCK, WireFormat.BEDROCK_CONVERSE);

  /** The parameters of the models on LangChain4j's own two clients, which tell their address. */
  private static final Set<String> TELLING_ADDRESS =
      Set.of(
          "dev.langchain4j.model.openai.OpenAiChatRequestParameters",
          "dev.langchain4j.model.anthropic.AnthropicChatRequestParameters");

  private static final String RESPONSES =
      "dev.langchain4j.model.openai.OpenAiResponsesChatRequestParameters";

  private Providers() {}

  /** Goes by the constant's name, since releases add and remove constants. */
  static @Nullable String nameOf(@Nullable ModelProvider reported) {
    return switch (reported == null ? "OTHER" : reported.name()) {
      case "OPEN_AI" -> GenAiProviderNameValues.OPENAI;
      case "AMAZON_BEDROCK" -> GenAiProviderNameValues.AWS_BEDROCK;
      case "AZURE_OPEN_AI", "MICROSOFT_FOUNDRY" -> GenAiProviderNameValues.AZURE_AI_OPENAI;
      case "GOOGLE_AI_GEMINI" -> GenAiProviderNameValues.GCP_GEMINI;
      case "GOOGLE_GENAI" -> GenAiProviderNameValues.GCP_GEN_AI;
      case "GOOGLE_VERTEX_AI_GEMINI", "GOOGLE_VERTEX_AI_ANTHROPIC" ->
          GenAiProviderNameValues.GCP_VERTEX_AI;
      case "WATSONX" -> GenAiProviderNameValues.IBM_WATSONX_AI;
      case "OTHER" -> null;
      default -> String.valueOf(reported).toLowerCase(Locale.ROOT);
    };
  }

  /** Returns null for a client that has no hook. */
  static @Nullable WireFormat formatOf(@Nullable ModelProvider reported) {
    return reported == null ? null : HOOKED.get(reported);
  }

  static @Nullable WireFormat formatOf(
      @Nullable ModelProvider reported, ChatRequestParameters parameters) {
    return parameters.getClass().getName().equals(RESPONSES)
        ? WireFormat.OPENAI_RESPONSES
        : formatOf(reported);
  }

  /**
   * A model over a vendor's SDK reports the same provider but passes no hook, so its call would be
   * left on the thread for the next one's request to take.
   */
  static boolean tellsAddress(@Nullable WireFormat format, ChatRequestParameters parameters) {
    boolean hasSeveralClients =
        format == WireFormat.OPENAI_CHAT || format == WireFormat.ANTHROPIC_MESSAGES;
    return !hasSeveralClients || TELLING_ADDRESS.contains(parameters.getClass().getName());
  }
}
