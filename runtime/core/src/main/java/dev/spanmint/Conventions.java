package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_TOP_K;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_CACHE_CREATION_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_WORKFLOW_NAME;

import io.opentelemetry.api.common.AttributeKey;

/** An edition of OpenTelemetry's GenAI semantic conventions. */
public enum Conventions {
  /** The GenAI part of the core conventions 1.41: the default, since backends read it correctly. */
  V1_41("https://opentelemetry.io/schemas/1.41.0"),

  /**
   * Release 0.1.0 of the separate GenAI conventions. Also chosen by {@code
   * OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental}.
   */
  GENAI_0_1("https://opentelemetry.io/schemas/semconv-genai-dev/0.1.0-dev");

  final String schemaUrl;

  Conventions(String schemaUrl) {
    this.schemaUrl = schemaUrl;
  }

  AttributeKey<Long> cacheWriteKey() {
    return this == V1_41
        ? GEN_AI_USAGE_CACHE_CREATION_INPUT_TOKENS
        : GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS;
  }

  AttributeKey<String> flowNameKey() {
    return this == V1_41 ? GEN_AI_WORKFLOW_NAME : GEN_AI_AGENT_NAME;
  }

  /** Edition 1.41 has one key for every top-k, and it is a double. */
  void writeTopK(TypedSpan<?> span, AttributeKey<Long> latestKey, Number count) {
    if (this == V1_41) {
      span.write(GEN_AI_REQUEST_TOP_K, count.doubleValue());
    } else {
      span.write(latestKey, count.longValue());
    }
  }

  /** Returns this edition's spelling of a provider. */
  String providerName(String provider) {
    return switch (provider) {
      case "mistral", "mistral_ai" -> this == V1_41 ? "mistral_ai" : "mistral";
      default -> provider;
    };
  }
}
