package dev.spanmint.processor.validate;

import static dev.spanmint.processor.read.Mirrors.describe;

import dev.spanmint.annotations.AttributeSet;
import dev.spanmint.processor.check.AttributeSets;
import dev.spanmint.processor.check.DeclaredSet;
import dev.spanmint.processor.check.KeyCalls;
import dev.spanmint.processor.check.ValueTypes;
import dev.spanmint.processor.conventions.KeyType;
import dev.spanmint.processor.kotlin.KotlinMember;
import dev.spanmint.processor.model.Library;
import dev.spanmint.processor.read.AnnotationUse;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.Mirrors;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** Checks that an {@code @AttributeSet} is an interface in which each method is one attribute. */
final class AttributeSetRules {
  private AttributeSetRules() {}

  static void check(TypeElement type, Compilation compilation, Report report) {
    AnnotationUse use = AnnotationUse.find(type, AttributeSet.class).orElseThrow();
    String namespace = use.text("value");
    SetFaults.ofNamespace(namespace)
        .ifPresent(fault -> report.add(Problem.INVALID_ATTRIBUTE_SET, use, "value", fault));
    if (type.getKind() == ElementKind.INTERFACE) {
      checkMethods(type, namespace, compilation, report);
    } else {
      report.add(Problem.INVALID_ATTRIBUTE_SET, use, SetFaults.noInterface(describe(type)));
    }
    if (!compilation.isAvailable(KeyCalls.ATTRIBUTE_KEY, type)) {
      DependencyRules.require(Library.RUNTIME, type, compilation, report);
    }
  }

  private static void checkMethods(
      TypeElement type, String namespace, Compilation compilation, Report report) {
    Map<String, ExecutableElement> byKey = new HashMap<>();
    for (ExecutableElement method : AttributeSets.methodsOf(type)) {
      compilation.requireResolved(method.getReturnType(), method);
      Optional<KeyType> keyType = ValueTypes.of(method.getReturnType());
      if (keyType.isEmpty() || !method.getParameters().isEmpty()) {
        report.add(Problem.INVALID_ATTRIBUTE_SET, method, SetFaults.noAttribute(describe(method)));
        continue;
      }
      String key =
          DeclaredSet.Member.of(namespace, KotlinMember.sourceName(method), keyType.get()).key();
      ExecutableElement first = byKey.putIfAbsent(key, method);
      if (first != null && !Mirrors.name(first).equals(Mirrors.name(method))) {
        report.add(Problem.DUPLICATE_ATTRIBUTE, method, SetFaults.duplicate(key, describe(first)));
      }
    }
  }
}
