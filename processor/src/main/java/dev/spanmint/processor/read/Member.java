package dev.spanmint.processor.read;

import dev.spanmint.processor.kotlin.KotlinClass;
import dev.spanmint.processor.kotlin.KotlinMember;
import dev.spanmint.processor.view.MemberView;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;

/**
 * A method or constructor of a type, whether it declares or inherits it.
 *
 * @param declarations the one that a call runs, then those that it overrides, nearest first
 * @param type its signature, with the supertypes' type arguments filled in
 * @param thrown the exceptions that an override may declare
 */
public record Member(
    List<ExecutableElement> declarations, ExecutableType type, List<? extends TypeMirror> thrown)
    implements MemberView {
  /** A member that overrides nothing and inherits no type arguments. */
  static Member of(ExecutableElement method) {
    return new Member(List.of(method), (ExecutableType) method.asType(), method.getThrownTypes());
  }

  /** The declaration that a call runs. */
  public ExecutableElement method() {
    return declarations.get(0);
  }

  /** The type that declares {@link #method}. */
  public TypeElement owner() {
    return Mirrors.owner(method());
  }

  /** Whether {@link #method} has the modifier. */
  public boolean is(Modifier modifier) {
    return Mirrors.is(method(), modifier);
  }

  /** Whether it is one of {@code Object}'s methods, or an override of one. */
  boolean isOfObject() {
    return declarations.stream()
        .anyMatch(each -> Mirrors.owner(each).getQualifiedName().contentEquals("java.lang.Object"));
  }

  @Override
  public List<JavaDeclaration> lineage() {
    return declarations.stream().map(JavaDeclaration::new).toList();
  }

  @Override
  public boolean isAbstract() {
    return is(Modifier.ABSTRACT);
  }

  @Override
  public boolean canBeEntryPoint() {
    return is(Modifier.PUBLIC) && !is(Modifier.STATIC) && !isOfObject() && !isImplied();
  }

  /** Whether it comes with being a record or an enum, or is no public function in Kotlin. */
  private boolean isImplied() {
    if (KotlinClass.of(owner()).isPresent()) {
      return KotlinMember.of(method()).filter(KotlinMember::isPublicFunction).isEmpty();
    }
    return owner().getQualifiedName().contentEquals("java.lang.Enum")
        || owner().getRecordComponents().stream()
            .anyMatch(component -> method().equals(component.getAccessor()));
  }

  /** The types of its result, parameters and exceptions, and the bounds of its type variables. */
  public List<TypeMirror> signatureTypes() {
    List<TypeMirror> types = new ArrayList<>(type.getParameterTypes());
    types.add(type.getReturnType());
    types.addAll(thrown);
    method().getTypeParameters().forEach(variable -> types.addAll(variable.getBounds()));
    return types;
  }
}
