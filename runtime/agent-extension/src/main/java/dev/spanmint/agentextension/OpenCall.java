package dev.spanmint.agentextension;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.UNPRICED_REASON;

import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues;
import dev.spanmint.spi.ForeignSpans;
import dev.spanmint.spi.WireFormat;
import dev.spanmint.usage.Unpriced;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A span that a ledger follows, and what is known of its call beyond its attributes. */
final class OpenCall {
  private static final String STATUS = "http.response.status_code";

  /** The keys are weak, so a stream that is never closed leaves nothing behind. */
  private static final Map<SpanContext, OpenCall> OPEN =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Lets the spans of a program that calls no model skip the lock. */
  private static volatile boolean used;

  /** For an HTTP request, the model call that made it. */
  private final @Nullable OpenCall above;

  private final BiConsumer<Executor, Map<String, String>> end;
  private final Map<String, String> learnt = new ConcurrentHashMap<>();

  private OpenCall(@Nullable OpenCall above, BiConsumer<Executor, Map<String, String>> end) {
    this.above = above;
    this.end = end;
  }

  static void open(
      Span span, @Nullable OpenCall above, BiConsumer<Executor, Map<String, String>> end) {
    used = true;
    OPEN.put(span.getSpanContext(), new OpenCall(above, end));
  }

  static @Nullable OpenCall of(Span span) {
    return used ? OPEN.get(span.getSpanContext()) : null;
  }

  static @Nullable OpenCall remove(Span span) {
    return used ? OPEN.remove(span.getSpanContext()) : null;
  }

  static Map<String, String> textOf(ReadWriteSpan span) {
    Map<String, String> text = new HashMap<>();
    span.getAttributes().forEach((key, value) -> text.put(key.getKey(), value.toString()));
    return text;
  }

  void replied(WireFormat format, String json) {
    learnt.put(ForeignSpans.REPLY_PREFIX + format.name(), json);
  }

  /** Notes that something billed may be missing. */
  void markIncomplete() {
    learnt.put(UNPRICED_REASON.getKey(), Unpriced.INCOMPLETE_USAGE.value());
  }

  void end(ReadWriteSpan span, Executor inSpan) {
    Map<String, String> attributes = textOf(span);
    String status = attributes.get(STATUS);
    if (above != null && status != null) {
      above.learnt.put(STATUS, status);
    } else if (above != null) {
      above.learnt.remove(STATUS);
    }
    boolean embeds =
        GenAiOperationNameValues.EMBEDDINGS.equals(span.getAttribute(GEN_AI_OPERATION_NAME));
    if (!embeds
        && learnt.keySet().stream().noneMatch(key -> key.startsWith(ForeignSpans.REPLY_PREFIX))) {
      // The span alone has no tier, and its count of Bedrock's input leaves out cached tokens.
      markIncomplete();
      if (GenAiProviderNameValues.AWS_BEDROCK.equals(span.getAttribute(GEN_AI_PROVIDER_NAME))) {
        attributes.remove(GEN_AI_USAGE_INPUT_TOKENS.getKey());
      }
    }
    if (attributes.containsKey("aws.bedrock.guardrail.id")) {
      markIncomplete();
    }
    attributes.putAll(learnt);
    end.accept(inSpan, attributes);
  }
}
