package dev.spanmint.processor.read;

import dev.spanmint.processor.kotlin.KotlinClass;
import dev.spanmint.processor.kotlin.KotlinMember;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Searches a round's sources for annotations. */
public final class AnnotatedTypes {
  /** These stay in code that Lombok has already been run on. */
  private static final Set<String> INERT_LOMBOK = Set.of("lombok.Generated", "lombok.NonNull");

  private final List<TypeElement> found = new ArrayList<>();
  private boolean usesLombok;

  /** Searches the top-level types and all that are nested in them. */
  public AnnotatedTypes(Collection<TypeElement> roots) {
    roots.forEach(this::search);
    found.sort(Comparator.comparing(type -> type.getQualifiedName().toString()));
  }

  /** The type, its fields, methods and constructors, and their parameters. */
  public static Stream<Element> declarationsIn(TypeElement type) {
    List<Element> declarations = new ArrayList<>(List.of(type));
    for (Element member : type.getEnclosedElements()) {
      if (KotlinMember.isCopy(member)) {
        continue;
      }
      if (member instanceof ExecutableElement method) {
        declarations.add(method);
        declarations.addAll(method.getParameters());
      } else if (!(member instanceof TypeElement)) {
        declarations.add(member);
      }
    }
    return declarations.stream();
  }

  /** The types that have any annotation of Spanmint's, by name. */
  public List<TypeElement> withOurs() {
    return found;
  }

  /** Whether Lombok has members to add to any of the sources. */
  public boolean usesLombok() {
    return usesLombok;
  }

  private void search(TypeElement type) {
    List<AnnotationUse> uses =
        declarationsIn(type).flatMap(element -> AnnotationUse.on(element).stream()).toList();
    if (uses.stream().anyMatch(AnnotationUse::isOurs)
        || KotlinClass.of(type).filter(KotlinClass::hasAnnotatedMember).isPresent()) {
      found.add(type);
    }
    usesLombok |=
        uses.stream()
            .map(AnnotationUse::name)
            .anyMatch(name -> name.startsWith("lombok.") && !INERT_LOMBOK.contains(name));
    ElementFilter.typesIn(type.getEnclosedElements()).forEach(this::search);
  }
}
