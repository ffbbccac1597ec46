package dev.spanmint.internal.wire;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OUTPUT_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_CHOICE_COUNT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_FREQUENCY_PENALTY;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MAX_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_PRESENCE_PENALTY;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_SEED;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_STOP_SEQUENCES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_TEMPERATURE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_TOP_K;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_TOP_P;

import dev.spanmint.content.ToolDefinition;
import dev.spanmint.semconv.GenAiAttributes.GenAiOutputTypeValues;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gemini's {@code generateContent}. The model is in the request's path, not in its body. */
public final class GeminiGenerate implements Format {
  private static final String FUNCTIONS = "functionDeclarations";

  @Override
  public Set<String> requestContent() {
    return Set.of("contents", "systemInstruction", "tools");
  }

  @Override
  public Request request(Tree body) {
    Tree config = body.get("generationConfig");
    Request request =
        new Request()
            .text(GEN_AI_OUTPUT_TYPE, outputType(config))
            .count(GEN_AI_REQUEST_MAX_TOKENS, config.get("maxOutputTokens"))
            .number(GEN_AI_REQUEST_TEMPERATURE, config.get("temperature"))
            .number(GEN_AI_REQUEST_TOP_P, config.get("topP"))
            .number(GEN_AI_REQUEST_TOP_K, config.get("topK"))
            .number(GEN_AI_REQUEST_FREQUENCY_PENALTY, config.get("frequencyPenalty"))
            .number(GEN_AI_REQUEST_PRESENCE_PENALTY, config.get("presencePenalty"))
            .count(GEN_AI_REQUEST_SEED, config.get("seed"))
            .texts(GEN_AI_REQUEST_STOP_SEQUENCES, config.get("stopSequences"));
    if (config.get("candidateCount").count(1) != 1) {
      request.count(GEN_AI_REQUEST_CHOICE_COUNT, config.get("candidateCount"));
    }
    String level = config.get("thinkingConfig").get("thinkingLevel").text();
    request.reasoningLevel = level == null ? null : level.toLowerCase(Locale.ROOT);
    request.tools = body.get("tools").items().stream().flatMap(GeminiGenerate::tools).toList();
    request.instructions = body.get("systemInstruction").get("parts").map(GeminiParts::part);
    request.messages = body.get("contents").map(GeminiParts::message);
    return request;
  }

  @Override
  public Reply reply(Output output) {
    return new GeminiReply(output);
  }

  private static @Nullable String outputType(Tree config) {
    List<String> modalities = config.get("responseModalities").texts();
    if (modalities.stream().anyMatch("image"::equalsIgnoreCase)) {
      return GenAiOutputTypeValues.IMAGE;
    } else if (modalities.stream().anyMatch("audio"::equalsIgnoreCase)) {
      return GenAiOutputTypeValues.SPEECH;
    }
    return config.get("responseMimeType").text("").equals("application/json")
        ? GenAiOutputTypeValues.JSON
        : null;
  }

  /** A hosted tool is known by its name alone, since its settings may hold a credential. */
  private static Stream<ToolDefinition> tools(Tree tool) {
    return tool.names()
        .flatMap(
            kind ->
                kind.equals(FUNCTIONS)
                    ? tool.get(FUNCTIONS).map(GeminiGenerate::function).stream()
                    : Stream.of(new ToolDefinition(kind, null, null)));
  }

  private static ToolDefinition function(Tree function) {
    return new ToolDefinition(
        function.get("name").text(""),
        function.get("description").text(),
        Trees.json(function.get("parametersJsonSchema").or(function.get("parameters"))));
  }
}
