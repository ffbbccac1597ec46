package dev.spanmint.internal.wire;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OUTPUT_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MODEL;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_TEMPERATURE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_TOP_P;
import static dev.spanmint.semconv.GenAiAttributes.OPENAI_API_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.OPENAI_REQUEST_SERVICE_TIER;
import static dev.spanmint.semconv.GenAiAttributes.OPENAI_RESPONSE_SERVICE_TIER;
import static dev.spanmint.semconv.GenAiAttributes.OPENAI_RESPONSE_SYSTEM_FINGERPRINT;

import dev.spanmint.content.ToolDefinition;
import dev.spanmint.semconv.GenAiAttributes.GenAiOutputTypeValues;
import dev.spanmint.usage.Usage;
import org.jspecify.annotations.Nullable;

/** What Chat Completions and the Responses API write alike. */
final class OpenAiShared {
  private OpenAiShared() {}

  static Request request(Tree body, @Nullable String api, Tree format) {
    String tier = body.get("service_tier").text("auto");
    Request request =
        new Request()
            .text(OPENAI_API_TYPE, api)
            .text(OPENAI_REQUEST_SERVICE_TIER, tier.equals("auto") ? null : tier)
            .text(GEN_AI_REQUEST_MODEL, body.get("model").text())
            .text(GEN_AI_OUTPUT_TYPE, outputType(format))
            .number(GEN_AI_REQUEST_TEMPERATURE, body.get("temperature"))
            .number(GEN_AI_REQUEST_TOP_P, body.get("top_p"));
    request.tools = body.get("tools").map(OpenAiShared::tool);
    return request;
  }

  static void identify(Tree json, Reply reply) {
    reply.identify(json.get("id"), json.get("model"));
    reply
        .attributes
        .put(OPENAI_RESPONSE_SERVICE_TIER, json.get("service_tier").nonEmptyText())
        .put(OPENAI_RESPONSE_SYSTEM_FINGERPRINT, json.get("system_fingerprint").nonEmptyText());
  }

  static Usage inItsTier(Usage usage, Reply reply) {
    return usage.serviceTier() != null
        ? usage
        : usage.withServiceTier(reply.attributes.build().get(OPENAI_RESPONSE_SERVICE_TIER));
  }

  private static @Nullable String outputType(Tree format) {
    return switch (format.type()) {
      case "text" -> GenAiOutputTypeValues.TEXT;
      case "json_object", "json_schema" -> GenAiOutputTypeValues.JSON;
      default -> null;
    };
  }

  private static ToolDefinition tool(Tree tool) {
    // Chat Completions nests the definition under its type; Responses does not.
    Tree definition = tool.get(tool.type()).or(tool);
    return new ToolDefinition(
        definition.get("name").text(tool.type()),
        definition.get("description").text(),
        Trees.json(definition.get("parameters")));
  }
}
