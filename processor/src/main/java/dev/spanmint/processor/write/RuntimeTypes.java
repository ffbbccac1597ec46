package dev.spanmint.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.spanmint.processor.model.Library;
import dev.spanmint.processor.model.SpanKind;
import java.util.List;

/** The classes that generated code refers to. The processor itself does not depend on them. */
final class RuntimeTypes {
  static final ClassName SPANMINT = Library.RUNTIME.entryPoint();
  static final ClassName FIELDS = ClassName.get("dev.spanmint.content", "Fields");
  static final ClassName TOOL_DEFINITION = ClassName.get("dev.spanmint.content", "ToolDefinition");
  static final ClassName INVOCATION = ClassName.get("dev.spanmint.generated", "Invocation");
  static final ClassName COLD_INVOCATION =
      ClassName.get("dev.spanmint.generated", "ColdInvocation");
  static final ClassName DECORATOR = ClassName.get("dev.spanmint.generated", "Decorator");
  static final ClassName FACADE = ClassName.get("dev.spanmint.generated", "Facade");
  static final ClassName REDACTION = ClassName.get("dev.spanmint.generated", "Redaction");
  static final TypeName REDACTIONS =
      ParameterizedTypeName.get(ClassName.get(List.class), REDACTION);
  static final ClassName TRACED = ClassName.get("dev.spanmint.generated", "Traced");
  static final ClassName VALUES = ClassName.get("dev.spanmint.generated", "Values");
  static final ClassName RETURNS = ClassName.get("dev.spanmint.generated", "Returns");
  static final ClassName ATTRIBUTE_KEY =
      ClassName.get("io.opentelemetry.api.common", "AttributeKey");
  static final ClassName NULLABLE = ClassName.get("org.jspecify.annotations", "Nullable");
  static final ClassName NULL_MARKED = ClassName.get("org.jspecify.annotations", "NullMarked");

  private RuntimeTypes() {}

  /** The typed span of a kind, such as {@code ToolSpan}. */
  static ClassName span(SpanKind kind) {
    return ClassName.get("dev.spanmint", kind.annotation() + "Span");
  }
}
