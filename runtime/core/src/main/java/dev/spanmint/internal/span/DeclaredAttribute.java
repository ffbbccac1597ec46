package dev.spanmint.internal.span;

import dev.spanmint.internal.content.ContentKeys;
import io.opentelemetry.api.common.AttributeKey;
import org.jspecify.annotations.Nullable;

/** An attribute given to a builder, linked to those given before it. */
public record DeclaredAttribute<T>(
    AttributeKey<T> key, T value, @Nullable DeclaredAttribute<?> earlier) {
  @Nullable String find(AttributeKey<String> wanted) {
    for (DeclaredAttribute<?> each = this; each != null; each = each.earlier) {
      if (each.key.getKey().equals(wanted.getKey()) && each.value instanceof String text) {
        return text;
      }
    }
    return null;
  }

  /** Sets, in the order given, either the content attributes or all the others. */
  void setOn(LiveSpan span, boolean content) {
    if (earlier != null) {
      earlier.setOn(span, content);
    }
    if (ContentKeys.isContent(key.getKey()) == content) {
      span.setAttribute(key, value, content);
    }
  }
}
