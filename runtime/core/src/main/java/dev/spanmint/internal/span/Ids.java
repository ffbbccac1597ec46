package dev.spanmint.internal.span;

import static dev.spanmint.semconv.CoreAttributes.USER_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spanmint.internal.faults.Faults;
import dev.spanmint.internal.wire.Tree;
import dev.spanmint.internal.wire.Trees;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.AttributeType;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What crosses to another service. It is written as a JSON object, which keeps the types. */
record Ids(@Nullable String conversation, @Nullable String user, Attributes attributes) {
  /** Percent-encoding may triple it, and servers often allow 8 KB for all headers. */
  private static final int MAX_BYTES = 1_024;

  private static final int MAX_ATTRIBUTES = 16;
  private static final String LIMITS = "1,024 bytes or 16 attributes";

  /** Left by cutting an emoji in two. OpenTelemetry's propagator throws if it is not escaped. */
  private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

  /** Backends read these as facts about a span, which its caller must not be able to state. */
  private static final Set<String> RESERVED =
      Set.of(
          "ai",
          "anthropic",
          "aws",
          "azure",
          "client",
          "db",
          "embedding",
          "error",
          "exception",
          "gcp",
          "gen_ai",
          "http",
          "ibm",
          "input",
          "jsonrpc",
          "langfuse",
          "langsmith",
          "llm",
          "mcp",
          "network",
          "openai",
          "openinference",
          "otel",
          "output",
          "retrieval",
          "rpc",
          "server",
          "service",
          "spanmint",
          "telemetry",
          "tool",
          "traceloop",
          "url");

  /** Returns null if there is nothing to send. Attributes past the limits are left out. */
  @Nullable String text(Faults faults) {
    Map<String, Object> members = new LinkedHashMap<>();
    if (conversation != null) {
      members.put(GEN_AI_CONVERSATION_ID.getKey(), conversation);
    }
    if (user != null) {
      members.put(USER_ID.getKey(), user);
    }
    int most = members.size() + MAX_ATTRIBUTES;
    String text = members.isEmpty() ? null : textOf(members);
    if (text == null && !members.isEmpty()) {
      faults.warn("No ids were sent to other services, since they are over " + LIMITS + ".");
      return null;
    }
    for (var attribute : attributes.asMap().entrySet()) {
      String name = attribute.getKey().getKey();
      if (Inheritance.isPrompt(name) || typeOf(attribute.getValue()) == null) {
        continue;
      } else if (!mayCross(name)) {
        faults.warn(name + " was not sent to other services, since its namespace is reserved.");
        continue;
      }
      members.put(name, attribute.getValue());
      String longer = members.size() > most ? null : textOf(members);
      if (longer == null) {
        members.remove(name);
        faults.warn("Attributes past " + LIMITS + " were not sent to other services.");
      } else {
        text = longer;
      }
    }
    return text;
  }

  /** Reads what a caller has sent. What is malformed or past the limits gives no ids at all. */
  static Ids parse(String text, Faults faults) {
    Tree sent = fits(text) ? Trees.parse(text.getBytes(UTF_8)) : Tree.ABSENT;
    if (sent.value() instanceof Map<?, ?> members) {
      AttributesBuilder accepted = Attributes.builder();
      members.forEach((name, value) -> accept(accepted, (String) name, value));
      Attributes attributes = accepted.build();
      if (attributes.size() <= MAX_ATTRIBUTES) {
        return new Ids(
            sent.get(GEN_AI_CONVERSATION_ID.getKey()).text(),
            sent.get(USER_ID.getKey()).text(),
            attributes);
      }
    }
    faults.warn(
        "A caller's "
            + IdsBaggage.KEY
            + " was ignored: it is no JSON object, or is over "
            + LIMITS
            + ".");
    return new Ids(null, null, Attributes.empty());
  }

  private static @Nullable String textOf(Map<String, Object> members) {
    String text = Trees.json(new Tree(members));
    if (text == null) {
      return null;
    }
    String whole =
        LONE_SURROGATE
            .matcher(text)
            .replaceAll(half -> "\\\\u" + Integer.toHexString(half.group().charAt(0)));
    return fits(whole) ? whole : null;
  }

  private static boolean fits(String text) {
    return text.length() <= MAX_BYTES && text.getBytes(UTF_8).length <= MAX_BYTES;
  }

  private static boolean mayCross(String name) {
    return !name.equals(USER_ID.getKey())
        && Inheritance.refusal(name) == null
        && !RESERVED.contains(name.split("\\.", 2)[0]);
  }

  @SuppressWarnings("unchecked") // The key is made for the value's type.
  private static void accept(AttributesBuilder attributes, String name, @Nullable Object sent) {
    Object value =
        sent instanceof List<?> items ? items.stream().map(Ids::widened).toList() : widened(sent);
    AttributeType type = typeOf(value);
    if (value == null || type == null || !mayCross(name)) {
      return;
    }
    AttributeKey<?> key =
        switch (type) {
          case STRING -> AttributeKey.stringKey(name);
          case BOOLEAN -> AttributeKey.booleanKey(name);
          case LONG -> AttributeKey.longKey(name);
          case DOUBLE -> AttributeKey.doubleKey(name);
          case STRING_ARRAY -> AttributeKey.stringArrayKey(name);
          case BOOLEAN_ARRAY -> AttributeKey.booleanArrayKey(name);
          case LONG_ARRAY -> AttributeKey.longArrayKey(name);
          default -> AttributeKey.doubleArrayKey(name);
        };
    attributes.put((AttributeKey<Object>) key, value);
  }

  private static @Nullable Object widened(@Nullable Object value) {
    return value instanceof Integer small ? Long.valueOf(small) : value;
  }

  /** Returns null for a value whose type JSON would not keep, such as NaN or an empty list. */
  private static @Nullable AttributeType typeOf(@Nullable Object value) {
    if (value instanceof List<?> items && !items.isEmpty()) {
      AttributeType type = scalarTypeOf(items.get(0));
      return type != null && items.stream().allMatch(item -> scalarTypeOf(item) == type)
          ? AttributeType.valueOf(type.name() + "_ARRAY")
          : null;
    }
    return scalarTypeOf(value);
  }

  private static @Nullable AttributeType scalarTypeOf(@Nullable Object value) {
    if (value instanceof String) {
      return AttributeType.STRING;
    } else if (value instanceof Boolean) {
      return AttributeType.BOOLEAN;
    } else if (value instanceof Long) {
      return AttributeType.LONG;
    }
    return value instanceof Double number && Double.isFinite(number) ? AttributeType.DOUBLE : null;
  }
}
