package dev.spanmint.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.spanmint.processor.conventions.KeyType;
import dev.spanmint.processor.model.Argument;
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
import java.util.Objects;
import javax.lang.model.element.Modifier;

/** Writes {@code FooSpans}, whose helpers call the same DSL that a user would. */
final class SpansWriter {
  /** A class file holds 65,535 bytes a constant, and a character takes up to three. */
  private static final int LONGEST_LITERAL = 20_000;

  private static final String TOOLS = "TOOL_DEFINITIONS";

  private final SpansClass model;
  private final ClassName attributes;
  private final NameAllocator methodNames = new NameAllocator();
  private final String encoder;
  private final List<MethodSpec> privateMethods = new ArrayList<>();

  SpansWriter(SpansClass model) {
    this.model = model;
    this.attributes = GeneratedNames.of(model.header().origin()).attributes();
    model.helpers().stream().map(SpanHelper::name).distinct().forEach(methodNames::newName);
    this.encoder = methodNames.newName("encode");
  }

  TypeSpec write() {
    TypeSpec.Builder type =
        Specs.classBuilder(model.header())
            .addJavadoc(
                "Prepares the spans that {@code $L} declares.\n",
                model.header().origin().simpleName())
            .addModifiers(Modifier.FINAL);
    if (!model.tools().isEmpty()) {
      type.addField(tools());
    }
    type.addField(RuntimeTypes.SPANMINT, "spanmint", Modifier.PRIVATE, Modifier.FINAL)
        .addMethod(constructor());
    model.helpers().forEach(helper -> type.addMethod(helper(helper)));
    type.addMethods(privateMethods);
    if (!model.encodedTypes().isEmpty()) {
      type.addMethod(ContentWriter.encoder(encoder, model));
    }
    return type.build();
  }

  private static MethodSpec constructor() {
    return MethodSpec.constructorBuilder()
        .addModifiers(Modifier.PUBLIC)
        .addParameter(RuntimeTypes.SPANMINT, "spanmint")
        .addStatement("this.spanmint = $T.requireNonNull(spanmint, $S)", Objects.class, "spanmint")
        .build();
  }

  private FieldSpec tools() {
    CodeBlock definitions =
        model.tools().stream()
            .map(
                tool ->
                    CodeBlock.of(
                        "new $T($S, $S,\n$>$>$L$<$<)",
                        RuntimeTypes.TOOL_DEFINITION,
                        tool.name(),
                        tool.description().orElse(null),
                        longLiteral(tool.parameters())))
            .collect(CodeBlock.joining(",\n"));
    TypeName type =
        ParameterizedTypeName.get(ClassName.get(List.class), RuntimeTypes.TOOL_DEFINITION);
    return FieldSpec.builder(type, TOOLS, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .addJavadoc("The tools, with the JSON Schemas of their arguments.\n")
        .initializer("$T.of(\n$>$>$L$<$<)", List.class, definitions)
        .build();
  }

  private static CodeBlock longLiteral(String text) {
    CodeBlock.Builder code = CodeBlock.builder();
    for (int start = 0; start < text.length(); start += LONGEST_LITERAL) {
      String part = text.substring(start, Math.min(text.length(), start + LONGEST_LITERAL));
      code.add(start == 0 ? "$S" : "\n.concat($S)", part);
    }
    return code.build();
  }

  private MethodSpec helper(SpanHelper helper) {
    Opening opening = Opening.of(helper.span());
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(helper.name())
            .addJavadoc("The span of {@code $L}, not yet started.\n", helper.methodName())
            .addModifiers(Modifier.PUBLIC)
            .addTypeVariables(helper.typeVariables())
            .returns(opening.span().nestedClass("Builder"));
    helper.arguments().forEach(argument -> method.addParameter(argument.type(), argument.name()));

    CodeBlock.Builder chain =
        CodeBlock.builder().add("$L$L", field("spanmint", "this", helper), opening.calls());
    if (helper.span().kind() == SpanKind.AGENT && !model.tools().isEmpty()) {
      chain.add("\n.toolDefinitions($L)", field(TOOLS, model.header().name().simpleName(), helper));
    }
    helper.knownAs().ifPresent(name -> chain.add("\n.knownAs($S)", name));
    helper.arguments().forEach(argument -> addArgument(chain, argument));
    addContent(chain, helper);
    helper.reader().ifPresent(reader -> addReader(chain, reader, helper, opening.span()));
    return method.varargs(helper.isVarargs()).addStatement("return $L", chain.build()).build();
  }

  private static String field(String name, String owner, SpanHelper helper) {
    return Specs.field(name, owner, helper.arguments().stream().map(Argument::name));
  }

  private void addArgument(CodeBlock.Builder chain, Argument argument) {
    for (IdKind id : argument.ids()) {
      chain.add("\n.$N($L)", id.setter(), AttributeValues.of(argument, KeyType.STRING));
    }
    argument
        .attribute()
        .ifPresent(
            key ->
                chain.add(
                    "\n.set($T.$N, $L)",
                    attributes,
                    key.name(),
                    AttributeValues.of(argument, key.type())));
  }

  private void addContent(CodeBlock.Builder chain, SpanHelper helper) {
    Map<String, CodeBlock> input = new LinkedHashMap<>();
    for (Argument argument : helper.arguments()) {
      if (argument.isContent()) {
        input.put(argument.label(), CodeBlock.of("$N", argument.name()));
      }
    }
    if (!input.isEmpty() || helper.span().kind() == SpanKind.TOOL) {
      chain.add("\n.input(() -> $L)", ContentWriter.fields(input));
    }
    if (helper.redactsResult()) {
      chain.add("\n.redactResult()");
    }
    if (helper.needsEncoder()) {
      chain.add("\n.encoder($T::$N)", model.header().name(), encoder);
    }
  }

  private void addReader(
      CodeBlock.Builder chain, ResultReader reader, SpanHelper helper, ClassName span) {
    String name = methodNames.newName(helper.name() + "Returned");
    privateMethods.add(ResultReaderWriter.write(name, reader, span, attributes));
    chain.add("\n.onResult($T::$N)", model.header().name(), name);
  }
}
