package dev.spanmint.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.spanmint.processor.model.GeneratedClass;
import dev.spanmint.processor.model.Signature;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** The pieces that the generated classes share. */
final class Specs {
  private Specs() {}

  /** An empty class with the header's name, visibility and annotations. */
  static TypeSpec.Builder classBuilder(GeneratedClass header) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(header.name())
            .alwaysQualify(header.shadowedNames().toArray(String[]::new));
    if (header.isPublic()) {
      type.addModifiers(Modifier.PUBLIC);
    }
    if (header.nullness() == GeneratedClass.Nullness.MARKED_ON_TYPE) {
      type.addAnnotation(RuntimeTypes.NULL_MARKED);
    }
    if (!header.suppressedWarnings().isEmpty()) {
      AnnotationSpec.Builder suppress = AnnotationSpec.builder(SuppressWarnings.class);
      new TreeSet<>(header.suppressedWarnings()).forEach(w -> suppress.addMember("value", "$S", w));
      type.addAnnotation(suppress.build());
    }
    return type;
  }

  /** The type, marked as nullable for users of JSpecify. */
  static TypeName nullable(TypeName type, GeneratedClass header) {
    return header.nullness() != GeneratedClass.Nullness.UNSPECIFIED
        ? type.annotated(AnnotationSpec.builder(RuntimeTypes.NULLABLE).build())
        : type;
  }

  /** Gives a method or constructor everything of the signature but its name and result. */
  static MethodSpec.Builder repeat(Signature signature, MethodSpec.Builder method) {
    switch (signature.visibility()) {
      case PUBLIC -> method.addModifiers(Modifier.PUBLIC);
      case PROTECTED -> method.addModifiers(Modifier.PROTECTED);
      case PACKAGE -> {}
    }
    return method
        .addAnnotations(signature.annotations())
        .addTypeVariables(signature.typeVariables())
        .addParameters(signature.parameters())
        .varargs(signature.isVarargs())
        .addExceptions(signature.exceptions());
  }

  /** The signature's parameters, as the arguments of a call. */
  static CodeBlock arguments(Signature signature) {
    return signature.parameters().stream()
        .map(parameter -> CodeBlock.of("$N", parameter))
        .collect(CodeBlock.joining(", "));
  }

  /** The user's names come first: ours are chosen around them. */
  static NameAllocator namesBeside(Signature signature) {
    NameAllocator names = new NameAllocator();
    signature.parameters().forEach(parameter -> names.newName(parameter.name()));
    return names;
  }

  /** A reference to a field, through its owner if one of the local names hides it. */
  static String field(String name, String owner, Stream<String> locals) {
    return locals.anyMatch(name::equals) ? owner + "." + name : name;
  }
}
