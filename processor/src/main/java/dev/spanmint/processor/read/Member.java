package dev.spanmint.processor.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
    List<ExecutableElement> declarations, ExecutableType type, List<? extends TypeMirror> thrown) {
  private static final String SPRING_TOOL = "org.springframework.ai.tool.annotation.Tool";
  static final String LANGCHAIN4J_TOOL = "dev.langchain4j.agent.tool.Tool";
  private static final Set<String> FOREIGN_TOOLS = Set.of(SPRING_TOOL, LANGCHAIN4J_TOOL);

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
  public boolean isOfObject() {
    return declarations.stream()
        .anyMatch(each -> Mirrors.owner(each).getQualifiedName().contentEquals("java.lang.Object"));
  }

  /** Whether another framework offers it to a model, and looks for it on the object's own class. */
  public boolean isForeignTool() {
    return declarations.stream()
        .flatMap(each -> AnnotationUse.on(each).stream())
        .anyMatch(use -> FOREIGN_TOOLS.contains(use.name()));
  }

  /** The name under which a framework offers it to a model, if it does. */
  public Optional<String> frameworkToolName() {
    return declarations.stream()
        .flatMap(each -> AnnotationUse.on(each).stream())
        .filter(use -> FOREIGN_TOOLS.contains(use.name()))
        .map(use -> use.text("name").isBlank() ? Mirrors.name(method()) : use.text("name"))
        .findFirst();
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
