package dev.spanmint.processor.read;

import dev.spanmint.annotations.Attribute;
import dev.spanmint.annotations.ManualSpans;
import dev.spanmint.annotations.Redact;
import dev.spanmint.annotations.ResultAttribute;
import dev.spanmint.processor.check.ValueTypes;
import dev.spanmint.processor.conventions.KeyType;
import dev.spanmint.processor.kotlin.KotlinMember;
import dev.spanmint.processor.model.IdKind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Reads the types of one round. */
public final class DeclarationReader {
  private static final String FINISH_REASONS = "gen_ai.response.finish_reasons";

  private final Compilation compilation;
  private final Map<TypeElement, Spans> spansByType = new HashMap<>();

  /** A reader for the current round, whose elements it keeps. */
  public DeclarationReader(Compilation compilation) {
    this.compilation = compilation;
  }

  /** Whether the type itself declares a span, on the type or on a method. */
  public static boolean declaresSpans(TypeElement type) {
    return Stream.concat(
            Stream.of(type), ElementFilter.methodsIn(type.getEnclosedElements()).stream())
        .filter(element -> !KotlinMember.isCopy(element))
        .flatMap(element -> AnnotationUse.on(element).stream())
        .anyMatch(use -> use.isOurs() && use.spanKind().isPresent());
  }

  /**
   * Reads a type.
   *
   * @throws UnresolvedException if generated code would need a type that does not exist yet
   */
  public Declarations read(TypeElement type) {
    Spans spans = spansOf(type);
    boolean isManual = AnnotationUse.find(type, ManualSpans.class).isPresent();
    List<DeclaredMethod> methods = new ArrayList<>();
    List<Member> forwarded = new ArrayList<>();
    for (Member member : spans.members()) {
      if (spans.isTraced(member)) {
        methods.add(method(resolved(member), spans.of(member), type));
      } else if (!isManual && isForwarded(member, type)) {
        forwarded.add(resolved(member));
      }
    }
    type.getTypeParameters().stream()
        .flatMap(variable -> variable.getBounds().stream())
        .forEach(bound -> compilation.requireResolved(bound, type));
    List<Member> constructors = isManual ? List.of() : constructors(type);
    return new Declarations(
        type,
        isManual,
        constructors,
        methods,
        forwarded,
        spans.unclearEntries(),
        spans.takenEntries());
  }

  /** The members that get a span, even if their signatures name types that do not exist yet. */
  List<Member> tracedMembers(TypeElement type) {
    Spans spans = spansOf(type);
    return spans.members().stream().filter(spans::isTraced).toList();
  }

  private Spans spansOf(TypeElement type) {
    Spans spans = spansByType.get(type);
    if (spans == null) {
      List<Spans> inherited =
          Members.directSupertypes(type, compilation).stream().map(this::spansOf).toList();
      spans = new Spans(type, inherited, compilation);
      spansByType.put(type, spans);
    }
    return spans;
  }

  private static boolean isForwarded(Member member, TypeElement type) {
    return type.getKind().isInterface()
        ? member.is(Modifier.PUBLIC) && !member.is(Modifier.STATIC) && !member.isOfObject()
        : member.isForeignTool() && !member.is(Modifier.ABSTRACT);
  }

  private List<Member> constructors(TypeElement type) {
    return ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
        .filter(constructor -> !Mirrors.is(constructor, Modifier.PRIVATE))
        .map(constructor -> resolved(Member.of(constructor)))
        .toList();
  }

  private Member resolved(Member member) {
    member.signatureTypes().forEach(type -> compilation.requireResolved(type, member.method()));
    return member;
  }

  private DeclaredMethod method(Member member, List<DeclaredSpan> spans, TypeElement origin) {
    List<String> names = Wrappers.parameterNames(member.method(), compilation);
    List<DeclaredParameter> parameters = new ArrayList<>();
    int count = names.size() - (KotlinShapes.isSuspend(member) ? 1 : 0);
    for (int i = 0; i < count; i++) {
      parameters.add(parameter(member, i, names.get(i)));
    }
    DeclaredResult result = DeclaredResult.of(member, compilation);
    List<DeclaredMethod.Reading> readings =
        resultAttributes(member).stream().map(use -> reading(use, result, origin)).toList();
    return new DeclaredMethod(
        member,
        spans,
        parameters,
        result,
        readings,
        nearest(member.declarations(), Redact.class.getName()));
  }

  private static DeclaredParameter parameter(Member member, int index, String name) {
    List<VariableElement> declarations =
        member.declarations().stream()
            .<VariableElement>map(method -> method.getParameters().get(index))
            .toList();
    TypeMirror type = member.type().getParameterTypes().get(index);
    Map<IdKind, AnnotationUse> ids = new EnumMap<>(IdKind.class);
    for (IdKind id : IdKind.values()) {
      nearest(declarations, AnnotationUse.PREFIX + id.annotation())
          .ifPresent(use -> ids.put(id, use));
    }
    Optional<DeclaredAttribute> attribute =
        nearest(declarations, Attribute.class.getName())
            .map(use -> new DeclaredAttribute(use, "value", type, ValueTypes.of(type)));
    return new DeclaredParameter(
        declarations.get(0),
        name,
        type,
        ids,
        attribute,
        nearest(declarations, Redact.class.getName()));
  }

  /**
   * Those of all declarations. An override's take the place of inherited ones with the same key.
   */
  private static List<AnnotationUse> resultAttributes(Member member) {
    List<AnnotationUse> uses = new ArrayList<>();
    Set<String> nearerKeys = new HashSet<>();
    for (ExecutableElement method : member.declarations()) {
      AnnotationUse.ours(method).stream()
          .filter(use -> use.is(ResultAttribute.class) && !nearerKeys.contains(use.text("key")))
          .forEach(uses::add);
      uses.forEach(use -> nearerKeys.add(use.text("key")));
    }
    return uses;
  }

  private DeclaredMethod.Reading reading(
      AnnotationUse use, DeclaredResult result, TypeElement origin) {
    ResultPath path = PathReader.read(use.text("from"), result.valueType(), origin, compilation);
    // Most replies have one finish reason, where the conventions have a list.
    boolean isReasons = use.text("key").equals(FINISH_REASONS);
    Optional<KeyType> type =
        ValueTypes.of(path.end())
            .map(given -> isReasons && given == KeyType.STRING ? KeyType.STRING_ARRAY : given);
    return new DeclaredMethod.Reading(new DeclaredAttribute(use, "key", path.end(), type), path);
  }

  private static Optional<AnnotationUse> nearest(
      List<? extends Element> declarations, String name) {
    return declarations.stream()
        .flatMap(declaration -> AnnotationUse.on(declaration).stream())
        .filter(use -> use.name().equals(name))
        .findFirst();
  }
}
