package dev.spanmint.processor.read;

import dev.spanmint.annotations.ManualSpans;
import dev.spanmint.processor.kotlin.KotlinMember;
import dev.spanmint.processor.view.AnnotationView;
import dev.spanmint.processor.view.DeclaredAttribute;
import dev.spanmint.processor.view.DeclaredSpan;
import dev.spanmint.processor.view.Spans;
import dev.spanmint.processor.view.ValueView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Reads the types of one round. */
public final class DeclarationReader {
  private final Compilation compilation;
  private final Map<TypeElement, Spans<Member>> spansByType = new HashMap<>();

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
    Spans<Member> spans = spansOf(type);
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
    Spans<Member> spans = spansOf(type);
    return spans.members().stream().filter(spans::isTraced).toList();
  }

  private Spans<Member> spansOf(TypeElement type) {
    Spans<Member> spans = spansByType.get(type);
    if (spans == null) {
      List<Spans<Member>> inherited =
          Members.directSupertypes(type, compilation).stream().map(this::spansOf).toList();
      spans = new Spans<>(new JavaClass(type, compilation), inherited);
      spansByType.put(type, spans);
    }
    return spans;
  }

  private static boolean isForwarded(Member member, TypeElement type) {
    return type.getKind().isInterface()
        ? member.is(Modifier.PUBLIC) && !member.is(Modifier.STATIC) && !member.isOfObject()
        : member.frameworkToolName().isPresent() && !member.is(Modifier.ABSTRACT);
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
        member.resultAttributes().stream().map(use -> reading(use, result, origin)).toList();
    return new DeclaredMethod(member, spans, parameters, result, readings);
  }

  private DeclaredParameter parameter(Member member, int index, String name) {
    List<JavaDeclaration> lineage =
        member.declarations().stream()
            .map(method -> new JavaDeclaration(method.getParameters().get(index)))
            .toList();
    TypeMirror type = member.type().getParameterTypes().get(index);
    return new DeclaredParameter(lineage, name, type, new JavaValue(type, compilation));
  }

  private DeclaredMethod.Reading reading(
      AnnotationView use, DeclaredResult result, TypeElement origin) {
    ResultPath path = PathReader.read(use.text("from"), result.valueType(), origin, compilation);
    ValueView end = new JavaValue(path.end(), compilation);
    return new DeclaredMethod.Reading(DeclaredAttribute.ofResult(use, end), path);
  }
}
