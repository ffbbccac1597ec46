package dev.spanmint.processor.view;

import dev.spanmint.processor.conventions.KeyType;
import java.util.Optional;

/**
 * An {@code @Attribute} or a {@code @ResultAttribute}.
 *
 * @param keyElement the annotation's element that holds the key
 * @param type the attribute type that holds values of {@code valueType}, if one does
 */
public record DeclaredAttribute(
    AnnotationView annotation, String keyElement, ValueView valueType, Optional<KeyType> type) {

  private static final String FINISH_REASONS = "gen_ai.response.finish_reasons";

  static DeclaredAttribute ofParameter(AnnotationView use, ValueView value) {
    return new DeclaredAttribute(use, "value", value, value.keyType());
  }

  /** A {@code @ResultAttribute} whose path arrives at that type. */
  public static DeclaredAttribute ofResult(AnnotationView use, ValueView end) {
    // Most replies have one finish reason, where the conventions have a list.
    boolean isReasons = use.text("key").equals(FINISH_REASONS);
    Optional<KeyType> type =
        end.keyType()
            .map(given -> isReasons && given == KeyType.STRING ? KeyType.STRING_ARRAY : given);
    return new DeclaredAttribute(use, "key", end, type);
  }

  /** The attribute's key. */
  public String key() {
    return annotation.text(keyElement);
  }

  /** Whether the spans below get it too. */
  public boolean isInherited() {
    return annotation.says("inherited", true);
  }
}
