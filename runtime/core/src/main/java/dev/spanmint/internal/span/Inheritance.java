package dev.spanmint.internal.span;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_VERSION;

import dev.spanmint.internal.content.ContentKeys;
import dev.spanmint.internal.faults.Faults;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import org.jspecify.annotations.Nullable;

/** Which attributes a turn may pass down, and how an inner scope's join an outer one's. */
public final class Inheritance {
  private Inheritance() {}

  /** Returns why a key cannot be inherited, or null if it can. */
  public static @Nullable String refusal(String key) {
    if (ContentKeys.isContent(key)) {
      return "it holds content";
    }
    return OneSpanKeys.contains(key) ? "it describes one span alone" : null;
  }

  /** Tells whether a key names the prompt, which of all spans below only model calls show. */
  public static boolean isPrompt(String key) {
    return key.equals(GEN_AI_PROMPT_NAME.getKey()) || key.equals(GEN_AI_PROMPT_VERSION.getKey());
  }

  /** Returns the attributes with one more, unless its key is refused. */
  public static <T> Attributes with(Attributes given, AttributeKey<T> key, T value, Faults faults) {
    String refusal = refusal(key.getKey());
    if (refusal != null) {
      faults.warn(key.getKey() + " was left out: it cannot be inherited, since " + refusal + ".");
      return given;
    }
    return merge(given, Attributes.of(key, value));
  }

  /** Returns both sets, in which the inner values win. */
  static Attributes merge(Attributes outer, Attributes inner) {
    if (outer.isEmpty() || inner.isEmpty()) {
      return inner.isEmpty() ? outer : inner;
    }
    // A version belongs to the prompt that it came with.
    String prompt = inner.get(GEN_AI_PROMPT_NAME);
    String earlier = outer.get(GEN_AI_PROMPT_NAME);
    boolean otherPrompt = prompt != null && earlier != null && !prompt.equals(earlier);
    return outer.toBuilder()
        .removeIf(
            key -> find(inner, key.getKey()) != null || (otherPrompt && isPrompt(key.getKey())))
        .putAll(inner)
        .build();
  }

  /** Tells whether some key has a different value in each set. */
  static boolean disagree(Attributes some, Attributes others) {
    return some.asMap().entrySet().stream()
        .anyMatch(
            entry -> {
              Object other = find(others, entry.getKey().getKey());
              return other != null && !other.equals(entry.getValue());
            });
  }

  /** Finds a value by its key's name alone, whatever its type. */
  static @Nullable Object find(Attributes attributes, String name) {
    for (var entry : attributes.asMap().entrySet()) {
      if (entry.getKey().getKey().equals(name)) {
        return entry.getValue();
      }
    }
    return null;
  }
}
