package dev.spanmint.processor.read;

import dev.spanmint.processor.kotlin.KotlinMember;
import dev.spanmint.processor.model.IdKind;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/**
 * A parameter of a method that has a span.
 *
 * @param type its type, with the supertypes' type arguments filled in
 * @param ids the id annotations that hold for it, in the order of {@link IdKind}
 */
public record DeclaredParameter(
    VariableElement element,
    String name,
    TypeMirror type,
    Map<IdKind, AnnotationUse> ids,
    Optional<DeclaredAttribute> attribute,
    Optional<AnnotationUse> redaction) {

  /**
   * Its name in content and schemas. Kotlin allows some that Java does not, such as {@code long}.
   */
  public String label() {
    return KotlinMember.parameter(element)
        .map(KotlinMember.Parameter::name)
        .orElse(name.startsWith("$this$") ? "this" : name);
  }

  /** Whether it is part of the work's input: no id, and nothing that a framework supplies. */
  public boolean isInput() {
    return ids.isEmpty()
        && !Mirrors.className(type).equals("org.springframework.ai.chat.model.ToolContext")
        && !Mirrors.className(type).equals("dev.langchain4j.invocation.InvocationParameters")
        && !AnnotationUse.isOn(element, "dev.langchain4j.agent.tool.ToolMemoryId");
  }
}
