package dev.spanmint.processor.read;

import dev.spanmint.processor.view.Spans;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/**
 * All that a type declares or inherits, not yet validated.
 *
 * @param isManual whether it asks for no wrapper
 * @param constructors those that a subclass can call
 * @param methods those that have a span
 * @param forwarded those without a span that a wrapper must override all the same
 */
public record Declarations(
    TypeElement type,
    boolean isManual,
    List<Member> constructors,
    List<DeclaredMethod> methods,
    List<Member> forwarded,
    List<Spans.UnclearEntry> unclearEntries,
    List<Spans.TakenEntry> takenEntries) {

  /** The same type with no span, whose wrapper only passes each call on. */
  public Declarations withoutSpans() {
    List<Member> passedOn =
        repeatedMembers().stream()
            .filter(member -> isInterface() && member.is(Modifier.PUBLIC))
            .filter(member -> !member.is(Modifier.STATIC) && !member.isOfObject())
            .toList();
    return new Declarations(
        type, isManual, constructors, List.of(), passedOn, List.of(), List.of());
  }

  /** Whether its wrapper is a decorator rather than a subclass. */
  public boolean isInterface() {
    return type.getKind().isInterface();
  }

  /** Whether the wrapper opens the method's span. A subclass cannot call an abstract one. */
  public boolean isWrapped(DeclaredMethod method) {
    return isInterface() || !method.member().is(Modifier.ABSTRACT);
  }

  /** The methods whose span the wrapper opens. */
  public List<DeclaredMethod> wrappedMethods() {
    return methods.stream().filter(this::isWrapped).toList();
  }

  /** The constructors and methods that the wrapper repeats. */
  public List<Member> repeatedMembers() {
    Stream<Member> traced = wrappedMethods().stream().map(DeclaredMethod::member);
    return Stream.of(constructors.stream(), traced, forwarded.stream()).flatMap(s -> s).toList();
  }
}
