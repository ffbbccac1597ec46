package dev.spanmint.processor.check;

import dev.spanmint.processor.conventions.KeyType;
import java.util.List;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/**
 * The attribute check as the processor calls it, under any compiler. It applies the build's options
 * and {@code @SuppressWarnings}, and reports each mistake once, however often it is asked.
 *
 * <p>Make one in {@code Processor.init}, and list {@link CheckOptions#NAMES} as supported options.
 * Generate code whatever it finds: under javac its errors come after processing, with those of the
 * method bodies, and a missing wrapper would bury them in unresolved names.
 */
public final class AnnotationCheck {
  private final KeyRules rules;
  private final ProcessingEnvironment environment;

  /** An annotation's value in the source. */
  public record Site(Element element, AnnotationMirror annotation, AnnotationValue value) {}

  /** The check of one compilation. */
  public AnnotationCheck(ProcessingEnvironment environment) {
    this.environment = environment;
    this.rules = new KeyRules(CheckOptions.ofProcessor(environment.getOptions()));
  }

  /** Takes in an {@code @AttributeSet}. Call it for each of a round's sets before any key. */
  public void declare(TypeElement set) {
    AttributeSets.read(set).ifPresent(rules::declare);
  }

  /** The types that a known key may have, the usual one first. Empty for any other key. */
  public List<KeyType> typesOf(String key) {
    return rules.typesOf(key);
  }

  /** Checks a key that is recorded with the given type, as in {@code @Attribute("key")}. */
  public void key(String key, KeyType type, Site site) {
    report(rules.checkKey(key, type, site.element()::toString), site);
  }

  /** Checks a value of a key, such as {@code @Chat}'s provider for {@code gen_ai.provider.name}. */
  public void value(String key, String value, Site site) {
    report(rules.checkValue(key, value), site);
  }

  private void report(Optional<Finding> finding, Site site) {
    finding
        .filter(found -> !found.tag().isSuppressedAt(site.element()))
        .ifPresent(
            found ->
                environment
                    .getMessager()
                    .printMessage(
                        found.tag().level(),
                        found.message(),
                        site.element(),
                        site.annotation(),
                        site.value()));
  }
}
