package dev.spanmint.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import dev.spanmint.processor.conventions.KeyType;
import dev.spanmint.processor.model.Argument;
import dev.spanmint.processor.model.AttributeConstant;
import dev.spanmint.processor.model.GeneratedNames;
import dev.spanmint.processor.model.IdKind;
import dev.spanmint.processor.model.ResultReader;
import dev.spanmint.processor.model.SpanHelper;
import dev.spanmint.processor.model.SpanKind;
import dev.spanmint.processor.model.SpansClass;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes one helper of {@code FooSpans}. */
final class HelperWriter {
  private final SpansClass model;
  private final int index;
  private final SpanHelper helper;
  private final Opening opening;
  private final ClassName attributes;
  private final NameAllocator methodNames;
  private final String encoder;
  private final NameAllocator locals = new NameAllocator();

  /** In a decorator's helper, the local that holds what the implementation redacts. */
  private final String redaction;

  private final CodeBlock.Builder chain = CodeBlock.builder();
  private final List<MethodSpec> readers = new ArrayList<>();

  HelperWriter(SpansClass model, int index, NameAllocator methodNames, String encoder) {
    this.model = model;
    this.index = index;
    this.helper = model.helpers().get(index);
    this.opening = Opening.of(helper.span());
    this.attributes = GeneratedNames.of(model.header().origin()).attributes();
    this.methodNames = methodNames;
    this.encoder = encoder;
    helper.arguments().forEach(argument -> locals.newName(argument.name()));
    this.redaction = locals.newName("redaction");
  }

  MethodSpec write() {
    ClassName builder = opening.span().nestedClass("Builder");
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(helper.name())
            .addJavadoc("The span of {@code $L}, not yet started.\n", helper.methodName())
            .addModifiers(Modifier.PUBLIC)
            .addTypeVariables(helper.typeVariables())
            .returns(builder);
    helper.arguments().forEach(argument -> method.addParameter(argument.type(), argument.name()));
    method.varargs(helper.isVarargs());

    chain.add("$L$L", field("spanmint", "this"), opening.calls());
    if (helper.span().kind() == SpanKind.AGENT && !model.tools().isEmpty()) {
      String owner = model.header().name().simpleName();
      chain.add("\n.toolDefinitions($L)", field(SpansWriter.TOOLS, owner));
    }
    helper.knownAs().ifPresent(name -> chain.add("\n.knownAs($S)", name));
    helper.arguments().forEach(this::addAttributes);
    addInput();
    addRedactions();
    addTypes();
    helper.reader().ifPresent(this::addReader);
    if (!model.servesDecorator()) {
      return method.addStatement("return $L", chain.build()).build();
    }
    String span = locals.newName("span");
    return method
        .addStatement(
            "$T $N = $L.get($L)",
            RuntimeTypes.REDACTION,
            redaction,
            field("redactions", "this"),
            index)
        .addStatement("$T $N = $L", builder, span, chain.build())
        .addStatement(
            "return $N.applyTo($N, () -> new $T[] {$L})",
            redaction,
            span,
            Specs.nullable(ClassName.OBJECT, model.header()),
            String.join(", ", helper.arguments().stream().map(Argument::name).toList()))
        .build();
  }

  /** The private methods that the written helper refers to. */
  List<MethodSpec> readers() {
    return readers;
  }

  private String field(String name, String owner) {
    return Specs.field(name, owner, helper.arguments().stream().map(Argument::name));
  }

  private void addAttributes(Argument argument) {
    for (IdKind id : argument.ids()) {
      chain.add("\n.$N($L)", id.setter(), value(argument, KeyType.STRING));
    }
    if (argument.attribute().isPresent()) {
      AttributeConstant key = argument.attribute().get();
      String setter = argument.isInherited() ? "inherit" : "set";
      chain.add("\n.$N($T.$N, $L)", setter, attributes, key.name(), value(argument, key.type()));
    }
  }

  private CodeBlock value(Argument argument, KeyType type) {
    if (!model.servesDecorator()) {
      return AttributeValues.of(argument, type);
    }
    CodeBlock shown =
        CodeBlock.of("$N.shown($L, $N)", redaction, position(argument), argument.name());
    return AttributeValues.of(shown, argument.type().withoutAnnotations().box(), type);
  }

  private int position(Argument argument) {
    return helper.arguments().indexOf(argument);
  }

  private void addInput() {
    Map<String, CodeBlock> input = new LinkedHashMap<>();
    StringBuilder positions = new StringBuilder();
    for (Argument argument : helper.arguments()) {
      if (argument.isContent()) {
        input.put(argument.label(), CodeBlock.of("$N", argument.name()));
        positions.append(", ").append(position(argument));
      }
    }
    CodeBlock fields = ContentWriter.fields(input);
    if (!input.isEmpty() && model.servesDecorator()) {
      chain.add("\n.input(() -> $N.shownOf($L$L))", redaction, fields, positions);
    } else if (!input.isEmpty() || helper.span().kind() == SpanKind.TOOL) {
      chain.add("\n.input(() -> $L)", fields);
    }
  }

  private void addRedactions() {
    for (Argument argument : helper.arguments()) {
      switch (argument.secrecy()) {
        case WHOLE -> chain.add("\n.redact(() -> $N)", argument.name());
        case PARTS ->
            chain.add(
                "\n.redact(() -> $T.redactedParts($N))", RuntimeTypes.VALUES, argument.name());
        case NONE -> {}
      }
    }
    if (helper.redactsResult()) {
      chain.add("\n.redactResult()");
    }
  }

  private void addTypes() {
    Object records =
        helper.needsEncoder() ? CodeBlock.of("$T::$N", model.header().name(), encoder) : "null";
    chain.add(
        "\n.encoder($T.$N($L))", RuntimeTypes.RETURNS, helper.resultSecrecy().returns(), records);
  }

  private void addReader(ResultReader reader) {
    CodeBlock whole = reference(reader, "Returned");
    ResultReader parts = reader.partsOnly();
    if (model.servesDecorator() && !parts.equals(reader)) {
      CodeBlock redacted = reference(parts, "ReturnedRedacted");
      chain.add("\n.onResult($N.coversResult() ? $L : $L)", redaction, redacted, whole);
    } else {
      chain.add("\n.onResult($L)", whole);
    }
  }

  private CodeBlock reference(ResultReader reader, String suffix) {
    String name = methodNames.newName(helper.name() + suffix);
    readers.add(ResultReaderWriter.write(name, reader, opening.span(), attributes));
    return CodeBlock.of("$T::$N", model.header().name(), name);
  }
}
