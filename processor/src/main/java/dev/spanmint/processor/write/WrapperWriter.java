package dev.spanmint.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.spanmint.processor.model.GeneratedNames;
import dev.spanmint.processor.model.ResultShape;
import dev.spanmint.processor.model.Signature;
import dev.spanmint.processor.model.WrapperClass;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes {@code TracedFoo}. */
final class WrapperWriter {
  private final WrapperClass model;
  private final ClassName spans;
  private final boolean isDecorator;

  WrapperWriter(WrapperClass model) {
    this.model = model;
    this.spans = GeneratedNames.of(model.header().origin()).spans();
    this.isDecorator = model.form() == WrapperClass.Form.DECORATOR;
  }

  TypeSpec write() {
    TypeSpec.Builder type =
        Specs.classBuilder(model.header())
            .addJavadoc("Traces the calls of {@code $L}.\n", model.header().origin().simpleName())
            .addTypeVariables(model.typeVariables());
    if (model.isSerializable()) {
      type.addField(
          FieldSpec.builder(
                  long.class, "serialVersionUID", Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
              .initializer("1L")
              .build());
    }
    if (isDecorator) {
      addDecoratorParts(type);
    } else {
      addSubclassParts(type);
    }
    if (model.tracesInterfaces()) {
      type.addSuperinterface(RuntimeTypes.TRACED);
    }
    type.addField(spansField());
    model.traced().forEach(method -> type.addMethod(traced(method)));
    model.forwarded().forEach(method -> type.addMethod(forwarded(method)));
    if (isDecorator) {
      type.addMethods(objectMethods());
    }
    return type.build();
  }

  private FieldSpec spansField() {
    FieldSpec.Builder field =
        FieldSpec.builder(
            canLackSpans() ? Specs.nullable(spans, model.header()) : spans,
            "spans",
            Modifier.PRIVATE,
            Modifier.FINAL);
    if (!isDecorator) {
      field.addJavadoc("Null when tracing is off, and while the superclass's constructor runs.\n");
    }
    return model.isSerializable() ? field.addModifiers(Modifier.TRANSIENT).build() : field.build();
  }

  /** A decorator has its helpers from the start, and loses them only to serialization. */
  private boolean canLackSpans() {
    return !isDecorator || model.isSerializable();
  }

  private void addSubclassParts(TypeSpec.Builder type) {
    type.superclass(model.supertype());
    if (model.form() == WrapperClass.Form.ABSTRACT_SUBCLASS) {
      type.addModifiers(Modifier.ABSTRACT);
    }
    for (Signature signature : model.constructors()) {
      String spanmint = Specs.namesBeside(signature).newName("spanmint");
      MethodSpec.Builder constructor =
          MethodSpec.constructorBuilder().addParameter(RuntimeTypes.SPANMINT, spanmint);
      type.addMethod(
          Specs.repeat(signature, constructor)
              .addStatement("super($L)", Specs.arguments(signature))
              .addStatement("this.spans = $1N.isNoop() ? null : new $2T($1N)", spanmint, spans)
              .build());
    }
  }

  private void addDecoratorParts(TypeSpec.Builder type) {
    TypeName target = model.supertype();
    type.addModifiers(Modifier.FINAL)
        .addSuperinterface(target)
        .addField(decoratorField())
        .addField(target, "delegate", Modifier.PRIVATE, Modifier.FINAL)
        .addMethod(
            MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PRIVATE)
                .addParameter(RuntimeTypes.SPANMINT, "spanmint")
                .addParameter(target, "delegate")
                .addParameter(RuntimeTypes.REDACTIONS, "redactions")
                .addStatement("this.delegate = delegate")
                .addStatement("this.spans = new $T(spanmint, redactions)", spans)
                .build())
        .addMethod(
            MethodSpec.methodBuilder("wrap")
                .addJavadoc(
                    "Returns the delegate traced, or itself if it already is or tracing is off.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addTypeVariables(model.typeVariables())
                .returns(target)
                .addParameter(RuntimeTypes.SPANMINT, "spanmint")
                .addParameter(target, "delegate")
                .addStatement("$T.requireNonNull(delegate, $S)", Objects.class, "delegate")
                .beginControlFlow("if (spanmint.isNoop())")
                .addStatement("return delegate")
                .endControlFlow()
                .addStatement(
                    "return DECORATOR.wrap(delegate,$W(target, redactions) -> new $T$L(spanmint, target, redactions))",
                    model.header().name(),
                    model.typeVariables().isEmpty() ? "" : "<>")
                .build());
  }

  private FieldSpec decoratorField() {
    CodeBlock.Builder value =
        CodeBlock.builder()
            .add(
                "new $T($T.lookup(), $T.class",
                RuntimeTypes.DECORATOR,
                MethodHandles.class,
                model.header().origin());
    model.traced().forEach(method -> value.add(",\n$>$>$S$<$<", method.erasure()));
    return FieldSpec.builder(
            RuntimeTypes.DECORATOR, "DECORATOR", Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .initializer(value.add(")").build())
        .build();
  }

  private List<MethodSpec> objectMethods() {
    return List.of(
            objectMethod("equals", boolean.class)
                .addParameter(Specs.nullable(ClassName.OBJECT, model.header()), "other")
                .addStatement("return delegate.equals($L)", unwrapped("other"))
                .build(),
            objectMethod("hashCode", int.class).addStatement("return delegate.hashCode()").build(),
            objectMethod("toString", String.class)
                .addStatement("return delegate.toString()")
                .build())
        .stream()
        .filter(method -> !isTraced(method))
        .toList();
  }

  private boolean isTraced(MethodSpec objectMethod) {
    return model.traced().stream()
        .map(WrapperClass.TracedMethod::signature)
        .anyMatch(
            signature ->
                signature.name().equals(objectMethod.name())
                    && parameterTypes(signature.parameters())
                        .equals(parameterTypes(objectMethod.parameters())));
  }

  private static List<TypeName> parameterTypes(List<ParameterSpec> parameters) {
    return parameters.stream().map(parameter -> parameter.type().withoutAnnotations()).toList();
  }

  private static MethodSpec.Builder objectMethod(String name, Class<?> result) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(result);
  }

  private MethodSpec forwarded(Signature signature) {
    String format = signature.returnType().equals(TypeName.VOID) ? "$L" : "return $L";
    return overriding(signature).addStatement(format, original(signature)).build();
  }

  private MethodSpec traced(WrapperClass.TracedMethod method) {
    Signature signature = method.signature();
    NameAllocator names = Specs.namesBeside(signature);
    String call = names.newName("call");
    String failure = names.newName("failure");
    String helpers = field("spans", signature);
    CodeBlock original = original(signature);

    MethodSpec.Builder override = overriding(signature);
    if (canLackSpans()) {
      override.beginControlFlow("if ($L == null)", helpers);
      if (method.shape() == ResultShape.VOID) {
        override.addStatement(original).addStatement("return");
      } else {
        override.addStatement("return $L", original);
      }
      override.endControlFlow();
    }
    if (method.shape() == ResultShape.SUSPEND) {
      return override.addStatement(suspending(method, helpers, names.newName("inSpan"))).build();
    }

    return override
        .addStatement(
            "$1T $2N = $1T.begin($3L.$4N($5L))",
            method.shape().isCold() ? RuntimeTypes.COLD_INVOCATION : RuntimeTypes.INVOCATION,
            call,
            helpers,
            method.helper(),
            Specs.arguments(signature))
        .beginControlFlow("try")
        .addCode(Ending.of(method.shape(), signature.returnType(), call, original))
        .nextControlFlow("catch ($T $N)", Throwable.class, failure)
        .addStatement("$N.threw($N)", call, failure)
        .addStatement("throw $N", failure)
        .endControlFlow()
        .build();
  }

  /** The runtime resumes the caller, and gives the user's code a continuation inside the span. */
  private CodeBlock suspending(WrapperClass.TracedMethod method, String helpers, String inSpan) {
    List<String> names = method.signature().parameters().stream().map(ParameterSpec::name).toList();
    List<String> arguments = names.subList(0, names.size() - 1);
    String passed =
        String.join(", ", Stream.concat(arguments.stream(), Stream.of(inSpan)).toList());
    return CodeBlock.of(
        "return $T.$N($L.$N($L),$W$N -> $L,$W$N)",
        method.shape().library().entryPoint(),
        method.shape().ending(),
        helpers,
        method.helper(),
        String.join(", ", arguments),
        inSpan,
        original(method.signature(), CodeBlock.of("$L", passed)),
        names.get(names.size() - 1));
  }

  private static MethodSpec.Builder overriding(Signature signature) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(signature.name()).addAnnotation(Override.class);
    return Specs.repeat(signature, method).returns(signature.returnType());
  }

  private CodeBlock original(Signature signature) {
    return original(
        signature,
        isComparison(signature)
            ? unwrapped(signature.parameters().get(0).name())
            : Specs.arguments(signature));
  }

  /** The delegate will cast the argument to its own class, which a wrapper is not. */
  private boolean isComparison(Signature signature) {
    return isDecorator
        && signature.parameters().size() == 1
        && !signature.parameters().get(0).type().withoutAnnotations().isPrimitive()
        && (signature.name().equals("equals")
            || (signature.name().equals("compareTo") && model.isComparable()));
  }

  private CodeBlock unwrapped(String other) {
    return CodeBlock.of(
        "$1T.unwrapped($2N, $3T.class, $4N -> $4N.delegate)",
        RuntimeTypes.FACADE,
        other,
        model.header().name(),
        other.equals("that") ? "wrapper" : "that");
  }

  /** The call to the user's own code. Its type arguments are spelt out, for {@code throws X}. */
  private CodeBlock original(Signature signature, CodeBlock arguments) {
    CodeBlock typeArguments =
        signature.typeVariables().stream()
            .map(variable -> CodeBlock.of("$L", variable.name()))
            .collect(CodeBlock.joining(", "));
    return CodeBlock.of(
        "$L.$L$N($L)",
        isDecorator ? field("delegate", signature) : "super",
        typeArguments.isEmpty() ? "" : CodeBlock.of("<$L>", typeArguments),
        signature.name(),
        arguments);
  }

  private static String field(String name, Signature signature) {
    return Specs.field(name, "this", signature.parameters().stream().map(ParameterSpec::name));
  }
}
