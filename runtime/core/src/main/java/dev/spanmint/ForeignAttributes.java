package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS;

import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads another library's span, whichever edition's keys it uses and whatever their types. */
final class ForeignAttributes {
  private static final String TOTAL_TOKENS = "gen_ai.usage.total_tokens";

  /** Providers that cache unasked, by Spring AI's names, and the least input that they cache. */
  private static final Map<String, Integer> CACHED_FROM =
      Map.of(
          "openai",
          1024,
          "azure-openai",
          1024,
          "google_genai",
          1024,
          "vertex_ai",
          1024,
          "deepseek",
          64);

  /** Empty unless the span has a GenAI key. */
  private final Map<String, Object> values = new HashMap<>();

  ForeignAttributes(Attributes attributes) {
    for (AttributeKey<?> key : attributes.asMap().keySet()) {
      if (key.getKey().startsWith("gen_ai.")) {
        attributes.forEach((any, value) -> values.put(any.getKey(), value));
        break;
      }
    }
  }

  boolean isGenAi() {
    return !values.isEmpty();
  }

  boolean has(AttributeKey<?> key) {
    return values.containsKey(key.getKey());
  }

  boolean isTool() {
    return GenAiOperationNameValues.EXECUTE_TOOL.equals(operation());
  }

  /** Returns the kind of model call that the span says it is, if any. */
  @Nullable OperationKind modelKind() {
    String operation = operation();
    OperationKind kind = operation == null ? null : OperationKind.of(operation);
    return kind != null && kind.alwaysCallsModel() ? kind : null;
  }

  /**
   * Returns the call that the span describes, or null if it neither is one nor has usage.
   *
   * @param ours the Spanmint span around it
   */
  @Nullable ModelCall toCall(Recorder recorder, @Nullable ModelCall ours) {
    if (!isGenAi() || isTool()) {
      return null;
    }
    String operation = operation();
    ModelCall call =
        new ModelCall(recorder, operation != null ? operation : GenAiOperationNameValues.CHAT);
    readUsage(call);
    if (modelKind() == null && !call.usage.isKnown()) {
      return null;
    }
    // An agent's usage is a sum, and a sum cannot be priced: long contexts cost more.
    call.unpriced |= call.kind == OperationKind.CUSTOM;
    call.requestModel = text("gen_ai.request.model");
    call.responseModel = text("gen_ai.response.model");
    call.responseId = text("gen_ai.response.id");
    call.serviceTier =
        text(
            "openai.response.service_tier",
            "gen_ai.openai.response.service_tier",
            "anthropic.response.service_tier");
    call.serverAddress = text("server.address");
    call.serverPort = count("server.port");
    readProvider(call, ours != null && ours.mayStandFor(call.kind) ? ours.provider : null);
    call.unpriced |= mayHideCachedInput(call);
    if (call.provider != null) {
      call.provider = recorder.conventions.providerName(call.provider);
    }
    return call;
  }

  /** Instrumentations of OpenAI's client say "openai" whichever server it talks to. */
  private void readProvider(ModelCall call, @Nullable String stated) {
    call.provider = provider();
    if (call.provider != null && !call.provider.equalsIgnoreCase(GenAiProviderNameValues.OPENAI)) {
      return;
    }
    if (stated != null) {
      call.provider = stated;
    } else if (call.serverAddress != null && call.provider != null) {
      String host = call.serverAddress.toLowerCase(Locale.ROOT);
      if (host.endsWith(".openai.azure.com")) {
        call.provider = GenAiProviderNameValues.AZURE_AI_OPENAI;
      } else if (!host.endsWith(".openai.com")) {
        call.unpriced = true;
      }
    }
  }

  private void readUsage(ModelCall call) {
    TokenUsage usage = call.usage;
    values.forEach(
        (key, value) -> {
          if (key.startsWith(TokenUsage.PREFIX) && !usage.set(key, value)) {
            // Under a key of the library's own, nothing says how cached tokens were counted.
            call.unpriced |= key.contains("cache") && count(key) != 0;
          }
        });
    usage.cacheWrite1h = count("anthropic.usage.cache_creation.ephemeral_1h_input_tokens");
    if (usage.input >= 0 && inputLeavesOutCache(usage)) {
      usage.input += Math.max(usage.cacheRead, 0) + Math.max(usage.cacheWrite, 0);
    }
    if (isSpringAiWithCacheApart()
        && "true".equals(text("gen_ai.request.stream"))
        && !has(GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS)) {
      // Spring AI drops the cache counts of a stream, so most of the input may be missing.
      usage.input = TokenUsage.UNKNOWN;
    }
    if (usage.input == 0) {
      // No call has no input: this is how Spring AI says that the provider gave no usage.
      usage.input = TokenUsage.UNKNOWN;
      usage.output = usage.output > 0 ? usage.output : TokenUsage.UNKNOWN;
    }
    long compacted = count("anthropic.usage.compaction.input_tokens");
    if (compacted > 0 && usage.input >= 0 && usage.output >= 0) {
      // The span does not say how much of a compaction was cached.
      usage.input += compacted;
      usage.output += Math.max(count("anthropic.usage.compaction.output_tokens"), 0);
      call.unpriced = true;
    }
  }

  /** Spring AI 1 reports no cache counts, and Spring AI 2 drops those of a stream. */
  private boolean mayHideCachedInput(ModelCall call) {
    String system = text("gen_ai.system");
    if (!isSpringAi()
        || system == null
        || call.kind == OperationKind.EMBEDDINGS
        || has(GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS)) {
      return false;
    }
    Integer least =
        CACHED_FROM.getOrDefault(String.valueOf(call.provider), CACHED_FROM.get(system));
    return least != null && call.usage.input >= least;
  }

  private boolean inputLeavesOutCache(TokenUsage usage) {
    return isSpringAiWithCacheApart()
        || count(TOTAL_TOKENS) == usage.input + usage.output + usage.cacheRead + usage.cacheWrite;
  }

  /** Its spans are known by a total that is text. */
  private boolean isSpringAi() {
    return values.get(TOTAL_TOKENS) instanceof String;
  }

  /** Anthropic and Bedrock count cached tokens beside the input, and Spring AI passes that on. */
  private boolean isSpringAiWithCacheApart() {
    String system = text("gen_ai.system");
    return isSpringAi() && ("anthropic".equals(system) || "bedrock_converse".equals(system));
  }

  private @Nullable String provider() {
    return text("gen_ai.provider.name", "gen_ai.system");
  }

  private @Nullable String operation() {
    String operation = text("gen_ai.operation.name");
    return "embedding".equals(operation) ? GenAiOperationNameValues.EMBEDDINGS : operation;
  }

  /** Returns the first value given. Micrometer, which needs one for every key, writes "none". */
  private @Nullable String text(String... keys) {
    for (String key : keys) {
      if (values.get(key) instanceof String text && !text.isBlank() && !text.equals("none")) {
        return text;
      }
    }
    return null;
  }

  private long count(String key) {
    Object value = values.get(key);
    return value == null ? 0 : TokenUsage.count(value);
  }
}
