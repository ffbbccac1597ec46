package dev.spanmint.processor.read;

import com.palantir.javapoet.ClassName;
import dev.spanmint.processor.model.GeneratedNames;
import java.util.List;
import java.util.regex.Pattern;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** What can be learnt from the wrappers that were generated earlier. */
public final class Wrappers {
  private static final Pattern PLACEHOLDER = Pattern.compile("arg\\d+");

  private Wrappers() {}

  /** Whether the class is the generated subclass of its superclass. */
  static boolean isWrapper(TypeElement type) {
    return type.getSuperclass().getKind() == TypeKind.DECLARED
        && wrapperOf(Mirrors.element(type.getSuperclass())).equals(ClassName.get(type));
  }

  /**
   * The names of the method's parameters. An interface's class file has none, but the methods of
   * its decorator have bodies, whose debug information does.
   */
  public static List<String> parameterNames(ExecutableElement method, Compilation compilation) {
    List<String> names = namesIn(method);
    if (names.isEmpty() || !names.stream().allMatch(PLACEHOLDER.asMatchPredicate())) {
      return names;
    }
    TypeElement owner = Mirrors.owner(method);
    TypeElement wrapper = compilation.elements().getTypeElement(wrapperOf(owner).canonicalName());
    if (wrapper == null) {
      return names;
    }
    return ElementFilter.methodsIn(wrapper.getEnclosedElements()).stream()
        .filter(override -> compilation.elements().overrides(override, method, wrapper))
        .findFirst()
        .map(Wrappers::namesIn)
        .orElse(names);
  }

  private static ClassName wrapperOf(TypeElement type) {
    return GeneratedNames.of(ClassName.get(type)).wrapper();
  }

  private static List<String> namesIn(ExecutableElement method) {
    return method.getParameters().stream().map(Mirrors::name).toList();
  }
}
