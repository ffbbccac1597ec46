package dev.spanmint.processor.kotlin;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/**
 * A class that the Kotlin compiler made.
 *
 * @param members its functions and its properties' accessors, whether or not Java can see them
 * @param components the properties of a data class's constructor, in order
 * @param sealedSubclasses by qualified name
 */
public record KotlinClass(
    Form form,
    List<KotlinMember> members,
    List<Component> components,
    List<String> sealedSubclasses) {
  /** The annotation that every such class has. */
  public static final String METADATA = "kotlin.Metadata";

  /** The annotation on the stub of a class that the Kotlin plugin traces. */
  public static final String TRACED_IN_PLACE = "dev.spanmint.generated.TracedInPlace";

  /**
   * A cache. Its values refer to no element, so entries are collected when their compilation is.
   */
  private static final Map<TypeElement, Optional<KotlinClass>> DECODED =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** What the class stands for. */
  public enum Form {
    CLASS,
    DATA_CLASS,
    SEALED,
    /** An object or a companion object. */
    OBJECT,
    /** The top-level declarations of a file. */
    FILE,
    /** A helper of the compiler's, such as {@code DefaultImpls}. */
    SYNTHETIC
  }

  /**
   * A property of a data class.
   *
   * @param accessors the JVM names of the methods that can give its value, best first
   * @param hidesRedaction whether its parameter has, or may have, a {@code @Redact} that Java
   *     cannot see, since the constructor takes a value class
   */
  public record Component(
      String name, List<String> accessors, boolean hasDefault, boolean hidesRedaction) {}

  /** What the element was in Kotlin, if it is a class and comes from there. */
  public static Optional<KotlinClass> of(Element element) {
    if (element instanceof TypeElement type && isKotlin(type)) {
      return DECODED.computeIfAbsent(type, KotlinMetadata::decode);
    }
    return Optional.empty();
  }

  /** Whether the element is a Kotlin class of that form. */
  public static boolean is(Element element, Form form) {
    return of(element).filter(kotlin -> kotlin.form == form).isPresent();
  }

  /** Whether a member has an annotation of Spanmint's, which Java may not see. */
  public boolean hasAnnotatedMember() {
    return members.stream().anyMatch(KotlinMember::isAnnotated);
  }

  /** Whether the Kotlin compiler made the class. Unlike {@link #of}, this decodes nothing. */
  public static boolean isKotlin(TypeElement type) {
    for (AnnotationMirror mirror : type.getAnnotationMirrors()) {
      TypeElement annotation = (TypeElement) mirror.getAnnotationType().asElement();
      if (annotation.getQualifiedName().contentEquals(METADATA)) {
        return true;
      }
    }
    return false;
  }
}
