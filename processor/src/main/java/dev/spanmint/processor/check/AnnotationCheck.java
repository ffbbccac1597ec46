package dev.spanmint.processor.check;

import com.palantir.javapoet.JavaFile;
import dev.spanmint.processor.conventions.KeyType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.annotation.processing.Messager;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/**
 * The attribute check as the processor calls it, under any compiler. It applies the build's options
 * and {@code @SuppressWarnings}, and reports each mistake once, however often it is asked.
 *
 * <p>Make one in {@code Processor.init}, and list {@link CheckOptions#NAMES} as supported options.
 * Generate code whatever it finds: under javac its errors come after processing, with those of the
 * method bodies, and a missing wrapper would bury them in unresolved names. Ask only about
 * annotations in the sources being compiled, since a class file has lost its suppressions.
 */
public final class AnnotationCheck {
  private final ProcessingEnvironment environment;
  private final Elements elements;
  private final CheckOptions options;
  private final Optional<Handover.Receiver> plugin;
  private final Set<String> indexed = new HashSet<>();
  private final Set<List<String>> asked = new HashSet<>();
  private @Nullable KeyRules rules;

  /** An annotation's value in the source. */
  public record Site(Element element, AnnotationMirror annotation, AnnotationValue value) {}

  /** The check of one compilation. */
  public AnnotationCheck(ProcessingEnvironment environment) {
    this.environment = environment;
    this.elements = environment.getElementUtils();
    this.options = Handover.share(elements, readOptions(environment));
    this.plugin = Handover.receiver(elements);
  }

  /**
   * Takes in an {@code @AttributeSet}, and writes its entry in the {@link SetIndex}. Call it for
   * each of a round's sets before any key.
   */
  public void declare(TypeElement type) {
    DeclaredSet set = AttributeSets.read(type).orElseThrow();
    rules().declare(set);
    // The set's keys are now declared, so this can only find a core key given the wrong type.
    Site namespace = AttributeSets.namespaceOf(type).orElseThrow();
    set.members().forEach(member -> key(member.key(), member.type(), namespace));
    if (indexed.add(set.name())) {
      new SetIndex(elements).entryFor(type, set).ifPresent(entry -> write(entry, type));
    }
  }

  /** Checks a key that is recorded with the given type, as in {@code @Attribute("key")}. */
  public void key(String key, KeyType type, Site site) {
    ask(site, key, place -> place.checkKey(rules(), key, type));
  }

  /** Checks a value of a key, such as {@code @Chat}'s provider for {@code gen_ai.provider.name}. */
  public void value(String key, String value, Site site) {
    ask(site, key + "=" + value, place -> place.checkValue(rules(), key, value));
  }

  /** Checks that the spans below can have the key of an {@code @Attribute(inherited = true)}. */
  public void inherited(String key, Site site) {
    ask(
        site,
        "inherited " + key,
        place -> place.checkInherited(rules(), key, Inheritance.ANNOTATION));
  }

  private void ask(Site site, String question, Consumer<Place> check) {
    // By name, because a compiler may make new elements in each round.
    List<String> identity = new ArrayList<>(List.of(question, site.annotation.toString()));
    for (Element e = site.element; e != null; e = e.getEnclosingElement()) {
      identity.add(e.toString());
    }
    if (!asked.add(identity)) {
      return;
    }
    if (plugin.isPresent()) {
      plugin.get().later(site, check);
    } else {
      Place place = new ElementPlace(environment.getMessager(), site);
      place.guard(() -> check.accept(place));
    }
  }

  private KeyRules rules() {
    if (rules == null) {
      rules =
          plugin
              .map(Handover.Receiver::rules)
              .orElseGet(() -> new KeyRules(options, new SetIndex(elements)));
    }
    return rules;
  }

  private void write(JavaFile entry, TypeElement set) {
    try {
      entry.writeTo(environment.getFiler());
    } catch (IOException e) {
      Finding failure = Finding.ofFault(e, set.toString());
      environment.getMessager().printMessage(failure.tag().level(), failure.message(), set);
    }
  }

  private static CheckOptions readOptions(ProcessingEnvironment environment) {
    try {
      return CheckOptions.ofProcessor(environment.getOptions());
    } catch (IllegalArgumentException e) {
      Finding bad = new Finding(Tag.CHECK_OPTION, "-Aspanmint.check: " + e.getMessage());
      environment.getMessager().printMessage(bad.tag().level(), bad.message());
      return CheckOptions.DEFAULT;
    }
  }

  private record ElementPlace(Messager messager, Site site) implements Place {
    @Override
    public String describe() {
      List<String> names = new ArrayList<>();
      Element e = site.element;
      for (; e != null && !(e instanceof TypeElement); e = e.getEnclosingElement()) {
        names.add(e.getSimpleName().toString());
      }
      names.add(String.valueOf(e));
      Collections.reverse(names);
      return String.join(".", names);
    }

    @Override
    public boolean suppresses(Tag tag) {
      return tag.isSuppressedAt(site.element);
    }

    @Override
    public void print(Finding finding) {
      messager.printMessage(
          finding.tag().level(), finding.message(), site.element, site.annotation, site.value);
    }
  }
}
