package dev.spanmint.processor.translate;

import dev.spanmint.processor.model.ContentTypes;
import dev.spanmint.processor.model.EncodedType;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.Mirrors;
import dev.spanmint.processor.read.Property;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** Finds the records that can occur in a type's captured content, however deep. */
final class Encoders {
  private final TypeElement origin;
  private final Compilation compilation;
  private final Set<TypeElement> records = new LinkedHashSet<>();

  Encoders(TypeElement origin, Compilation compilation) {
    this.origin = origin;
    this.compilation = compilation;
  }

  /** Adds the records that values of these types can hold, and tells whether there are any. */
  boolean addFor(List<TypeMirror> types) {
    Deque<TypeMirror> pending = new ArrayDeque<>(types);
    Set<Element> seen = new HashSet<>();
    boolean found = false;
    while (!pending.isEmpty()) {
      TypeMirror type = pending.remove();
      pending.addAll(Mirrors.children(type));
      if (type.getKind() == TypeKind.TYPEVAR && seen.add(((TypeVariable) type).asElement())) {
        pending.addAll(compilation.upperBounds(type));
      } else if (type.getKind() == TypeKind.DECLARED && seen.add(Mirrors.element(type))) {
        found |= open(Mirrors.element(type), pending);
      }
    }
    return found;
  }

  List<EncodedType> translate(TypeNames names) {
    return records.stream()
        .map(
            type ->
                new EncodedType(
                    names.anyOf(type),
                    shown(type).stream().map(property -> translate(property, names)).toList()))
        .toList();
  }

  private static EncodedType.Property translate(Property property, TypeNames names) {
    names.warnings().use(property.accessor());
    return new EncodedType.Property(property.name(), Mirrors.name(property.accessor()));
  }

  /** Queues the types inside a class, and tells whether it gets an encoder. */
  private boolean open(TypeElement type, Deque<TypeMirror> pending) {
    String name = type.getQualifiedName().toString();
    if (name.startsWith("java.") || name.startsWith(ContentTypes.RUNTIME_PREFIX)) {
      return false;
    }
    pending.addAll(compilation.permittedSubtypes(type));
    if (!Property.areOpenIn(type) || !compilation.canName(type, origin)) {
      // As in "class Orders extends ArrayList<Order>".
      compilation.supertypes(type.asType()).values().stream()
          .filter(supertype -> ContentTypes.SEARCHED.contains(Mirrors.className(supertype)))
          .forEach(pending::add);
      return false;
    }
    for (Property property : shown(type)) {
      TypeMirror held = property.accessor().getReturnType();
      if (compilation.isSource(type)) {
        compilation.requireResolved(held, type);
      }
      pending.add(held);
    }
    records.add(type);
    return true;
  }

  private static List<Property> shown(TypeElement type) {
    return Property.of(type).stream().filter(property -> !property.isRedacted()).toList();
  }
}
