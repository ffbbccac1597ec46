package dev.spanmint.processor.read;

import dev.spanmint.annotations.Redact;
import dev.spanmint.processor.kotlin.KotlinClass;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * A part of a type that is nothing but its parts, such as a record's component.
 *
 * @param declarations all places where an annotation of it may stand
 */
public record Property(String name, ExecutableElement accessor, List<Element> declarations) {

  /** Whether values of the class are captured as JSON objects of their properties. */
  public static boolean areOpenIn(TypeElement type) {
    return type.getKind() == ElementKind.RECORD
        || KotlinClass.is(type, KotlinClass.Form.DATA_CLASS);
  }

  /** The properties of a class for which {@link #areOpenIn} holds, and none for any other. */
  public static List<Property> of(TypeElement type) {
    if (KotlinClass.is(type, KotlinClass.Form.DATA_CLASS)) {
      return DataClasses.properties(type);
    }
    List<Property> properties = new ArrayList<>();
    for (Element component : type.getRecordComponents()) {
      String name = Mirrors.name(component);
      List<Element> declarations = new ArrayList<>(List.of(component));
      declarations.addAll(named(name, ElementFilter.fieldsIn(type.getEnclosedElements())));
      for (ExecutableElement constructor :
          ElementFilter.constructorsIn(type.getEnclosedElements())) {
        declarations.addAll(named(name, constructor.getParameters()));
      }
      for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
        if (Mirrors.name(method).equals(name) && method.getParameters().isEmpty()) {
          declarations.add(method);
          properties.add(new Property(name, method, List.copyOf(declarations)));
        }
      }
    }
    return properties;
  }

  /** Whether a field or a method is redacted, by its own mark or that of the property it reads. */
  public static boolean readsRedacted(Element member) {
    if (member.getKind() != ElementKind.METHOD && member.getKind() != ElementKind.FIELD) {
      return false;
    }
    return AnnotationUse.find(member, Redact.class).isPresent()
        || of(Mirrors.owner(member)).stream()
            .anyMatch(each -> each.declarations().contains(member) && each.isRedacted());
  }

  /** Whether it is kept out of captured content. */
  public boolean isRedacted() {
    return declarations.stream()
        .anyMatch(each -> AnnotationUse.find(each, Redact.class).isPresent());
  }

  /** Its type in one parameterisation of its class. */
  TypeMirror typeIn(DeclaredType owner, Compilation compilation) {
    return owner.getTypeArguments().isEmpty()
        ? accessor.getReturnType()
        : ((ExecutableType) compilation.types().asMemberOf(owner, accessor)).getReturnType();
  }

  private static List<? extends Element> named(String name, List<? extends Element> elements) {
    return elements.stream().filter(element -> Mirrors.name(element).equals(name)).toList();
  }
}
