package dev.spanmint.sdk;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.ABANDONED;
import static dev.spanmint.semconv.SpanmintAttributes.BUDGET_EXCEEDED;
import static dev.spanmint.semconv.SpanmintAttributes.CANCELLED;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.GUARDRAIL_BLOCKED;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_PARTIAL;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_UNPRICED_CALLS;
import static dev.spanmint.semconv.SpanmintAttributes.UNPRICED_REASON;
import static dev.spanmint.semconv.SpanmintAttributes.USAGE_ESTIMATED;
import static java.util.Objects.requireNonNullElse;

import dev.spanmint.sdk.Details.Detail;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The little that a tree shows of a span. Its size is bounded, whatever the span holds. */
record FinishedSpan(
    SpanKey id,
    @Nullable SpanKey parent,
    boolean remoteParent,
    String name,
    long start,
    long end,
    Usage usage,
    @Nullable String error,
    List<String> notes,
    List<List<Detail>> details) {
  static final int MAX_TEXT_LENGTH = 80;
  private static final Pattern COUNT = Pattern.compile("[1-9][0-9]{0,17}");

  record SpanKey(String trace, String span) {
    static SpanKey of(SpanContext context) {
      return new SpanKey(context.getTraceId(), context.getSpanId());
    }
  }

  /** A call's own figures, or the totals of an agent or a flow. */
  record Usage(
      @Nullable Long input,
      @Nullable Long output,
      @Nullable Double cost,
      boolean estimated,
      boolean partial) {
    static final Usage NONE = new Usage(null, null, null, false, false);
  }

  static FinishedSpan of(SpanData span, boolean verbose) {
    SpanContext parent = span.getParentSpanContext();
    Attributes attributes = span.getAttributes();
    return new FinishedSpan(
        SpanKey.of(span.getSpanContext()),
        parent.isValid() ? SpanKey.of(parent) : null,
        parent.isRemote(),
        shorten(span.getName()),
        span.getStartEpochNanos(),
        Math.max(span.getStartEpochNanos(), span.getEndEpochNanos()),
        new Usage(
            tokens(attributes, TOTAL_INPUT_TOKENS, GEN_AI_USAGE_INPUT_TOKENS),
            tokens(attributes, TOTAL_OUTPUT_TOKENS, GEN_AI_USAGE_OUTPUT_TOKENS),
            either(attributes, TOTAL_COST_USD, COST_USD),
            isSet(attributes, USAGE_ESTIMATED),
            isSet(attributes, TOTAL_PARTIAL)),
        error(span),
        notes(attributes),
        verbose ? Details.of(span) : List.of());
  }

  /**
   * Makes a stand-in for a span that is missing, covering the time that it is known to have taken.
   */
  static FinishedSpan placeholder(SpanKey id, String name, long start, long end) {
    return new FinishedSpan(
        id, null, false, name, start, end, Usage.NONE, null, List.of(), List.of());
  }

  long duration() {
    return end - start;
  }

  private static @Nullable String error(SpanData span) {
    if (span.getStatus().getStatusCode() != StatusCode.ERROR) {
      return null;
    }
    String type = requireNonNullElse(span.getAttributes().get(ERROR_TYPE), "error");
    String description = span.getStatus().getDescription();
    return description.isEmpty() || description.equals(type)
        ? shorten(type)
        : shorten(type) + ": " + shorten(description);
  }

  private static List<String> notes(Attributes attributes) {
    List<String> notes = new ArrayList<>();
    if (isSet(attributes, GUARDRAIL_BLOCKED)) {
      notes.add("blocked");
    }
    if (isSet(attributes, BUDGET_EXCEEDED)) {
      notes.add("over budget");
    }
    if (isSet(attributes, CANCELLED)) {
      notes.add("cancelled");
    }
    if (isSet(attributes, ABANDONED)) {
      notes.add("abandoned");
    }
    String reason = attributes.get(UNPRICED_REASON);
    if (reason != null) {
      notes.add("unpriced: " + shorten(reason).replace('_', ' '));
    }
    long unpriced = requireNonNullElse(attributes.get(TOTAL_UNPRICED_CALLS), 0L);
    if (unpriced > 0) {
      notes.add(Figures.count(unpriced, "unpriced call"));
    }
    return List.copyOf(notes);
  }

  /** Micrometer writes counts as text, and Spring AI writes an unknown one as 0. */
  private static @Nullable Long tokens(
      Attributes attributes, AttributeKey<Long> total, AttributeKey<Long> own) {
    Long count = either(attributes, total, own);
    if (count != null) {
      return count;
    }
    String text = attributes.get(AttributeKey.stringKey(own.getKey()));
    return text != null && COUNT.matcher(text).matches() ? Long.valueOf(text) : null;
  }

  private static <T> @Nullable T either(
      Attributes attributes, AttributeKey<T> first, AttributeKey<T> second) {
    T value = attributes.get(first);
    return value != null ? value : attributes.get(second);
  }

  private static boolean isSet(Attributes attributes, AttributeKey<Boolean> key) {
    return requireNonNullElse(attributes.get(key), false);
  }

  private static String shorten(String text) {
    return Figures.shorten(text, MAX_TEXT_LENGTH);
  }
}
