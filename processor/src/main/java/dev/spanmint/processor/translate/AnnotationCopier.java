package dev.spanmint.processor.translate;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.spanmint.processor.read.AnnotationUse;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.Mirrors;
import java.lang.annotation.Retention;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Copies other frameworks' annotations, which they look for on the wrapper. */
final class AnnotationCopier {
  /** They would be untrue of the copy, or illegal on it. */
  private static final Set<String> NEVER_COPIED =
      Set.of(
          "java.beans.ConstructorProperties",
          "java.lang.SafeVarargs",
          "kotlin.jvm.JvmOverloads",
          "lombok.Generated",
          "lombok.NonNull");

  private final TypeElement origin;
  private final Compilation compilation;
  private final Warnings warnings;

  AnnotationCopier(TypeElement origin, Compilation compilation, Warnings warnings) {
    this.origin = origin;
    this.compilation = compilation;
    this.warnings = warnings;
  }

  List<AnnotationSpec> copy(Element declaration) {
    return copy(AnnotationUse.on(declaration));
  }

  List<AnnotationSpec> copy(List<AnnotationUse> uses) {
    return uses.stream().filter(this::isCopied).map(this::spec).toList();
  }

  /** One that the compiler discards is for tools that have already seen the original. */
  private boolean isCopied(AnnotationUse use) {
    if (use.name().isEmpty() || use.isOurs() || NEVER_COPIED.contains(use.name())) {
      return false;
    }
    TypeElement type = Mirrors.element(use.mirror().getAnnotationType());
    boolean isDiscarded =
        AnnotationUse.find(type, Retention.class)
            .flatMap(retention -> retention.value("value"))
            .filter(
                policy ->
                    policy.getValue() instanceof Element name
                        && Mirrors.name(name).equals("SOURCE"))
            .isPresent();
    return !isDiscarded && compilation.canName(type, origin);
  }

  private AnnotationSpec spec(AnnotationUse use) {
    AnnotationSpec.Builder spec =
        AnnotationSpec.builder(className(use.mirror().getAnnotationType()));
    use.mirror()
        .getElementValues()
        .forEach(
            (element, value) -> {
              warnings.use(element);
              spec.addMember(Mirrors.name(element), value(value, use));
            });
    return spec.build();
  }

  private CodeBlock value(AnnotationValue written, AnnotationUse use) {
    Object value = use.resolved(written);
    if (value instanceof List<?> items) {
      return items.stream()
          .map(item -> value((AnnotationValue) item, use))
          .collect(CodeBlock.joining(", ", "{", "}"));
    } else if (value instanceof AnnotationMirror nested) {
      return CodeBlock.of("$L", spec(new AnnotationUse(use.element(), nested)));
    } else if (value instanceof VariableElement constant) {
      warnings.use(constant);
      return CodeBlock.of("$T.$N", className(constant.asType()), Mirrors.name(constant));
    } else if (value instanceof TypeMirror type) {
      return CodeBlock.of("$T.class", type.getKind() == TypeKind.DECLARED ? className(type) : type);
    } else if (value instanceof String text) {
      return CodeBlock.of("$S", text);
    }
    return CodeBlock.of("$L", literal(value));
  }

  /** Not by {@code Elements.getConstantExpression}, which under ecj does not escape. */
  private static String literal(Object primitive) {
    if (primitive instanceof Character c) {
      return Character.isLetterOrDigit(c) ? "'" + c + "'" : "(char) " + (int) c;
    } else if (primitive instanceof Float || primitive instanceof Double) {
      double number = ((Number) primitive).doubleValue();
      String suffix = primitive instanceof Float ? "f" : "";
      return Double.isFinite(number)
          ? primitive + suffix
          : (Double.isNaN(number) ? 0.0 : Math.signum(number)) + suffix + " / 0";
    }
    return primitive + (primitive instanceof Long ? "L" : "");
  }

  private ClassName className(TypeMirror type) {
    TypeElement element = Mirrors.element(type);
    Mirrors.typesAround(element).forEach(warnings::use);
    return ClassName.get(element);
  }
}
