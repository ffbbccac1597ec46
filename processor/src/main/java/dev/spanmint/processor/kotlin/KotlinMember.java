package dev.spanmint.processor.kotlin;

import java.util.List;
import java.util.Optional;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * A Kotlin function, or an accessor of a property.
 *
 * @param name the function's or the property's, without what the compiler adds on the JVM
 * @param parameters those between the parentheses: no receiver and no continuation
 * @param isPublicFunction whether it is public and written as a function, as an entry point is
 * @param isAnnotated whether it or a parameter has an annotation of Spanmint's. Known from Kotlin
 *     2.4, and before that with {@code -Xannotations-in-metadata}.
 */
public record KotlinMember(
    String name,
    JvmSignature signature,
    List<Parameter> parameters,
    boolean isSuspend,
    boolean isPrivate,
    boolean isPublicFunction,
    boolean isAnnotated) {

  /** A parameter, by the name that it has in Kotlin, which may be a keyword of Java. */
  public record Parameter(String name, boolean hasDefault) {}

  /** The Kotlin declaration that a method stands for, if there is one. */
  public static Optional<KotlinMember> of(Element element) {
    if (element.getKind() != ElementKind.METHOD) {
      return Optional.empty();
    }
    return classAround(element).stream()
        .flatMap(owner -> owner.members().stream())
        .filter(member -> member.signature.isOf((ExecutableElement) element))
        .findFirst();
  }

  /** The element's name as its author wrote it, in either language. */
  public static String sourceName(Element element) {
    return of(element).map(KotlinMember::name).orElse(element.getSimpleName().toString());
  }

  /** The method's name on the JVM, without the module's name that an internal one ends in. */
  public static String plainName(Element method) {
    String name = method.getSimpleName().toString();
    return name.startsWith(sourceName(method) + "$") ? sourceName(method) : name;
  }

  /**
   * Whether the Kotlin compiler added the method, which then repeats the annotations of another:
   * for {@code @JvmOverloads}, {@code @JvmStatic}, an interface's body or a data class's {@code
   * copy}.
   */
  public static boolean isCopy(Element element) {
    return element.getKind() == ElementKind.METHOD
        && classAround(element).filter(owner -> owner.form() != KotlinClass.Form.FILE).isPresent()
        && of(element).isEmpty();
  }

  /** What Kotlin says of a method's parameter, or of a data class's constructor's. */
  public static Optional<Parameter> parameter(Element parameter) {
    if (!(parameter.getEnclosingElement() instanceof ExecutableElement method)) {
      return Optional.empty();
    }
    int index = method.getParameters().indexOf(parameter);
    if (method.getKind() == ElementKind.CONSTRUCTOR) {
      return classAround(method)
          .map(KotlinClass::components)
          .filter(components -> components.size() == method.getParameters().size())
          .map(components -> components.get(index))
          .map(component -> new Parameter(component.name(), component.hasDefault()));
    }
    return of(method).flatMap(member -> member.parameterAt(index));
  }

  /** Whether the element is a parameter that Kotlin callers may leave out. */
  public static boolean hasDefault(Element element) {
    return parameter(element).filter(Parameter::hasDefault).isPresent();
  }

  /** Whether Java code can call or override it in {@code owner}, the class that declares it. */
  public boolean isVisibleIn(TypeElement owner) {
    return SourceVersion.isName(signature.name())
        && ElementFilter.methodsIn(owner.getEnclosedElements()).stream().anyMatch(signature::isOf);
  }

  private Optional<Parameter> parameterAt(int jvmIndex) {
    int receivers = signature.parameterTypes().size() - parameters.size() - (isSuspend ? 1 : 0);
    int index = jvmIndex - receivers;
    return index >= 0 && index < parameters.size()
        ? Optional.of(parameters.get(index))
        : Optional.empty();
  }

  private static Optional<KotlinClass> classAround(Element member) {
    return Optional.ofNullable(member.getEnclosingElement()).flatMap(KotlinClass::of);
  }
}
