package dev.spanmint.processor.read;

import dev.spanmint.processor.check.ValueTypes;
import dev.spanmint.processor.conventions.KeyType;
import dev.spanmint.processor.kotlin.KotlinMember;
import dev.spanmint.processor.view.ValueView;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** A type mirror, as the shared rules see it. */
record JavaValue(TypeMirror type, Compilation compilation) implements ValueView {
  /** A member of a JSON object, with the declarations whose annotations describe it. */
  Slot slot(String name, List<Element> declarations) {
    List<AnnotationUse> annotations =
        declarations.stream()
            .flatMap(
                each ->
                    Stream.concat(
                            each.getAnnotationMirrors().stream(),
                            each.asType().getAnnotationMirrors().stream())
                        .map(mirror -> new AnnotationUse(each, mirror)))
            .toList();
    return new Slot(
        name, this, declarations.stream().anyMatch(KotlinMember::hasDefault), annotations);
  }

  @Override
  public String className() {
    TypeMirror bound = bound();
    return bound.getKind().isPrimitive()
        ? compilation.types().boxedClass((PrimitiveType) bound).getQualifiedName().toString()
        : Mirrors.className(bound);
  }

  @Override
  public String describe() {
    return Mirrors.describe(type);
  }

  @Override
  public Optional<KeyType> keyType() {
    return ValueTypes.of(type);
  }

  @Override
  public boolean isBytes() {
    return bound().getKind() == TypeKind.ARRAY
        && Mirrors.children(bound()).get(0).getKind() == TypeKind.BYTE;
  }

  @Override
  public Optional<ValueView> arrayElement() {
    return Optional.of(bound())
        .filter(bound -> bound.getKind() == TypeKind.ARRAY)
        .map(array -> view(Mirrors.children(array).get(0)));
  }

  @Override
  public Optional<ValueView> argumentOf(String className, int index) {
    return Optional.ofNullable(compilation.supertypes(bound()).get(className))
        .map(supertype -> view(compilation.typeArgument(supertype, index)));
  }

  @Override
  public Optional<List<String>> constants() {
    return element()
        .filter(element -> element.getKind() == ElementKind.ENUM)
        .map(
            element ->
                element.getEnclosedElements().stream()
                    .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                    .map(Mirrors::name)
                    .toList());
  }

  @Override
  public Optional<List<Slot>> parts() {
    return element()
        .filter(Property::areOpenIn)
        .map(element -> Property.of(element).stream().map(this::part).toList());
  }

  @Override
  public List<ValueView> cases() {
    return element().stream()
        .flatMap(element -> compilation.permittedSubtypes(element).stream())
        .map(this::view)
        .toList();
  }

  @Override
  public Object identity() {
    return Mirrors.parts(bound()).stream()
        .<Object>map(
            part -> List.of(part.getKind(), Mirrors.className(part), Mirrors.describe(part)))
        .toList();
  }

  private Slot part(Property property) {
    return new JavaValue(property.typeIn((DeclaredType) bound(), compilation), compilation)
        .slot(property.name(), property.declarations());
  }

  private ValueView view(TypeMirror other) {
    return new JavaValue(other, compilation);
  }

  private Optional<TypeElement> element() {
    return Optional.of(bound())
        .filter(bound -> Mirrors.kind(bound) == TypeKind.DECLARED)
        .map(Mirrors::element);
  }

  private TypeMirror bound() {
    TypeMirror bound = type;
    while (!bound.getKind().isPrimitive()
        && bound.getKind() != TypeKind.ARRAY
        && Mirrors.kind(bound) != TypeKind.DECLARED) {
      List<? extends TypeMirror> bounds = compilation.upperBounds(bound);
      bound = bounds.isEmpty() ? compilation.object() : bounds.get(0);
    }
    return bound;
  }
}
