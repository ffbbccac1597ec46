package dev.spanmint.internal.foreign;

import static dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues.ANTHROPIC;
import static dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues.OPENAI;
import static dev.spanmint.semconv.SpanmintAttributes.UNPRICED_REASON;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.spanmint.internal.faults.Faults;
import dev.spanmint.internal.usage.ModelCall;
import dev.spanmint.internal.usage.OperationKind;
import dev.spanmint.internal.usage.Refusals;
import dev.spanmint.internal.usage.UsageKeys;
import dev.spanmint.internal.wire.Providers;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.spi.extension.SpanDialect;
import dev.spanmint.usage.Unpriced;
import dev.spanmint.usage.Usage;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads another library's span, whichever edition's keys it uses and whatever their types. */
final class ForeignAttributes {
  private final Map<String, Object> values = new HashMap<>();

  private final List<SpanDialect> dialects;
  private final Faults faults;
  private final boolean genAi;
  private boolean dialectFailed;

  ForeignAttributes(Attributes attributes, List<SpanDialect> dialects, Faults faults) {
    this.dialects = dialects;
    this.faults = faults;
    attributes.forEach((key, value) -> values.put(key.getKey(), value));
    for (SpanDialect dialect : dialects) {
      try {
        dialect.translate(values);
      } catch (Throwable fault) {
        noteFailed(fault);
      }
    }
    // A dialect that renames a key which the span lacks leaves a null.
    values.values().removeIf(Objects::isNull);
    genAi = values.keySet().stream().anyMatch(key -> key.startsWith("gen_ai."));
  }

  /** The call still counts, but what the dialect would have put right is not known. */
  private void noteFailed(Throwable fault) {
    dialectFailed = true;
    faults.report("A span dialect", fault);
  }

  boolean isGenAi() {
    return genAi;
  }

  boolean isRequest() {
    return values.containsKey("http.request.method");
  }

  boolean isRequestToProvider(Providers providers) {
    return isRequest() && providers.at(host(), port(), OPENAI) != null;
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
   * @param request an HTTP request that the span made
   * @param stated gives the provider that a Spanmint span around it names
   */
  @Nullable ModelCall toCall(
      Providers providers,
      @Nullable ForeignAttributes request,
      Function<OperationKind, @Nullable String> stated) {
    if (!isGenAi() || isTool()) {
      return null;
    }
    ModelCall call = new ModelCall(requireNonNullElse(operation(), GenAiOperationNameValues.CHAT));
    call.requestModel = text("gen_ai.request.model");
    call.responseModel = text("gen_ai.response.model");
    call.responseId = text("gen_ai.response.id");
    // A request to an unknown host says nothing: it may have fetched a credential.
    ForeignAttributes server =
        host() == null
                && request != null
                && providers.at(request.host(), request.port(), OPENAI) != null
            ? request
            : this;
    call.serverAddress = server.host();
    call.serverPort = (int) server.port();
    Usage usage =
        readProvider(call, providers, stated.apply(call.kind))
            ? readUsage()
            : readUsage().unpriced(Unpriced.UNKNOWN_PROVIDER);
    for (SpanDialect dialect : dialects) {
      try {
        usage = requireNonNull(dialect.usage(values, usage));
      } catch (Throwable fault) {
        noteFailed(fault);
      }
    }
    // An agent's usage is a sum, and a sum cannot be priced: long contexts cost more.
    call.report(call.kind == OperationKind.CUSTOM || dialectFailed ? usage.unpriced() : usage);
    Object status = values.get("http.response.status_code");
    call.brokeOff = text("error.type") != null;
    if (!usage.isKnown()
        && (Refusals.isRefusal(status) || Refusals.isRefusal(text("error.type")))) {
      call.report(Usage.REFUSED);
    }
    return modelKind() != null || usage.isKnown() ? call : null;
  }

  /**
   * Many servers speak OpenAI's or Anthropic's protocol, and get its name. Tells whether the
   * provider is certain.
   */
  private boolean readProvider(ModelCall call, Providers providers, @Nullable String stated) {
    String named = text("gen_ai.provider.name", "gen_ai.system");
    String protocol = named == null ? OPENAI : named.toLowerCase(Locale.ROOT);
    boolean doubtful = protocol.equals(OPENAI);
    String found;
    if (doubtful && stated != null) {
      found = stated;
    } else if (doubtful || protocol.equals(ANTHROPIC)) {
      found = providers.at(call.serverAddress, call.serverPort, protocol);
    } else {
      found = providers.named(call.serverAddress, call.serverPort);
    }
    call.provider = found != null ? found : named;
    if (call.provider != null) {
      values.put("gen_ai.provider.name", call.provider);
    }
    // With no address the span is believed, unless anyone can run its model.
    return !doubtful
        || found != null
        || (call.serverAddress == null
            && !hasOpenWeights(call.requestModel)
            && !hasOpenWeights(call.responseModel));
  }

  private static boolean hasOpenWeights(@Nullable String model) {
    return model != null && model.toLowerCase(Locale.ROOT).contains("gpt-oss");
  }

  private @Nullable String host() {
    return text("server.address");
  }

  private long port() {
    return UsageKeys.count(values.getOrDefault("server.port", 0));
  }

  private Usage readUsage() {
    Usage usage =
        Usage.UNKNOWN.withServiceTier(
            text("openai.response.service_tier", "gen_ai.openai.response.service_tier"));
    for (Map.Entry<String, Object> attribute : values.entrySet()) {
      String key = attribute.getKey();
      Usage.Count count = UsageKeys.meaningOf(key);
      if (count != null) {
        usage = usage.with(count, UsageKeys.count(attribute.getValue()));
      } else if (key.startsWith(UsageKeys.PREFIX)
          && key.contains("cache")
          && UsageKeys.count(attribute.getValue()) != 0) {
        // Under a key of the library's own, nothing says how cached tokens were counted.
        usage = usage.unpriced();
      }
    }
    if (has(UNPRICED_REASON)) {
      usage = usage.unpriced();
    }
    Usage inclusive = usage.withCacheAddedToInput();
    long total = UsageKeys.count(values.getOrDefault("gen_ai.usage.total_tokens", -1));
    return (total > 0 && total == inclusive.input() + inclusive.output() ? inclusive : usage)
        .withZeroAsUnknown();
  }

  private @Nullable String operation() {
    return text("gen_ai.operation.name");
  }

  /** Returns the first of these keys' values. */
  private @Nullable String text(String... keys) {
    for (String key : keys) {
      if (values.get(key) instanceof String text && !text.isBlank()) {
        return text;
      }
    }
    return null;
  }
}
