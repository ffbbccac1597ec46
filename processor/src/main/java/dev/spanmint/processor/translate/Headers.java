package dev.spanmint.processor.translate;

import com.palantir.javapoet.ClassName;
import dev.spanmint.processor.model.GeneratedClass;
import dev.spanmint.processor.model.GeneratedClass.Nullness;
import dev.spanmint.processor.read.AnnotationUse;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.Mirrors;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;

/** Works out what each generated class takes from the surroundings of the user's type. */
final class Headers {
  private static final String NULL_MARKED = "org.jspecify.annotations.NullMarked";
  private static final String NULL_UNMARKED = "org.jspecify.annotations.NullUnmarked";

  private final Compilation compilation;
  private final Map<PackageElement, List<String>> hiddenJavaLang = new HashMap<>();

  Headers(Compilation compilation) {
    this.compilation = compilation;
  }

  /**
   * The header of a class, once its members have been translated.
   *
   * @param namesInScope the simple names that mean something of the user's inside it
   */
  GeneratedClass of(
      ClassName name, TypeElement origin, Warnings warnings, Set<String> namesInScope) {
    boolean isPublic =
        Mirrors.typesAround(origin).stream().allMatch(t -> Mirrors.is(t, Modifier.PUBLIC));
    if (isPublic && compilation.isInNamedModule(origin)) {
      // Its signatures name Spanmint's types, which the module need not require transitively.
      warnings.add("exports");
    }
    Set<String> shadowed = new HashSet<>(namesInScope);
    shadowed.addAll(
        hiddenJavaLang.computeIfAbsent(
            compilation.elements().getPackageOf(origin), this::hidingJavaLang));
    return new GeneratedClass(
        name,
        ClassName.get(origin),
        isPublic,
        Set.copyOf(warnings.names()),
        Set.copyOf(shadowed),
        nullness(origin));
  }

  private List<String> hidingJavaLang(PackageElement neighbours) {
    return neighbours.getEnclosedElements().stream()
        .map(Mirrors::name)
        .filter(name -> compilation.elements().getTypeElement("java.lang." + name) != null)
        .toList();
  }

  private static Nullness nullness(TypeElement origin) {
    for (Element scope : Mirrors.outwards(origin).toList()) {
      if (AnnotationUse.isOn(scope, NULL_UNMARKED)) {
        break;
      } else if (AnnotationUse.isOn(scope, NULL_MARKED)) {
        return scope instanceof TypeElement ? Nullness.MARKED_ON_TYPE : Nullness.MARKED_AROUND;
      }
    }
    return Nullness.UNSPECIFIED;
  }
}
