package dev.spanmint.processor.view;

import dev.spanmint.annotations.ResultAttribute;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A method of a class, whether that declares or inherits it. */
public interface MemberView {
  /** LangChain4j's annotation, which offers a method to a model and can give a tool its name. */
  String LANGCHAIN4J_TOOL = "dev.langchain4j.agent.tool.Tool";

  /** Spring AI's annotation, which offers a method to a model. */
  String SPRING_AI_TOOL = "org.springframework.ai.tool.annotation.Tool";

  /** The declaration that a call runs, then those that it overrides, nearest first. */
  List<? extends DeclarationView> lineage();

  /** Whether it has no body. */
  boolean isAbstract();

  /** Whether it is a public instance method that the user wrote, and none of {@code Object}'s. */
  boolean canBeEntryPoint();

  /** The declaration that a call runs. */
  default DeclarationView declaration() {
    return lineage().get(0);
  }

  /** The name under which a framework offers it to a model, if it does. */
  default Optional<String> frameworkToolName() {
    return lineage().stream()
        .<AnnotationView>flatMap(each -> each.annotations().stream())
        .filter(use -> use.name().equals(LANGCHAIN4J_TOOL) || use.name().equals(SPRING_AI_TOOL))
        .map(use -> use.text("name").isBlank() ? declaration().name() : use.text("name"))
        .findFirst();
  }

  /** Those of its lineage. An override's take the place of inherited ones with the same key. */
  default List<AnnotationView> resultAttributes() {
    List<AnnotationView> uses = new ArrayList<>();
    Set<String> nearerKeys = new HashSet<>();
    for (DeclarationView method : lineage()) {
      method.annotations().stream()
          .filter(use -> use.is(ResultAttribute.class) && !nearerKeys.contains(use.text("key")))
          .forEach(uses::add);
      uses.forEach(use -> nearerKeys.add(use.text("key")));
    }
    return uses;
  }
}
