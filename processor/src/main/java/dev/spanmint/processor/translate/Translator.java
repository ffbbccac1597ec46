package dev.spanmint.processor.translate;

import com.palantir.javapoet.ClassName;
import dev.spanmint.processor.check.AttributeSets;
import dev.spanmint.processor.model.AttributeConstant;
import dev.spanmint.processor.model.AttributesClass;
import dev.spanmint.processor.model.GeneratedNames;
import dev.spanmint.processor.model.SpansClass;
import dev.spanmint.processor.model.TracedType;
import dev.spanmint.processor.model.WrapperClass;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.Declarations;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.TypeElement;

/** Translates the valid types of one round. */
public final class Translator {
  private final Compilation compilation;
  private final Headers headers;

  /** A translator for the current round, whose elements it keeps. */
  public Translator(Compilation compilation) {
    this.compilation = compilation;
    this.headers = new Headers(compilation);
  }

  /** The classes of a type that declares spans. */
  public TracedType traced(Declarations declarations) {
    Constants constants = new Constants(declarations.methods());
    SpansClass spans = new SpansTranslator(declarations, constants, compilation).translate(headers);
    Optional<WrapperClass> wrapper =
        declarations.isManual()
            ? Optional.empty()
            : Optional.of(
                new WrapperTranslator(declarations, compilation).translate(spans, headers));
    return new TracedType(attributes(declarations.type(), constants.all()), spans, wrapper);
  }

  /** The class of an {@code @AttributeSet}. */
  public AttributesClass attributeSet(TypeElement type) {
    return attributes(
        type,
        AttributeSets.read(type).orElseThrow().members().stream()
            .map(
                member -> new AttributeConstant(member.constantName(), member.key(), member.type()))
            .toList());
  }

  private AttributesClass attributes(TypeElement type, List<AttributeConstant> constants) {
    ClassName name = GeneratedNames.of(ClassName.get(type)).attributes();
    return new AttributesClass(
        headers.of(name, type, new Warnings(compilation), Set.of()), constants);
  }
}
