package dev.spanmint.processor.view;

import dev.spanmint.processor.model.SpanDeclaration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Says which span annotations hold for each method of one type. */
public final class Spans<M extends MemberView> {
  private final ClassView<M> type;
  private final List<M> members;
  private final Map<DeclarationView, List<DeclaredSpan>> byMethod = new HashMap<>();
  private final List<UnclearEntry> unclearEntries = new ArrayList<>();
  private final List<TakenEntry> takenEntries = new ArrayList<>();
  private final Set<DeclarationView> selfTracing = new HashSet<>();

  /** An annotation on the type for which there is not exactly one candidate method. */
  public record UnclearEntry(AnnotationView annotation, List<? extends MemberView> candidates) {}

  /** An annotation on the type whose entry point is inherited, and opens a span of its own. */
  public record TakenEntry(AnnotationView annotation, MemberView entry) {}

  /** Works them out from the type's annotations and from what holds in its direct supertypes. */
  public Spans(ClassView<M> type, List<Spans<M>> ofSupertypes) {
    this.type = type;
    this.members = type.members();
    for (M member : members) {
      List<DeclaredSpan> own = isOwn(member) ? DeclaredSpan.on(member.declaration()) : List.of();
      byMethod.put(member.declaration(), own.isEmpty() ? inherited(member, ofSupertypes) : own);
      if (tracesItself(member, ofSupertypes)) {
        selfTracing.add(member.declaration());
      }
    }
    List<M> candidates = entryCandidates();
    DeclaredSpan.on(type.declaration()).forEach(span -> markEntryPoint(span, candidates));
  }

  /** The methods that the type declares or inherits. */
  public List<M> members() {
    return members;
  }

  /** The spans that hold for the member. More than one is a mistake. */
  public List<DeclaredSpan> of(M member) {
    return byMethod.getOrDefault(member.declaration(), List.of());
  }

  /** The type's annotations that have no entry point. */
  public List<UnclearEntry> unclearEntries() {
    return unclearEntries;
  }

  /** The type's annotations whose inherited entry point already opens a span. */
  public List<TakenEntry> takenEntries() {
    return takenEntries;
  }

  /** Whether the member has a span that this type's generated code must open. */
  public boolean isTraced(M member) {
    return !of(member).isEmpty() && !selfTracing.contains(member.declaration());
  }

  /** Whether an inherited implementation already opens its span, so that ours would be a second. */
  private boolean tracesItself(M member, List<Spans<M>> ofSupertypes) {
    DeclarationView owner = member.declaration().declaringClass();
    if (isOwn(member) || member.isAbstract()) {
      return false;
    }
    for (Spans<M> supertype : ofSupertypes) {
      if (supertype.selfTracing.contains(member.declaration())
          || (supertype.type.declaration().equals(owner) && supertype.opensSpan(member))) {
        return true;
      }
    }
    return false;
  }

  private boolean opensSpan(M member) {
    return !of(member).isEmpty() && type.opensOwnSpans();
  }

  private boolean isOwn(M member) {
    return member.declaration().declaringClass().equals(type.declaration());
  }

  /** The nearest spans of the supertypes. Unrelated supertypes may give several. */
  private List<DeclaredSpan> inherited(M member, List<Spans<M>> ofSupertypes) {
    List<DeclaredSpan> all = new ArrayList<>();
    for (Spans<M> supertype : ofSupertypes) {
      member.lineage().forEach(m -> all.addAll(supertype.byMethod.getOrDefault(m, List.of())));
    }
    Map<SpanDeclaration, DeclaredSpan> distinct = new LinkedHashMap<>();
    for (DeclaredSpan span : all) {
      if (all.stream().noneMatch(other -> isNearer(other, span))) {
        distinct.putIfAbsent(span.declaration(), span);
      }
    }
    return List.copyOf(distinct.values());
  }

  private boolean isNearer(DeclaredSpan one, DeclaredSpan other) {
    DeclarationView nearer = one.annotation().place().declaringClass();
    DeclarationView farther = other.annotation().place().declaringClass();
    return !nearer.equals(farther) && type.isSubclass(nearer, farther);
  }

  /** The public instance methods without a span: the type's own, or else those it inherits. */
  private List<M> entryCandidates() {
    List<M> candidates =
        members.stream().filter(each -> of(each).isEmpty() && each.canBeEntryPoint()).toList();
    List<M> own = candidates.stream().filter(this::isOwn).toList();
    return own.isEmpty() ? candidates : own;
  }

  /** Merges a type's span into the methods that have one of its kind, or else finds it a method. */
  private void markEntryPoint(DeclaredSpan ofType, List<M> candidates) {
    boolean isRepeated = false;
    for (M member : members) {
      List<DeclaredSpan> spans = new ArrayList<>(of(member));
      isRepeated |= spans.stream().anyMatch(span -> span.kind() == ofType.kind());
      spans.replaceAll(span -> span.kind() == ofType.kind() ? merge(span, ofType, member) : span);
      byMethod.put(member.declaration(), spans);
    }
    if (!isRepeated && candidates.size() == 1) {
      List<DeclaredSpan> spans = new ArrayList<>(of(candidates.get(0)));
      spans.add(ofType);
      byMethod.put(candidates.get(0).declaration(), spans);
    } else if (!isRepeated) {
      unclearEntries.add(new UnclearEntry(ofType.annotation(), candidates));
    } else {
      noteIfTaken(ofType);
    }
  }

  private void noteIfTaken(DeclaredSpan ofType) {
    List<M> entries =
        members.stream()
            .filter(member -> of(member).stream().anyMatch(span -> span.kind() == ofType.kind()))
            .toList();
    if (entries.stream().noneMatch(this::isTraced)) {
      takenEntries.add(new TakenEntry(ofType.annotation(), entries.get(0)));
    }
  }

  /** The method's own annotation wins over the type's, and the type's over an inherited one. */
  private DeclaredSpan merge(DeclaredSpan ofMethod, DeclaredSpan ofType, M member) {
    return isOwn(member) && ofMethod.annotation().place().equals(member.declaration())
        ? ofMethod.orElse(ofType, ofType.defaultName())
        : ofType.orElse(ofMethod, ofType.defaultName());
  }
}
