package dev.spanmint.processor.read;

import dev.spanmint.processor.conventions.KeyType;
import java.util.Optional;
import javax.lang.model.type.TypeMirror;

/**
 * An {@code @Attribute} or a {@code @ResultAttribute}.
 *
 * @param keyElement the annotation's element that holds the key
 * @param type the attribute type that holds values of {@code valueType}, if one does
 */
public record DeclaredAttribute(
    AnnotationUse annotation, String keyElement, TypeMirror valueType, Optional<KeyType> type) {

  /** The attribute's key. */
  public String key() {
    return annotation.text(keyElement);
  }

  /** Whether the spans below get it too. */
  public boolean isInherited() {
    return annotation.says("inherited", true);
  }
}
