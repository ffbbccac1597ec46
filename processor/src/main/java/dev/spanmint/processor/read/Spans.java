package dev.spanmint.processor.read;

import dev.spanmint.annotations.ManualSpans;
import dev.spanmint.processor.kotlin.KotlinClass;
import dev.spanmint.processor.kotlin.KotlinMember;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Says which span annotations hold for each method of one type. */
final class Spans {
  private final TypeElement type;
  private final Compilation compilation;
  private final List<Member> members;
  private final Map<ExecutableElement, List<DeclaredSpan>> byMethod = new HashMap<>();
  private final List<Declarations.UnclearEntry> unclearEntries = new ArrayList<>();
  private final List<Declarations.TakenEntry> takenEntries = new ArrayList<>();
  private final Set<ExecutableElement> selfTracing = new HashSet<>();

  Spans(TypeElement type, List<Spans> ofSupertypes, Compilation compilation) {
    this.type = type;
    this.compilation = compilation;
    this.members = Members.of(type, compilation);
    for (Member member : members) {
      List<DeclaredSpan> own = isOwn(member) ? on(member.method()) : List.of();
      byMethod.put(member.method(), own.isEmpty() ? inherited(member, ofSupertypes) : own);
      if (tracesItself(member, ofSupertypes)) {
        selfTracing.add(member.method());
      }
    }
    List<Member> candidates = entryCandidates();
    on(type).forEach(span -> markEntryPoint(span, candidates));
  }

  List<Member> members() {
    return members;
  }

  /** The spans that hold for the member. More than one is a mistake. */
  List<DeclaredSpan> of(Member member) {
    return byMethod.getOrDefault(member.method(), List.of());
  }

  List<Declarations.UnclearEntry> unclearEntries() {
    return unclearEntries;
  }

  List<Declarations.TakenEntry> takenEntries() {
    return takenEntries;
  }

  /** Whether the member has a span that this type's generated code must open. */
  boolean isTraced(Member member) {
    return !of(member).isEmpty() && !selfTracing.contains(member.method());
  }

  /** Whether an inherited implementation already opens its span, so that ours would be a second. */
  private boolean tracesItself(Member member, List<Spans> ofSupertypes) {
    TypeElement owner = member.owner();
    if (isOwn(member) || member.is(Modifier.ABSTRACT)) {
      return false;
    }
    for (Spans supertype : ofSupertypes) {
      if (supertype.selfTracing.contains(member.method())
          || (supertype.type.equals(owner) && supertype.opensSpan(member))) {
        return true;
      }
    }
    return false;
  }

  private boolean opensSpan(Member member) {
    return !of(member).isEmpty()
        && (AnnotationUse.find(type, ManualSpans.class).isPresent() || Wrappers.isWrapper(type));
  }

  private boolean isOwn(Member member) {
    return member.owner().equals(type);
  }

  private static List<DeclaredSpan> on(Element element) {
    return AnnotationUse.ours(element).stream()
        .flatMap(use -> use.spanKind().map(kind -> DeclaredSpan.of(use, kind)).stream())
        .toList();
  }

  private List<DeclaredSpan> inherited(Member member, List<Spans> ofSupertypes) {
    List<DeclaredSpan> all = new ArrayList<>();
    for (Spans supertype : ofSupertypes) {
      member.declarations().forEach(m -> all.addAll(supertype.byMethod.getOrDefault(m, List.of())));
    }
    Map<Object, DeclaredSpan> distinct = new LinkedHashMap<>();
    for (DeclaredSpan span : all) {
      if (all.stream().noneMatch(other -> isNearer(other, span))) {
        distinct.putIfAbsent(span.declaration(), span);
      }
    }
    return List.copyOf(distinct.values());
  }

  private boolean isNearer(DeclaredSpan one, DeclaredSpan other) {
    TypeElement nearer = Mirrors.typesAround(one.annotation().element()).get(0);
    TypeElement farther = Mirrors.typesAround(other.annotation().element()).get(0);
    return !nearer.equals(farther)
        && compilation.supertypes(nearer.asType()).containsKey(Mirrors.className(farther.asType()));
  }

  /** The public instance methods without a span: the type's own, or else those it inherits. */
  private List<Member> entryCandidates() {
    List<Member> candidates =
        members.stream()
            .filter(member -> member.is(Modifier.PUBLIC) && !member.is(Modifier.STATIC))
            .filter(member -> of(member).isEmpty() && !member.isOfObject() && !isImplied(member))
            .toList();
    List<Member> own = candidates.stream().filter(this::isOwn).toList();
    return own.isEmpty() ? candidates : own;
  }

  /** Whether it comes with being a record or an enum, or is no public function in Kotlin. */
  private boolean isImplied(Member member) {
    if (KotlinClass.of(member.owner()).isPresent()) {
      return KotlinMember.of(member.method()).filter(KotlinMember::isPublicFunction).isEmpty();
    }
    return member.owner().getQualifiedName().contentEquals("java.lang.Enum")
        || type.getRecordComponents().stream()
            .anyMatch(component -> member.method().equals(component.getAccessor()));
  }

  private void markEntryPoint(DeclaredSpan ofType, List<Member> candidates) {
    boolean isRepeated = false;
    for (Member member : members) {
      List<DeclaredSpan> spans = new ArrayList<>(of(member));
      isRepeated |= spans.stream().anyMatch(span -> span.kind() == ofType.kind());
      spans.replaceAll(span -> span.kind() == ofType.kind() ? merge(span, ofType, member) : span);
      byMethod.put(member.method(), spans);
    }
    if (!isRepeated && candidates.size() == 1) {
      List<DeclaredSpan> spans = new ArrayList<>(of(candidates.get(0)));
      spans.add(ofType);
      byMethod.put(candidates.get(0).method(), spans);
    } else if (!isRepeated) {
      unclearEntries.add(new Declarations.UnclearEntry(ofType.annotation(), candidates));
    } else {
      noteIfTaken(ofType);
    }
  }

  private void noteIfTaken(DeclaredSpan ofType) {
    List<Member> entries =
        members.stream()
            .filter(member -> of(member).stream().anyMatch(span -> span.kind() == ofType.kind()))
            .toList();
    if (entries.stream().noneMatch(this::isTraced)) {
      takenEntries.add(new Declarations.TakenEntry(ofType.annotation(), entries.get(0)));
    }
  }

  /** The method's own annotation wins over the type's, and the type's over an inherited one. */
  private DeclaredSpan merge(DeclaredSpan ofMethod, DeclaredSpan ofType, Member member) {
    return isOwn(member) && ofMethod.annotation().element().equals(member.method())
        ? ofMethod.orElse(ofType, ofType.defaultName())
        : ofType.orElse(ofMethod, ofType.defaultName());
  }
}
