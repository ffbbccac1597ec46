package dev.spanmint.processor.read;

import dev.spanmint.processor.kotlin.KotlinClass;
import dev.spanmint.processor.kotlin.KotlinMember;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Reads the properties of Kotlin's data classes. */
public final class DataClasses {
  private DataClasses() {}

  /** Those of the constructor that Java can read: none that is private or of a value class. */
  static List<Property> properties(TypeElement type) {
    List<Property> properties = new ArrayList<>();
    for (KotlinClass.Component component : components(type)) {
      if (!component.hidesRedaction()) {
        List<Element> declarations = declarations(type, component);
        accessor(type, component)
            .ifPresent(
                getter -> properties.add(new Property(component.name(), getter, declarations)));
      }
    }
    return properties;
  }

  /** All places where {@code @Redact} can stand for a property, shown or not. */
  public static List<Element> propertyDeclarations(TypeElement type) {
    return components(type).stream().flatMap(each -> declarations(type, each).stream()).toList();
  }

  /** Whether the member reads a property that has, or may have, a mark that Java cannot see. */
  static boolean hidesRedactionOf(Element member) {
    return member.getEnclosingElement() instanceof TypeElement type
        && components(type).stream()
            .anyMatch(each -> each.hidesRedaction() && declarations(type, each).contains(member));
  }

  private static List<KotlinClass.Component> components(TypeElement type) {
    return KotlinClass.of(type).map(KotlinClass::components).orElse(List.of());
  }

  private static Optional<ExecutableElement> accessor(
      TypeElement type, KotlinClass.Component component) {
    List<ExecutableElement> methods = ElementFilter.methodsIn(type.getEnclosedElements());
    return component.accessors().stream()
        .filter(SourceVersion::isName)
        .flatMap(name -> methods.stream().filter(method -> Mirrors.name(method).equals(name)))
        .filter(method -> method.getParameters().isEmpty() && Mirrors.is(method, Modifier.PUBLIC))
        .findFirst();
  }

  /**
   * The field, the accessors and the constructor's parameter: Kotlin's versions differ on which.
   */
  private static List<Element> declarations(TypeElement type, KotlinClass.Component component) {
    List<Element> declarations = new ArrayList<>();
    for (Element member : type.getEnclosedElements()) {
      if (member.getKind() == ElementKind.CONSTRUCTOR) {
        ((ExecutableElement) member)
            .getParameters().stream()
                .filter(parameter -> nameOf(parameter).equals(component.name()))
                .forEach(declarations::add);
      } else if (KotlinMember.sourceName(member).equals(component.name())
          || component.accessors().contains(Mirrors.name(member))) {
        declarations.add(member);
      }
    }
    return List.copyOf(declarations);
  }

  private static String nameOf(Element parameter) {
    return KotlinMember.parameter(parameter)
        .map(KotlinMember.Parameter::name)
        .orElse(Mirrors.name(parameter));
  }
}
