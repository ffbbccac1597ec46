package dev.spanmint.processor.translate;

import dev.spanmint.processor.kotlin.KotlinClass;
import dev.spanmint.processor.model.Argument.Secrecy;
import dev.spanmint.processor.model.ContentTypes;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.Mirrors;
import dev.spanmint.processor.read.Property;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;

/** Tells from a declared type whether a value can hold a redacted component, and where. */
final class Secrecies {
  private record Visit(Element type, boolean hidden) {}

  private final TypeElement origin;
  private final Compilation compilation;
  private final Set<Visit> seen = new HashSet<>();
  private Secrecy found = Secrecy.NONE;

  private Secrecies(TypeElement origin, Compilation compilation) {
    this.origin = origin;
    this.compilation = compilation;
  }

  static Secrecy of(TypeMirror type, TypeElement origin, Compilation compilation) {
    Secrecies walk = new Secrecies(origin, compilation);
    walk.visit(type, false);
    return walk.found;
  }

  /** A type is hidden inside an object that the runtime does not open, such as a future. */
  private void visit(TypeMirror type, boolean hidden) {
    List<? extends TypeMirror> children = Mirrors.children(type);
    if (type.getKind() == TypeKind.DECLARED) {
      visitClass(type, hidden);
      return;
    } else if (type.getKind() == TypeKind.TYPEVAR) {
      if (seen.add(new Visit(((TypeVariable) type).asElement(), hidden))) {
        children = compilation.upperBounds(type);
      }
    } else if (type.getKind() == TypeKind.ERROR
        || (type instanceof WildcardType wildcard
            && type.getKind() == TypeKind.WILDCARD
            && wildcard.getExtendsBound() == null)) {
      raise(Secrecy.PARTS);
    }
    children.forEach(child -> visit(child, hidden));
  }

  private void visitClass(TypeMirror type, boolean hidden) {
    TypeElement element = Mirrors.element(type);
    String name = Mirrors.className(type);
    if (element.getKind() == ElementKind.ENUM || name.equals("java.lang.Class")) {
      return;
    }
    boolean isRecord = Property.areOpenIn(element);
    List<TypeMirror> searched =
        compilation.supertypes(type).values().stream()
            .filter(supertype -> ContentTypes.SEARCHED.contains(Mirrors.className(supertype)))
            .map(TypeMirror.class::cast)
            .toList();
    boolean hides = hidden || (!isRecord && searched.isEmpty());
    Mirrors.children(type).forEach(argument -> visit(argument, hides));
    boolean isJdk = name.startsWith("java.");
    boolean mayBeAnyClass =
        isJdk
            ? ContentTypes.ABOVE_RECORDS.contains(name)
                || (element.getKind().isInterface() && searched.isEmpty())
            : !isRecord;
    if (mayBeAnyClass || Mirrors.isRaw(type)) {
      raise(Secrecy.PARTS);
    }
    if (isJdk || !seen.add(new Visit(element, hidden))) {
      return;
    }
    searched.forEach(supertype -> visit(supertype, hidden));
    compilation.permittedSubtypes(element).forEach(subtype -> visit(subtype, hidden));
    if (KotlinClass.is(element, KotlinClass.Form.DATA_CLASS)) {
      // Java cannot see all of a data class's properties.
      raise(Secrecy.PARTS);
    }
    for (Property property : Property.of(element)) {
      if (property.isRedacted()) {
        raise(hidden ? Secrecy.WHOLE : Secrecy.PARTS);
      } else {
        visit(property.accessor().getReturnType(), hidden);
      }
    }
    if (!isRecord && isOwn(element)) {
      ElementFilter.fieldsIn(element.getEnclosedElements()).stream()
          .filter(field -> !Mirrors.is(field, Modifier.STATIC))
          .forEach(field -> visit(field.asType(), true));
      visit(element.getSuperclass(), hidden);
    }
  }

  /** A library's fields are left alone, since loading their classes can make javac warn. */
  private boolean isOwn(TypeElement type) {
    return rootPackage(type).equals(rootPackage(origin));
  }

  private List<String> rootPackage(TypeElement type) {
    String name = compilation.elements().getPackageOf(type).getQualifiedName().toString();
    return Stream.of(name.split("\\.", -1)).limit(2).toList();
  }

  private void raise(Secrecy secrecy) {
    found = secrecy.compareTo(found) > 0 ? secrecy : found;
  }
}
