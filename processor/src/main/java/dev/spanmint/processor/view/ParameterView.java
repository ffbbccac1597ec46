package dev.spanmint.processor.view;

import dev.spanmint.annotations.Attribute;
import dev.spanmint.annotations.Redact;
import dev.spanmint.processor.model.IdKind;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A parameter of a method that has a span. */
public interface ParameterView {
  /** The parameter in each declaration of its method, nearest first. */
  List<? extends DeclarationView> lineage();

  /** Its type, with the supertypes' type arguments filled in. */
  ValueView value();

  /** The id annotations that hold for it, in the order of {@link IdKind}. */
  default Map<IdKind, AnnotationView> ids() {
    Map<IdKind, AnnotationView> ids = new EnumMap<>(IdKind.class);
    for (IdKind id : IdKind.values()) {
      DeclarationView.nearest(lineage(), AnnotationView.PREFIX + id.annotation())
          .ifPresent(use -> ids.put(id, use));
    }
    return ids;
  }

  /** The {@code @Attribute} that holds for it. */
  default Optional<DeclaredAttribute> attribute() {
    return DeclarationView.nearest(lineage(), Attribute.class.getName())
        .map(use -> DeclaredAttribute.ofParameter(use, value()));
  }

  /** The {@code @Redact} that holds for it. */
  default Optional<AnnotationView> redaction() {
    return DeclarationView.nearest(lineage(), Redact.class.getName());
  }

  /** Whether it is part of the work's input: no id, and nothing that a framework supplies. */
  default boolean isInput() {
    boolean isSupplied =
        switch (value().className()) {
          case "dev.spanmint.Spanmint",
              "org.springframework.ai.chat.model.ToolContext",
              "dev.langchain4j.invocation.InvocationParameters",
              "kotlin.coroutines.CoroutineContext",
              "kotlinx.coroutines.CoroutineScope",
              "kotlinx.coroutines.channels.ProducerScope",
              "kotlinx.coroutines.flow.FlowCollector" ->
              true;
          default -> false;
        };
    return ids().isEmpty()
        && !isSupplied
        && DeclarationView.nearest(
                lineage().subList(0, 1), "dev.langchain4j.agent.tool.ToolMemoryId")
            .isEmpty();
  }
}
