package dev.spanmint.processor.read;

import dev.spanmint.processor.model.ResultShape;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Recognises Kotlin's ways of delivering a result. */
public final class KotlinShapes {
  static final String CONTINUATION = "kotlin.coroutines.Continuation";

  private KotlinShapes() {}

  /** The result of a suspend function, a {@code Flow} or a {@code Deferred}. */
  static Optional<DeclaredResult> of(Member member, Compilation compilation) {
    if (!isSuspend(member)) {
      return ofType(member.type().getReturnType(), compilation);
    }
    TypeMirror type = resumedWith(member, compilation);
    DeclaredResult then =
        ofType(type, compilation).orElseGet(() -> DeclaredResult.of(type, compilation));
    // Only a result that completes can be followed without putting another in its place.
    boolean isFollowed =
        then.shape() == ResultShape.DEFERRED
            || (then.shape() == ResultShape.VALUE && !then.endsEarly());
    return Optional.of(
        new DeclaredResult(ResultShape.SUSPEND, isFollowed ? then.valueType() : type, !isFollowed));
  }

  /** Whether its last parameter is the continuation that the Kotlin compiler adds. */
  static boolean isSuspend(Member member) {
    List<? extends TypeMirror> parameters = member.type().getParameterTypes();
    return !parameters.isEmpty()
        && Mirrors.className(parameters.get(parameters.size() - 1)).equals(CONTINUATION)
        && Mirrors.className(member.type().getReturnType()).equals("java.lang.Object");
  }

  /**
   * Whether there is no result to capture. A suspend function that has none can still resume its
   * caller with that of its own last call.
   */
  public static boolean isUnit(DeclaredResult result) {
    return Mirrors.className(result.valueType()).equals("kotlin.Unit");
  }

  /** Whether a suspend function type occurs in a parameter, where it shows by its continuation. */
  public static boolean takesSuspendLambda(Member member) {
    return member.type().getParameterTypes().stream()
        .flatMap(parameter -> Mirrors.parts(parameter).stream().skip(1))
        .anyMatch(part -> Mirrors.className(part).equals(CONTINUATION));
  }

  /**
   * The method's exceptions. kapt's stub of a suspend function has them only in {@code @Throws}.
   */
  static List<? extends TypeMirror> thrown(ExecutableElement method, ExecutableType signature) {
    if (!signature.getThrownTypes().isEmpty()) {
      return signature.getThrownTypes();
    }
    return AnnotationUse.on(method).stream()
        .filter(use -> use.name().equals("kotlin.jvm.Throws"))
        .flatMap(use -> use.list("exceptionClasses").stream())
        .map(TypeMirror.class::cast)
        .toList();
  }

  private static Optional<DeclaredResult> ofType(TypeMirror type, Compilation compilation) {
    if (Mirrors.className(type).equals("kotlinx.coroutines.flow.Flow")) {
      return Optional.of(holding(ResultShape.KOTLIN_FLOW, (DeclaredType) type, compilation));
    }
    return Optional.ofNullable(compilation.supertypes(type).get("kotlinx.coroutines.Deferred"))
        .map(deferred -> holding(ResultShape.DEFERRED, deferred, compilation));
  }

  private static DeclaredResult holding(
      ResultShape shape, DeclaredType type, Compilation compilation) {
    return new DeclaredResult(shape, compilation.typeArgument(type, 0), false);
  }

  /** The {@code T} of {@code Continuation<? super T>}. */
  private static TypeMirror resumedWith(Member member, Compilation compilation) {
    List<? extends TypeMirror> parameters = member.type().getParameterTypes();
    return Mirrors.children(parameters.get(parameters.size() - 1)).stream()
        .<TypeMirror>flatMap(
            argument ->
                (argument.getKind() == TypeKind.WILDCARD
                        ? Mirrors.children(argument)
                        : List.of(argument))
                    .stream())
        .findFirst()
        .orElseGet(compilation::object);
  }
}
