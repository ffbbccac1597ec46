package dev.spanmint.processor.read;

import dev.spanmint.processor.kotlin.KotlinMember;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/**
 * Lists a type's methods, each with all that it overrides. {@code Elements.getAllMembers} would not
 * do: its order and its treatment of overrides differ between compilers.
 */
final class Members {
  private final Compilation compilation;
  private final Types types;
  private final TypeElement type;

  private Members(Compilation compilation, TypeElement type) {
    this.compilation = compilation;
    this.types = compilation.types();
    this.type = type;
  }

  /** The type's own methods in source order, then the instance methods that it inherits. */
  static List<Member> of(TypeElement type, Compilation compilation) {
    return new Members(compilation, type).list();
  }

  /**
   * The superclass, if there is one, and then the interfaces.
   *
   * @throws UnresolvedException if one does not exist yet
   */
  static List<TypeElement> directSupertypes(TypeElement type, Compilation compilation) {
    List<TypeMirror> written = new ArrayList<>(type.getInterfaces());
    if (type.getSuperclass().getKind() != TypeKind.NONE) {
      written.add(0, type.getSuperclass());
    }
    for (TypeMirror supertype : written) {
      if (Mirrors.kind(supertype) == TypeKind.ERROR) {
        throw new UnresolvedException(Mirrors.describe(supertype), type);
      }
      compilation.requireResolved(supertype, type);
    }
    return written.stream().map(Mirrors::element).toList();
  }

  private List<Member> list() {
    List<List<ExecutableElement>> groups = new ArrayList<>();
    Map<String, List<List<ExecutableElement>>> groupsByName = new HashMap<>();
    for (TypeElement owner : hierarchy()) {
      for (ExecutableElement method : ElementFilter.methodsIn(owner.getEnclosedElements())) {
        if ((owner.equals(type) || isInheritable(method)) && !isKotlinShortcut(method)) {
          List<List<ExecutableElement>> namesakes =
              groupsByName.computeIfAbsent(Mirrors.name(method), name -> new ArrayList<>());
          List<ExecutableElement> group =
              namesakes.stream()
                  .filter(each -> overrides(each.get(0), method))
                  .findFirst()
                  .orElseGet(ArrayList::new);
          if (group.isEmpty()) {
            namesakes.add(group);
            groups.add(group);
          }
          group.add(method);
        }
      }
    }
    return groups.stream().map(this::member).toList();
  }

  /** The type and its supertypes: classes before interfaces, and each before its own supertypes. */
  private List<TypeElement> hierarchy() {
    Set<TypeElement> farthestFirst = new LinkedHashSet<>();
    addAfterSupertypes(type, farthestFirst);
    List<TypeElement> hierarchy = new ArrayList<>(farthestFirst);
    Collections.reverse(hierarchy);
    if (type.getKind().isInterface()) {
      hierarchy.add(Mirrors.element(compilation.object()));
    } else {
      hierarchy.sort(
          (a, b) -> Boolean.compare(a.getKind().isInterface(), b.getKind().isInterface()));
    }
    return hierarchy;
  }

  private void addAfterSupertypes(TypeElement next, Set<TypeElement> found) {
    if (!found.contains(next)) {
      List<TypeElement> direct = directSupertypes(next, compilation);
      for (int i = direct.size() - 1; i >= 0; i--) {
        addAfterSupertypes(direct.get(i), found);
      }
      found.add(next);
    }
  }

  /** Whether it only calls the real method, as the overloads of {@code @JvmOverloads} do. */
  private static boolean isKotlinShortcut(ExecutableElement method) {
    return KotlinMember.isCopy(method)
        && (Mirrors.is(method, Modifier.STATIC)
            || AnnotationUse.isOn(method, "kotlin.jvm.JvmOverloads"));
  }

  private boolean isInheritable(ExecutableElement method) {
    if (type.getKind().isInterface() && !Mirrors.is(method, Modifier.PUBLIC)) {
      return false;
    }
    return !Mirrors.is(method, Modifier.PRIVATE) && !Mirrors.is(method, Modifier.STATIC);
  }

  private boolean overrides(ExecutableElement nearer, ExecutableElement farther) {
    if (Mirrors.owner(nearer).equals(Mirrors.owner(farther))) {
      return false;
    }
    boolean isReachable =
        Mirrors.is(farther, Modifier.PROTECTED)
            || compilation.isVisible(farther, Mirrors.owner(nearer));
    return isReachable
        && (types.isSubsignature(signature(nearer), signature(farther))
            || types.isSubsignature(signature(farther), signature(nearer)));
  }

  private Member member(List<ExecutableElement> group) {
    List<ExecutableElement> rivals = rivals(group);
    ExecutableElement first = rivals.get(0);
    for (ExecutableElement rival : rivals) {
      TypeMirror result = signature(rival).getReturnType();
      TypeMirror best = signature(first).getReturnType();
      if (!types.isSameType(result, best) && types.isSubtype(result, best)) {
        first = rival;
      }
    }
    List<ExecutableElement> declarations = new ArrayList<>(group);
    declarations.remove(first);
    declarations.add(0, first);
    ExecutableType signature = signature(first);
    return new Member(
        List.copyOf(declarations),
        signature,
        rivals.size() == 1 ? KotlinShapes.thrown(first, signature) : thrownByAll(rivals));
  }

  /**
   * The declarations that nothing overrides. There are several where unrelated interfaces declare
   * one method, and an implementation must then satisfy them all.
   */
  private List<ExecutableElement> rivals(List<ExecutableElement> group) {
    if (group.size() == 1 || !Mirrors.owner(group.get(0)).getKind().isInterface()) {
      return group.subList(0, 1);
    }
    List<ExecutableElement> rivals = new ArrayList<>();
    for (ExecutableElement method : group) {
      TypeMirror owner = types.erasure(Mirrors.owner(method).asType());
      if (rivals.stream()
          .noneMatch(
              rival -> types.isSubtype(types.erasure(Mirrors.owner(rival).asType()), owner))) {
        rivals.add(method);
      }
    }
    return rivals;
  }

  private List<TypeMirror> thrownByAll(List<ExecutableElement> rivals) {
    List<TypeMirror> thrown = new ArrayList<>();
    for (ExecutableElement rival : rivals) {
      for (TypeMirror exception : signature(rival).getThrownTypes()) {
        if (!covers(thrown, exception)
            && rivals.stream()
                .allMatch(each -> covers(signature(each).getThrownTypes(), exception))) {
          thrown.add(exception);
        }
      }
    }
    return thrown;
  }

  private boolean covers(List<? extends TypeMirror> declared, TypeMirror exception) {
    return declared.stream()
        .anyMatch(each -> types.isSubtype(types.erasure(exception), types.erasure(each)));
  }

  private ExecutableType signature(ExecutableElement method) {
    TypeElement owner = Mirrors.owner(method);
    boolean isAsWritten = owner.equals(type) || Mirrors.children(owner.asType()).isEmpty();
    return (ExecutableType)
        (isAsWritten ? method.asType() : types.asMemberOf((DeclaredType) type.asType(), method));
  }
}
