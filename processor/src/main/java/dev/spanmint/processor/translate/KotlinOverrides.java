package dev.spanmint.processor.translate;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import dev.spanmint.processor.kotlin.KotlinMember;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.KotlinShapes;
import dev.spanmint.processor.read.Member;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;

/**
 * Kotlin does not see that a Java method overrides a function that takes a suspend lambda, so on
 * the wrapper's own type it finds two and calls that ambiguous. This makes it choose the original,
 * which runs the override all the same.
 */
final class KotlinOverrides {
  private static final ClassName LOW_PRIORITY =
      ClassName.get("kotlin.internal", "LowPriorityInOverloadResolution");

  private KotlinOverrides() {}

  /** The annotations of the member's override, given those copied from the member. */
  static List<AnnotationSpec> annotations(
      Member member, List<AnnotationSpec> copied, TypeElement origin, Compilation compilation) {
    boolean isAmbiguous =
        KotlinMember.of(member.method()).isPresent()
            && KotlinShapes.takesSuspendLambda(member)
            && compilation.isAvailable(LOW_PRIORITY.canonicalName(), origin);
    return isAmbiguous
        ? Stream.concat(copied.stream(), Stream.of(AnnotationSpec.builder(LOW_PRIORITY).build()))
            .distinct()
            .toList()
        : copied;
  }
}
