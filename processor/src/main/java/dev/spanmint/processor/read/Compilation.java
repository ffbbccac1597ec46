package dev.spanmint.processor.read;

import com.palantir.javapoet.ClassName;
import dev.spanmint.processor.kotlin.KotlinClass;
import dev.spanmint.processor.model.GeneratedNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** What is known of the compilation as a whole. It holds names only, so it outlives a round. */
public final class Compilation {
  private final ProcessingEnvironment environment;
  private final Set<String> sources = new HashSet<>();
  private final Map<String, List<ClassName>> upcoming = new HashMap<>();

  /** A compilation of which no source is known yet. */
  public Compilation(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  /** The compiler's service for elements. */
  public Elements elements() {
    return environment.getElementUtils();
  }

  /** The compiler's service for types. */
  public Types types() {
    return environment.getTypeUtils();
  }

  /** Notes that a top-level type is being compiled. */
  public void addSource(TypeElement type) {
    sources.add(type.getQualifiedName().toString());
  }

  /** Whether a top-level type of that name is being compiled. */
  public boolean hasSource(ClassName type) {
    return sources.contains(type.canonicalName());
  }

  /** Whether the element comes from source, so that the compiler itself reports its mistakes. */
  public boolean isSource(Element element) {
    return Mirrors.typesAround(element).stream()
        .anyMatch(type -> sources.contains(type.getQualifiedName().toString()));
  }

  /** Notes the classes to be generated for a type, which signatures may name before they exist. */
  public void expect(GeneratedNames names) {
    for (ClassName name : names.all()) {
      upcoming.computeIfAbsent(name.simpleName(), simple -> new ArrayList<>()).add(name);
      upcoming.put(name.canonicalName(), new ArrayList<>(List.of(name)));
    }
  }

  /**
   * The generated class that an unknown type stands for. Waiting for it would never end.
   *
   * @throws UnresolvedException if it is none of ours
   */
  public ClassName generatedClass(TypeMirror unknown, Element user) {
    String written = Mirrors.element(unknown).getQualifiedName().toString();
    String neighbour = elements().getPackageOf(user).getQualifiedName() + "." + written;
    List<ClassName> found = upcoming.getOrDefault(neighbour, upcoming.get(written));
    if (found == null || found.size() != 1) {
      throw new UnresolvedException(written, user);
    }
    return found.get(0);
  }

  /**
   * Makes sure that the type can be written out.
   *
   * @throws UnresolvedException if a part of it does not exist yet
   */
  public void requireResolved(TypeMirror type, Element user) {
    for (TypeMirror part : Mirrors.parts(type)) {
      if (Mirrors.kind(part) == TypeKind.ERROR) {
        generatedClass(part, user);
      }
    }
  }

  /** The classes and interfaces that a value of the type belongs to, by name and nearest first. */
  public Map<String, DeclaredType> supertypes(TypeMirror type) {
    Map<String, DeclaredType> found = new LinkedHashMap<>();
    Deque<TypeMirror> queue = new ArrayDeque<>(List.of(type));
    while (!queue.isEmpty()) {
      TypeMirror next = queue.remove();
      if (Mirrors.kind(next) != TypeKind.DECLARED) {
        queue.addAll(upperBounds(next));
      } else if (found.putIfAbsent(Mirrors.className(next), (DeclaredType) next) == null) {
        queue.addAll(types().directSupertypes(next));
      }
    }
    return found;
  }

  /** The direct subtypes of a sealed type. kapt's stubs do not list them. */
  public List<? extends TypeMirror> permittedSubtypes(TypeElement type) {
    Optional<KotlinClass> kotlin = KotlinClass.of(type);
    if (kotlin.isEmpty()) {
      return type.getPermittedSubclasses();
    }
    return kotlin.get().sealedSubclasses().stream()
        .flatMap(name -> Stream.ofNullable(elements().getTypeElement(name)))
        .map(subtype -> types().erasure(subtype.asType()))
        .toList();
  }

  /** What a type variable, wildcard or intersection is known to extend. */
  public List<? extends TypeMirror> upperBounds(TypeMirror type) {
    if (type.getKind() == TypeKind.TYPEVAR) {
      TypeParameterElement variable = (TypeParameterElement) ((TypeVariable) type).asElement();
      TypeMirror bound = ((TypeVariable) type).getUpperBound();
      // For several bounds ecj gives the variable again, where javac gives an intersection.
      return variable.equals(types().asElement(bound)) ? variable.getBounds() : List.of(bound);
    }
    if (type.getKind() == TypeKind.WILDCARD) {
      return Optional.ofNullable(((WildcardType) type).getExtendsBound()).stream().toList();
    }
    return type.getKind() == TypeKind.INTERSECTION ? Mirrors.children(type) : List.of();
  }

  /** A type argument, as a type that values have: a wildcard's bound, or Object if it is raw. */
  public TypeMirror typeArgument(DeclaredType type, int index) {
    if (type.getTypeArguments().isEmpty()) {
      return object();
    }
    TypeMirror argument = type.getTypeArguments().get(index);
    if (argument.getKind() != TypeKind.WILDCARD) {
      return argument;
    }
    return upperBounds(argument).isEmpty() ? object() : upperBounds(argument).get(0);
  }

  /** The type {@code Object}. */
  public TypeMirror object() {
    return elements().getTypeElement(Object.class.getName()).asType();
  }

  /** Whether the module of {@code user} can see a class of that name. */
  public boolean isAvailable(String className, Element user) {
    ModuleElement module = elements().getModuleOf(user);
    return isInNamedModule(user)
        ? elements().getTypeElement(module, className) != null
        : elements().getTypeElement(className) != null;
  }

  /** Whether the element is in a JPMS module. */
  public boolean isInNamedModule(Element element) {
    ModuleElement module = elements().getModuleOf(element);
    return module != null && !module.isUnnamed();
  }

  /** Whether a class generated beside {@code origin} can use the member or nested type. */
  public boolean isVisible(Element member, TypeElement origin) {
    return Mirrors.is(member, Modifier.PUBLIC)
        || (!Mirrors.is(member, Modifier.PRIVATE)
            && elements().getPackageOf(member).equals(elements().getPackageOf(origin)));
  }

  /** Whether a class generated beside {@code origin} can write the class's name. */
  public boolean canName(TypeElement type, TypeElement origin) {
    return Mirrors.typesAround(type).stream().allMatch(each -> isVisible(each, origin))
        && (!isInNamedModule(origin) || isAvailable(type.getQualifiedName().toString(), origin));
  }

  /** The classes written in the type that a class generated beside {@code origin} cannot name. */
  public List<TypeElement> hiddenClasses(TypeMirror type, TypeElement origin) {
    return Mirrors.parts(type).stream()
        .filter(part -> part.getKind() == TypeKind.DECLARED)
        .map(Mirrors::element)
        .filter(element -> !canName(element, origin))
        .toList();
  }
}
