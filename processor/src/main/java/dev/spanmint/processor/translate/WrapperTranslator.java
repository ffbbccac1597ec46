package dev.spanmint.processor.translate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import dev.spanmint.processor.model.GeneratedNames;
import dev.spanmint.processor.model.Signature;
import dev.spanmint.processor.model.SpansClass;
import dev.spanmint.processor.model.Visibility;
import dev.spanmint.processor.model.WrapperClass;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.Declarations;
import dev.spanmint.processor.read.DeclaredMethod;
import dev.spanmint.processor.read.Member;
import dev.spanmint.processor.read.Mirrors;
import dev.spanmint.processor.read.Wrappers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** Makes the model of {@code TracedFoo}. */
final class WrapperTranslator {
  private final Declarations declarations;
  private final TypeElement origin;
  private final Compilation compilation;
  private final TypeNames names;
  private final Set<String> namesInScope = new HashSet<>();

  WrapperTranslator(Declarations declarations, Compilation compilation) {
    this.declarations = declarations;
    this.origin = declarations.type();
    this.compilation = compilation;
    this.names = new TypeNames(origin, compilation);
  }

  WrapperClass translate(SpansClass spans, Headers headers) {
    Map<String, DeclaredType> supertypes = compilation.supertypes(origin.asType());
    supertypes.values().forEach(this::inheritNames);
    if (supertypes.values().stream().anyMatch(Mirrors::isRaw)) {
      names.warnings().add("unchecked");
    }
    names.warnings().repeat(origin);
    List<TypeVariableName> variables =
        origin.getTypeParameters().stream()
            .map(each -> names.declare((TypeVariable) each.asType()))
            .toList();
    TypeName supertype = names.of(origin.asType());
    List<Signature> constructors =
        declarations.constructors().stream().map(this::signature).toList();
    List<WrapperClass.TracedMethod> traced = traced(spans);
    List<Signature> forwarded = declarations.forwarded().stream().map(this::signature).toList();
    ClassName name = GeneratedNames.of(ClassName.get(origin)).wrapper();
    return new WrapperClass(
        headers.of(name, origin, names.warnings(), namesInScope),
        form(),
        variables,
        supertype,
        supertypes.containsKey("java.io.Serializable"),
        supertypes.containsKey("java.lang.Comparable"),
        tracesInterfaces(),
        constructors,
        traced,
        forwarded);
  }

  private List<WrapperClass.TracedMethod> traced(SpansClass spans) {
    List<WrapperClass.TracedMethod> traced = new ArrayList<>();
    for (int i = 0; i < declarations.methods().size(); i++) {
      DeclaredMethod method = declarations.methods().get(i);
      if (declarations.isWrapped(method)) {
        traced.add(
            new WrapperClass.TracedMethod(
                signature(method.member()),
                erasure(method.member()),
                spans.helpers().get(i).name(),
                method.result().shape()));
      }
    }
    return traced;
  }

  private static String erasure(Member member) {
    return member.type().getParameterTypes().stream()
        .map(WrapperTranslator::erasure)
        .collect(Collectors.joining(", ", Mirrors.name(member.method()) + "(", ")"));
  }

  private static String erasure(TypeMirror type) {
    return switch (type.getKind()) {
      case ARRAY -> (erasure(((ArrayType) type).getComponentType()) + "[]").replace("?[]", "?");
      case DECLARED -> Mirrors.name(Mirrors.element(type));
      default ->
          type.getKind().isPrimitive() ? type.getKind().name().toLowerCase(Locale.ROOT) : "?";
    };
  }

  private WrapperClass.Form form() {
    if (declarations.isInterface()) {
      return WrapperClass.Form.DECORATOR;
    }
    return Mirrors.is(origin, Modifier.ABSTRACT)
        ? WrapperClass.Form.ABSTRACT_SUBCLASS
        : WrapperClass.Form.SUBCLASS;
  }

  /** Whether it traces methods of interfaces, and leaves none for a decorator to trace. */
  private boolean tracesInterfaces() {
    List<DeclaredMethod> ofInterfaces =
        declarations.methods().stream()
            .filter(
                method ->
                    method.member().declarations().stream()
                        .anyMatch(each -> Mirrors.owner(each).getKind().isInterface()))
            .toList();
    return declarations.isInterface()
        || (!ofInterfaces.isEmpty() && ofInterfaces.stream().allMatch(declarations::isWrapped));
  }

  /** Inherited member types and fields come before imports. */
  private void inheritNames(DeclaredType supertype) {
    for (Element member : supertype.asElement().getEnclosedElements()) {
      if (!(member instanceof ExecutableElement) && !Mirrors.is(member, Modifier.PRIVATE)) {
        namesInScope.add(Mirrors.name(member));
      }
    }
  }

  private Signature signature(Member member) {
    ExecutableElement method = member.method();
    member.declarations().forEach(names.warnings()::use);
    names.warnings().repeat(method);
    List<? extends TypeMirror> types = member.type().getParameterTypes();
    if (method.isVarArgs()) {
      names.warnings().reify(types.get(types.size() - 1));
    }
    return new Signature(
        Mirrors.name(method),
        visibility(member),
        KotlinOverrides.annotations(member, names.annotations().copy(method), origin, compilation),
        member.type().getTypeVariables().stream().map(names::declare).toList(),
        method.getKind() == ElementKind.CONSTRUCTOR
            ? TypeName.VOID
            : names.of(member.type().getReturnType(), method.getReturnType(), method),
        parameters(member),
        method.isVarArgs(),
        member.thrown().stream().map(names::of).toList());
  }

  private List<ParameterSpec> parameters(Member member) {
    List<String> parameterNames = Wrappers.parameterNames(member.method(), compilation);
    namesInScope.addAll(parameterNames);
    List<ParameterSpec> parameters = new ArrayList<>();
    for (int i = 0; i < parameterNames.size(); i++) {
      VariableElement parameter = member.method().getParameters().get(i);
      TypeName type =
          names.of(member.type().getParameterTypes().get(i), parameter.asType(), parameter);
      parameters.add(
          ParameterSpec.builder(type, parameterNames.get(i))
              .addAnnotations(names.annotations().copy(parameter))
              .build());
    }
    return List.copyOf(parameters);
  }

  private static Visibility visibility(Member member) {
    if (member.is(Modifier.PUBLIC)) {
      return Visibility.PUBLIC;
    }
    return member.is(Modifier.PROTECTED) ? Visibility.PROTECTED : Visibility.PACKAGE;
  }
}
