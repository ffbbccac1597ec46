package dev.spanmint.processor.read;

import dev.spanmint.processor.kotlin.KotlinMember;
import dev.spanmint.processor.view.ParameterView;
import dev.spanmint.processor.view.ValueView;
import java.util.List;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/** A parameter of a method that has a span. */
public record DeclaredParameter(
    List<JavaDeclaration> lineage, String name, TypeMirror type, ValueView value)
    implements ParameterView {

  /** The parameter of the declaration that a call runs. */
  public VariableElement element() {
    return (VariableElement) lineage.get(0).element();
  }

  /**
   * Its name in content and schemas. Kotlin allows some that Java does not, such as {@code long}.
   */
  public String label() {
    return KotlinMember.parameter(element())
        .map(KotlinMember.Parameter::name)
        .orElse(name.startsWith("$this$") ? "this" : name);
  }

  /** It, as a member of its tool's arguments. */
  public ValueView.Slot slot() {
    return ((JavaValue) value).slot(label(), List.of(element()));
  }
}
