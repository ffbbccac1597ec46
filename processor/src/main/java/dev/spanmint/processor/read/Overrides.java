package dev.spanmint.processor.read;

import dev.spanmint.annotations.Redact;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import org.jspecify.annotations.Nullable;

/** Tells whether an annotation on a method that has no span here holds through inheritance. */
public final class Overrides {
  private final List<TypeElement> types;
  private final DeclarationReader reader;
  private final Compilation compilation;
  private @Nullable Set<ExecutableElement> inherited;

  /** For the annotated types of one round. */
  public Overrides(List<TypeElement> types, DeclarationReader reader, Compilation compilation) {
    this.types = types;
    this.reader = reader;
    this.compilation = compilation;
  }

  /**
   * Whether it repeats what the method inherits, a subtype gives the method a span, or it is a
   * {@code @Redact} that {@code wrap} will find.
   */
  public boolean giveEffectTo(AnnotationUse use) {
    Element element = use.element();
    Element around = element instanceof ExecutableElement ? element : element.getEnclosingElement();
    return around instanceof ExecutableElement method
        && (isRepeated(use, method)
            || inherited().contains(method)
            || (use.is(Redact.class) && canBeWrapped(method)));
  }

  /** Whether it implements a traced method of an interface, in a type that is no wrapper. */
  private boolean canBeWrapped(ExecutableElement method) {
    TypeElement owner = Mirrors.owner(method);
    Map<String, DeclaredType> supertypes = compilation.supertypes(owner.asType());
    List<ExecutableElement> overridden =
        Members.of(owner, compilation).stream()
            .filter(member -> member.method().equals(method))
            .flatMap(member -> member.declarations().stream())
            .toList();
    return !supertypes.containsKey("dev.spanmint.generated.Traced")
        && supertypes.values().stream()
            .map(Mirrors::element)
            .filter(type -> type.getKind().isInterface() && DeclarationReader.declaresSpans(type))
            .flatMap(type -> tracedIn(type).stream())
            .anyMatch(member -> overridden.contains(member.method()));
  }

  /** An IDE copies the annotations when it writes an override. */
  private boolean isRepeated(AnnotationUse use, ExecutableElement method) {
    int index = method.getParameters().indexOf(use.element());
    return Members.of(Mirrors.owner(method), compilation).stream()
        .filter(member -> member.method().equals(method))
        .flatMap(member -> member.declarations().stream().skip(1))
        .<Element>map(overridden -> index < 0 ? overridden : overridden.getParameters().get(index))
        .flatMap(twin -> AnnotationUse.ours(twin).stream())
        .anyMatch(use::repeats);
  }

  /** Every declaration of every traced method. Few builds need it, so it is read on demand. */
  private Set<ExecutableElement> inherited() {
    if (inherited == null) {
      Set<ExecutableElement> found = new HashSet<>();
      types.stream()
          .filter(DeclarationReader::declaresSpans)
          .flatMap(type -> tracedIn(type).stream())
          .forEach(member -> found.addAll(member.declarations()));
      inherited = found;
    }
    return inherited;
  }

  private List<Member> tracedIn(TypeElement type) {
    try {
      return reader.tracedMembers(type);
    } catch (UnresolvedException waitsForItsSupertype) {
      return List.of();
    }
  }
}
