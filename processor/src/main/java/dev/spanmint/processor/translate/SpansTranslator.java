package dev.spanmint.processor.translate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import dev.spanmint.processor.kotlin.KotlinMember;
import dev.spanmint.processor.model.Argument;
import dev.spanmint.processor.model.EncodedType;
import dev.spanmint.processor.model.GeneratedNames;
import dev.spanmint.processor.model.ResultReader;
import dev.spanmint.processor.model.SpanHelper;
import dev.spanmint.processor.model.SpanKind;
import dev.spanmint.processor.model.SpansClass;
import dev.spanmint.processor.model.ToolSchema;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.Declarations;
import dev.spanmint.processor.read.DeclaredMethod;
import dev.spanmint.processor.read.DeclaredParameter;
import dev.spanmint.processor.read.KotlinShapes;
import dev.spanmint.processor.read.Mirrors;
import dev.spanmint.processor.view.DeclaredAttribute;
import dev.spanmint.processor.view.ValueView;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** Makes the model of {@code FooSpans}. */
final class SpansTranslator {
  /** What a helper would override or clash with, as name and number of parameters. */
  private static final Set<String> OBJECT_METHODS =
      Set.of("clone/0", "equals/1", "finalize/0", "hashCode/0", "toString/0");

  private final Declarations declarations;
  private final TypeElement origin;
  private final Constants constants;
  private final Compilation compilation;
  private final TypeNames names;
  private final Encoders encoders;
  private final Set<String> takenNames = new HashSet<>();
  private final Set<String> namesInScope = new HashSet<>();

  SpansTranslator(Declarations declarations, Constants constants, Compilation compilation) {
    this.declarations = declarations;
    this.origin = declarations.type();
    this.constants = constants;
    this.compilation = compilation;
    this.names = new TypeNames(origin, compilation);
    this.encoders = new Encoders(origin, compilation);
    declarations
        .methods()
        .forEach(method -> takenNames.add(KotlinMember.plainName(method.member().method())));
  }

  /** The class, with its helpers in the order of the declarations' methods. */
  SpansClass translate(Headers headers) {
    List<SpanHelper> helpers = declarations.methods().stream().map(this::helper).toList();
    List<EncodedType> encoded = encoders.translate(names);
    List<ToolSchema> tools =
        declarations.methods().stream()
            .filter(method -> method.span().kind() == SpanKind.TOOL)
            .map(method -> ToolSchemas.of(method.span().declaration(), inputs(method)))
            .distinct()
            .toList();
    ClassName name = GeneratedNames.of(ClassName.get(origin)).spans();
    return new SpansClass(
        headers.of(name, origin, names.warnings(), namesInScope),
        helpers,
        encoded,
        tools,
        declarations.isInterface() && !declarations.isManual());
  }

  private static List<ValueView.Slot> inputs(DeclaredMethod tool) {
    return tool.parameters().stream()
        .filter(DeclaredParameter::isInput)
        .map(DeclaredParameter::slot)
        .toList();
  }

  private SpanHelper helper(DeclaredMethod method) {
    List<TypeMirror> nameable =
        method.parameters().stream().map(DeclaredParameter::type).filter(this::canName).toList();
    boolean hidesType = nameable.size() < method.parameters().size();
    boolean isVarargs = method.member().method().isVarArgs() && !hidesType;
    if (isVarargs) {
      names.warnings().reify(nameable.get(nameable.size() - 1));
    }
    names.warnings().repeat(method.member().method());
    return new SpanHelper(
        helperName(method, hidesType),
        KotlinMember.plainName(method.member().method()),
        method.span().declaration(),
        method.knownAs(),
        declare(nameable),
        method.parameters().stream().map(parameter -> argument(parameter, method)).toList(),
        isVarargs,
        reader(method),
        method.redaction().isPresent() || KotlinShapes.isUnit(method.result()),
        secrecy(method.result().valueType()),
        encoders.addFor(contentTypes(method)));
  }

  /** The method's name, unless that would clash with {@code Object} or with an overload. */
  private String helperName(DeclaredMethod method, boolean hidesType) {
    String name = KotlinMember.plainName(method.member().method());
    boolean isAmbiguous =
        hidesType
            && declarations.methods().stream()
                    .filter(each -> KotlinMember.plainName(each.member().method()).equals(name))
                    .count()
                > 1;
    if (!isAmbiguous && !OBJECT_METHODS.contains(name + "/" + method.parameters().size())) {
      return name;
    }
    String free = name + "Span";
    for (int number = 2; !takenNames.add(free); number++) {
      free = name + "Span" + number;
    }
    return free;
  }

  private Argument argument(DeclaredParameter parameter, DeclaredMethod method) {
    namesInScope.add(parameter.name());
    TypeName type =
        canName(parameter.type())
            ? names.of(parameter.type(), parameter.element().asType(), parameter.element())
            : ClassName.OBJECT;
    return new Argument(
        parameter.name(),
        parameter.label(),
        type,
        List.copyOf(parameter.ids().keySet()),
        parameter.attribute().map(constants::of),
        parameter.attribute().filter(DeclaredAttribute::isInherited).isPresent(),
        method.captures(parameter),
        parameter.redaction().isPresent() ? Argument.Secrecy.WHOLE : secrecy(parameter.type()));
  }

  private Argument.Secrecy secrecy(TypeMirror type) {
    return Secrecies.of(type, origin, compilation);
  }

  private static List<TypeMirror> contentTypes(DeclaredMethod method) {
    List<TypeMirror> types = new ArrayList<>();
    method.parameters().stream().filter(method::captures).forEach(p -> types.add(p.type()));
    if (method.redaction().isEmpty()) {
      types.add(method.result().valueType());
    }
    return types;
  }

  private Optional<ResultReader> reader(DeclaredMethod method) {
    if (method.readings().isEmpty()) {
      return Optional.empty();
    }
    List<ResultReader.Reading> readings = method.readings().stream().map(this::reading).toList();
    if (readings.stream().allMatch(reading -> reading.steps().isEmpty())) {
      return Optional.of(new ResultReader(List.of(), ClassName.OBJECT, readings));
    }
    TypeMirror result = method.result().valueType();
    names.warnings().reify(result);
    return Optional.of(
        new ResultReader(
            declare(List.of(result)), names.of(result).withoutAnnotations(), readings));
  }

  private ResultReader.Reading reading(DeclaredMethod.Reading reading) {
    List<ResultReader.Step> steps = new ArrayList<>();
    TypeMirror last = compilation.object();
    int optionals = 0;
    for (Element step : reading.path().steps()) {
      if (step instanceof TypeElement) {
        optionals++;
      } else {
        names.warnings().use(step);
        steps.add(
            new ResultReader.Step(
                optionals, Mirrors.name(step), step instanceof ExecutableElement));
        last = step instanceof ExecutableElement method ? method.getReturnType() : step.asType();
        optionals = 0;
      }
    }
    return new ResultReader.Reading(
        constants.of(reading.attribute()),
        List.copyOf(steps),
        TypeName.get(compilation.types().erasure(last)));
  }

  /** {@code FooSpans} is not generic, so each helper declares the variables that it uses. */
  private List<TypeVariableName> declare(List<TypeMirror> types) {
    return variablesIn(types).stream().map(names::declare).toList();
  }

  private List<TypeVariable> variablesIn(List<TypeMirror> types) {
    Map<Element, TypeVariable> variables = new LinkedHashMap<>();
    List<TypeMirror> pending = new ArrayList<>(types);
    for (int i = 0; i < pending.size(); i++) {
      for (TypeMirror part : Mirrors.parts(pending.get(i))) {
        if (part.getKind() == TypeKind.TYPEVAR
            && part instanceof TypeVariable variable
            && variables.putIfAbsent(variable.asElement(), variable) == null) {
          pending.addAll(TypeNames.bounds(variable, compilation));
        }
      }
    }
    return List.copyOf(variables.values());
  }

  private boolean canName(TypeMirror type) {
    List<TypeMirror> written = new ArrayList<>(List.of(type));
    variablesIn(List.of(type)).forEach(each -> written.addAll(TypeNames.bounds(each, compilation)));
    return written.stream().allMatch(each -> compilation.hiddenClasses(each, origin).isEmpty());
  }
}
