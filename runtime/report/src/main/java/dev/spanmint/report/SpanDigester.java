package dev.spanmint.report;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes from a span's attributes what the figures need, by the keys of any edition. */
final class SpanDigester {
  static final String USER = "user.id";
  static final String CONVERSATION = "gen_ai.conversation.id";

  /** Namespaces of the conventions and of libraries, as against the application's own. */
  private static final Pattern NOT_OWN =
      Pattern.compile(
          "(gen_ai|spanmint|otel|code|thread|error|exception|server|client|network|http|url|db|rpc"
              + "|jsonrpc|mcp|messaging|user_agent|openai|anthropic|aws|azure|gcp|spring|langfuse"
              + "|langsmith|mlflow|openinference|llm|input|output|traceloop)\\.");

  private static final Pattern REFUSAL =
      Pattern.compile("4\\d\\d|.*(Connect|UnknownHost|NoRouteToHost|SSLHandshake)Exception");
  private static final int MAX_TEXT_LENGTH = 256;
  private static final int MAX_SHARED = 50_000;

  private final @Nullable String wantedKey;
  private final Map<String, Boolean> isLabel = new HashMap<>();
  private final Map<Object, Object> shared = new HashMap<>();

  /** Keeps the wanted key too, whatever its namespace and length. */
  SpanDigester(@Nullable String wantedKey) {
    this.wantedKey = wantedKey;
  }

  static boolean isApplications(String key) {
    return !NOT_OWN.matcher(key).lookingAt() && !key.equals(USER);
  }

  Span digest(RawSpan raw, Span.Origin origin) {
    if (shared.size() + isLabel.size() > MAX_SHARED) {
      shared.clear();
      isLabel.clear();
    }
    Span span = new Span(raw, share(shape(raw)), origin, labels(raw));
    span.input = raw.count("gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens");
    span.output = raw.count("gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens");
    span.cost = raw.dollars("spanmint.cost_usd");
    span.reply = Objects.hashCode(raw.text("gen_ai.response.id"));
    span.totals = span.kind().hasTotals() ? totals(raw) : null;
    return span;
  }

  private static Span.Shape shape(RawSpan raw) {
    Kind kind = Kind.of(raw);
    String subject =
        kind == Kind.TOOL
            ? raw.text("gen_ai.tool.name")
            : raw.text("gen_ai.agent.name", "gen_ai.workflow.name");
    String name =
        raw.name.length() > MAX_TEXT_LENGTH
            ? raw.name.substring(0, MAX_TEXT_LENGTH) + "..."
            : raw.name;
    return new Span.Shape(
        name,
        kind,
        subject != null ? subject : name.substring(name.indexOf(' ') + 1),
        raw.text("gen_ai.provider.name", "gen_ai.system"),
        raw.text("gen_ai.request.model", "gen_ai.response.model"),
        raw.text("spanmint.unpriced_reason"),
        raw.failed,
        isRefusal(raw.text("error.type")) || isRefusal(raw.text("http.response.status_code")),
        raw.isSet("spanmint.cancelled"),
        raw.isSet("spanmint.budget.exceeded"),
        raw.isSet("spanmint.usage.estimated"));
  }

  private static boolean isRefusal(@Nullable String code) {
    return code != null && REFUSAL.matcher(code).matches();
  }

  private static @Nullable Figures totals(RawSpan raw) {
    Figures totals = new Figures();
    totals.addTokens(
        raw.count("spanmint.total.input_tokens"), raw.count("spanmint.total.output_tokens"));
    totals.addCost(raw.dollars("spanmint.total.cost_usd"));
    totals.unpriced = Math.max(0, raw.count("spanmint.total.unpriced_calls"));
    totals.lacksTokens = raw.isSet("spanmint.total.partial") && totals.unpriced == 0;
    return totals.isEmpty() ? null : totals;
  }

  private Map<String, String> labels(RawSpan raw) {
    Map<String, String> labels = new HashMap<>();
    raw.attributes.forEach(
        (key, value) -> {
          boolean needed = key.equals(wantedKey) || key.equals(USER) || key.equals(CONVERSATION);
          if (needed || isLabel.computeIfAbsent(key, SpanDigester::isApplications)) {
            String text = value.toString();
            if (needed || text.length() <= MAX_TEXT_LENGTH) {
              labels.put(share(key), share(text));
            }
          }
        });
    return share(Map.copyOf(labels));
  }

  @SuppressWarnings("unchecked") // A value is equal only to one of its own type.
  private <T> T share(T value) {
    return (T) shared.computeIfAbsent(value, first -> first);
  }
}
