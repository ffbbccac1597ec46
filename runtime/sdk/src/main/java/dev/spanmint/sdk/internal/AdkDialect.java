package dev.spanmint.sdk.internal;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MODEL;

import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues;
import dev.spanmint.spi.extension.SpanDialect;
import dev.spanmint.usage.Unpriced;
import dev.spanmint.usage.Usage;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.sdk.trace.ReadableSpan;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spans of Google's Agent Development Kit, which names itself as the provider. */
public final class AdkDialect implements SpanDialect {
  private static final String ADK = "gcp.vertex.agent";
  private static final String CALL = "call_llm";

  // In JSON a quote inside a text is escaped, so these do not match what a user or a model says.
  private static final Pattern TIER = Pattern.compile("\"(?:trafficType|serviceTier)\":\"(\\w+)\"");
  private static final Pattern FEE =
      Pattern.compile(
          "\"(?:groundingMetadata|googleSearch|googleSearchRetrieval|googleMaps|enterpriseWebSearch)\":\\{");
  private static final Pattern OTHER_RATE =
      Pattern.compile("\"modality\":\"AUDIO\"|\"candidatesTokensDetails\":[^\\]]{0,200}\"IMAGE\"");

  /**
   * Returns a starting span's attributes. ADK's says what it is only by its name, and that has to
   * be known now: its tools run inside the span of the call that asked for them.
   */
  public static Attributes atStart(ReadableSpan span) {
    return span.getInstrumentationScopeInfo().getName().equals(ADK)
        ? span.getAttributes().toBuilder()
            .put(GEN_AI_OPERATION_NAME, span.getName().split(" ", 2)[0])
            .build()
        : span.getAttributes();
  }

  @Override
  public void translate(Map<String, Object> attributes) {
    attributes.replace(
        GEN_AI_OPERATION_NAME.getKey(), CALL, GenAiOperationNameValues.GENERATE_CONTENT);
    boolean namesItself = attributes.containsValue(ADK);
    if (namesItself && text(attributes, GEN_AI_REQUEST_MODEL.getKey()).contains("gemini")) {
      attributes.put(GEN_AI_PROVIDER_NAME.getKey(), GenAiProviderNameValues.GCP_GEN_AI);
    }
  }

  @Override
  public Usage usage(Map<String, Object> attributes, Usage read) {
    String reply = text(attributes, ADK + ".llm_response");
    if (reply.isEmpty()) {
      return read;
    } else if (FEE.matcher(reply).find()
        || FEE.matcher(text(attributes, ADK + ".llm_request")).find()) {
      return read.unpriced(Unpriced.OTHER_CHARGE);
    }
    // With ADK's capture off the reply is "{}", and the SDK's limit on attributes may have cut it.
    boolean whole = reply.contains("\"usageMetadata\"") && reply.endsWith("}");
    if (!whole || OTHER_RATE.matcher(reply).find()) {
      return read.unpriced();
    }
    Matcher tier = TIER.matcher(reply);
    return tier.find() ? read.withServiceTier(tier.group(1).toLowerCase(Locale.ROOT)) : read;
  }

  private static String text(Map<String, Object> attributes, String key) {
    return attributes.get(key) instanceof String text ? text : "";
  }
}
