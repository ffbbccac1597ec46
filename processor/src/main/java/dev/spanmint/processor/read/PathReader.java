package dev.spanmint.processor.read;

import dev.spanmint.processor.view.PathNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Follows a dotted path through accessors, getters, fields and {@code Optional}. */
final class PathReader {
  private static final String OPTIONAL = "java.util.Optional";
  private static final Map<String, TypeKind> OPTIONAL_NUMBERS =
      Map.of(
          "java.util.OptionalInt", TypeKind.INT,
          "java.util.OptionalLong", TypeKind.LONG,
          "java.util.OptionalDouble", TypeKind.DOUBLE);

  private final Compilation compilation;
  private final TypeElement origin;
  private final List<Element> steps = new ArrayList<>();
  private TypeMirror current;

  /** A method or field, and the type through which it is seen. */
  private record Step(Element member, DeclaredType receiver) {}

  private PathReader(TypeMirror start, TypeElement origin, Compilation compilation) {
    this.compilation = compilation;
    this.origin = origin;
    this.current = start;
  }

  /** Follows the path with the access of a class that is generated beside {@code origin}. */
  static ResultPath read(
      String path, TypeMirror start, TypeElement origin, Compilation compilation) {
    return new PathReader(start, origin, compilation).follow(path);
  }

  private ResultPath follow(String path) {
    unwrap();
    for (String name : path.isEmpty() ? List.<String>of() : List.of(path.split("\\.", -1))) {
      Map<String, Step> readable = readable();
      Step step = readable.get(name);
      if (step == null) {
        return new ResultPath(
            steps, current, Optional.of(PathNames.deadEnd(name, readable.keySet())));
      }
      TypeMirror type = compilation.types().asMemberOf(step.receiver(), step.member());
      current = type instanceof ExecutableType method ? method.getReturnType() : type;
      compilation.requireResolved(current, step.member());
      steps.add(step.member());
      unwrap();
    }
    TypeKind number = OPTIONAL_NUMBERS.get(Mirrors.className(current));
    TypeMirror end = number == null ? current : compilation.types().getPrimitiveType(number);
    return new ResultPath(steps, end, Optional.empty());
  }

  /** Steps into an {@code Optional}, and from a wildcard to its bound. */
  private void unwrap() {
    if (current.getKind() == TypeKind.WILDCARD) {
      List<? extends TypeMirror> bounds = compilation.upperBounds(current);
      current = bounds.isEmpty() ? compilation.object() : bounds.get(0);
    }
    while (Mirrors.className(current).equals(OPTIONAL)) {
      steps.add(Mirrors.element(current));
      current = compilation.typeArgument((DeclaredType) current, 0);
    }
  }

  /**
   * What can be read off the current type. An accessor wins over a getter, and that over a field.
   */
  private Map<String, Step> readable() {
    Map<String, Step> accessors = new LinkedHashMap<>();
    Map<String, Step> getters = new LinkedHashMap<>();
    Map<String, Step> fields = new LinkedHashMap<>();
    if (!compilation.hiddenClasses(current, origin).isEmpty()) {
      return accessors;
    }
    for (DeclaredType type : compilation.supertypes(current).values()) {
      for (Element member : type.asElement().getEnclosedElements()) {
        if (isReadable(member)) {
          String name = Mirrors.name(member);
          Step step = new Step(member, type);
          (member.getKind() == ElementKind.FIELD ? fields : accessors).putIfAbsent(name, step);
          if (member.getKind() == ElementKind.METHOD) {
            PathNames.propertyOf(name).ifPresent(property -> getters.putIfAbsent(property, step));
          }
        }
      }
    }
    getters.forEach(accessors::putIfAbsent);
    fields.forEach(accessors::putIfAbsent);
    return accessors;
  }

  private boolean isReadable(Element member) {
    boolean isField = member.getKind() == ElementKind.FIELD;
    if (!isField && member.getKind() != ElementKind.METHOD) {
      return false;
    } else if (Mirrors.is(member, Modifier.STATIC) || !compilation.isVisible(member, origin)) {
      return false;
    }
    return isField || isAccessor((ExecutableElement) member);
  }

  private boolean isAccessor(ExecutableElement method) {
    return method.getParameters().isEmpty()
        && method.getReturnType().getKind() != TypeKind.VOID
        && !PathNames.isOfObject(Mirrors.name(method))
        && method.getThrownTypes().stream().allMatch(this::isUnchecked);
  }

  private boolean isUnchecked(TypeMirror exception) {
    Set<String> supertypes = compilation.supertypes(exception).keySet();
    return supertypes.contains("java.lang.RuntimeException")
        || supertypes.contains("java.lang.Error");
  }
}
