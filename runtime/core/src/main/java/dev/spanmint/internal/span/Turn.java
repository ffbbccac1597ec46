package dev.spanmint.internal.span;

import static dev.spanmint.semconv.CoreAttributes.USER_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static java.util.Objects.requireNonNullElse;

import dev.spanmint.internal.settings.CaptureMode;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What a scope, or a span that was given ids or inherited attributes, passes down to the spans
 * below it. It holds for one {@code Spanmint}, and travels in the {@link Context}. Only {@link
 * Propagation} puts any of it in baggage.
 *
 * @param inherited the attributes for every span below, and the prompt for model calls
 * @param shared those of them that were set outside anyone's turn, and so hold for another's too
 * @param others the turns of other instances in the same context
 */
public record Turn(
    @Nullable Recorder recorder,
    @Nullable String conversation,
    @Nullable String user,
    @Nullable CaptureMode captureOverride,
    Attributes inherited,
    Attributes shared,
    @Nullable Turn others) {
  private static final ContextKey<Turn> KEY = ContextKey.named("spanmint-turn");
  private static final Turn NONE =
      new Turn(null, null, null, null, Attributes.empty(), Attributes.empty(), null);

  /** Returns the turn that was opened last, by any instance. */
  public static Turn latestIn(Context context) {
    return requireNonNullElse(context.get(KEY), NONE);
  }

  public static Turn in(Context context, Recorder recorder) {
    return latestIn(context).of(recorder);
  }

  /**
   * Returns a context whose turn has these values, and the outer turn's where they are null. A turn
   * that is someone else's takes neither the outer one's ids and attributes nor its consent to
   * capture.
   */
  public static Context extend(
      Context context,
      Recorder recorder,
      @Nullable String conversation,
      @Nullable String user,
      @Nullable CaptureMode capture,
      Attributes attributes) {
    Turn outer = in(context, recorder);
    if (outer.isAnothers(conversation, user)) {
      outer = new Turn(recorder, null, null, outer.refusal(), outer.shared, outer.shared, null);
    }
    Attributes inherited = Inheritance.merge(outer.inherited, attributes);
    boolean isSomeones = outer.isSomeones() || conversation != null || user != null;
    return set(
        context,
        recorder,
        conversation != null ? conversation : outer.conversation,
        user != null ? user : outer.user,
        capture != null ? capture : outer.captureOverride,
        inherited,
        isSomeones ? outer.shared : inherited);
  }

  /** Returns the context with the ids and the inherited attributes that a span was given. */
  static Context declaredBy(
      @Nullable DeclaredAttribute<?> attributes,
      @Nullable Attributes inherited,
      Context context,
      Recorder recorder) {
    String conversation = attributes == null ? null : attributes.find(GEN_AI_CONVERSATION_ID);
    String user = attributes == null ? null : attributes.find(USER_ID);
    if (conversation == null && user == null && inherited == null) {
      return context;
    }
    Attributes passedDown = requireNonNullElse(inherited, Attributes.empty());
    return extend(context, recorder, conversation, user, null, passedDown);
  }

  /**
   * Returns the context in which a subscription's span starts. That is the subscriber's. The one in
   * which the source was made fills in the rest, unless it is other work: sources get shared.
   */
  static Context ofSubscription(Context subscriber, Context assembly, Recorder recorder) {
    Turn own = in(subscriber, recorder);
    Turn made = in(assembly, recorder);
    Object ownTrace = traceOf(subscriber);
    Object madeTrace = traceOf(assembly);
    boolean inSpans = ownTrace != null && madeTrace != null;
    boolean sameTrace = ownTrace != null && ownTrace.equals(madeTrace);
    boolean sameWork =
        own.isSomeones()
            ? covers(made.conversation, own.conversation) && covers(made.user, own.user)
            : sameTrace || (!inSpans && own.captureOverride == null);
    if (!sameWork || (!sameTrace && own.disagreesWith(made))) {
      return subscriber;
    }
    Context parent = ownTrace != null ? subscriber : assembly;
    CaptureMode capture =
        (made.captureOverride == null || own.refusal() != null)
            ? own.captureOverride
            : made.captureOverride;
    return (made.recorder == null && own.recorder == null)
        ? parent
        : set(
            parent,
            recorder,
            made.conversation,
            made.user,
            capture,
            Inheritance.merge(own.inherited, made.inherited),
            Inheritance.merge(own.shared, made.shared));
  }

  /** With metrics alone a span has no ids, and the outermost one stands for its trace. */
  private static @Nullable Object traceOf(Context context) {
    SpanContext ids = Span.fromContext(context).getSpanContext();
    if (ids.isValid()) {
      return ids.getTraceId();
    }
    LiveSpan outermost = null;
    for (LiveSpan span = Spans.in(context); span != null; span = span.parent()) {
      outermost = span;
    }
    return outermost;
  }

  public Turn of(@Nullable Recorder owner) {
    return recorder == owner ? this : others == null ? NONE : others.of(owner);
  }

  /** Returns a context that has nothing of this turn but its refusals to capture. */
  public Context refusalsAlone() {
    Context rest = others == null ? Context.root() : others.refusalsAlone();
    return (recorder == null || refusal() == null)
        ? rest
        : set(rest, recorder, null, null, refusal(), Attributes.empty(), Attributes.empty());
  }

  /** A record's own would leave this class in a cache of JDK 17's, and so keep its loader alive. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }

  public Context storeIn(Context context) {
    return context.with(KEY, this);
  }

  public CaptureMode capture(Recorder recorder) {
    return captureOverride != null ? captureOverride : recorder.content.capture;
  }

  /** Gives the inherited attributes that any span shows, which are all but the prompt. */
  @SuppressWarnings("unchecked") // Each value has its key's type.
  public void forEachInherited(BiConsumer<AttributeKey<Object>, Object> action) {
    inherited.forEach(
        (key, value) -> {
          if (!Inheritance.isPrompt(key.getKey())) {
            action.accept((AttributeKey<Object>) key, value);
          }
        });
  }

  /** Returns what this turn passes down under a key. */
  @Nullable Object valueOf(String key) {
    return key.equals(USER_ID.getKey())
        ? user
        : key.equals(GEN_AI_CONVERSATION_ID.getKey())
            ? conversation
            : Inheritance.find(inherited, key);
  }

  private static Context set(
      Context context,
      Recorder recorder,
      @Nullable String conversation,
      @Nullable String user,
      @Nullable CaptureMode capture,
      Attributes inherited,
      Attributes shared) {
    Turn others = without(context.get(KEY), recorder);
    return new Turn(recorder, conversation, user, capture, inherited, shared, others)
        .storeIn(context);
  }

  private static @Nullable Turn without(@Nullable Turn turn, Recorder recorder) {
    if (turn == null || turn.recorder == recorder) {
      return turn == null ? null : turn.others;
    }
    Turn rest = without(turn.others, recorder);
    return new Turn(
        turn.recorder,
        turn.conversation,
        turn.user,
        turn.captureOverride,
        turn.inherited,
        turn.shared,
        rest);
  }

  boolean isSomeones() {
    return conversation != null || user != null;
  }

  private boolean disagreesWith(Turn other) {
    return !inherited.isEmpty() && Inheritance.disagree(inherited, other.inherited);
  }

  /** The user decides where both turns name one, and else the conversation. */
  private boolean isAnothers(@Nullable String otherConversation, @Nullable String otherUser) {
    return (user != null && otherUser != null)
        ? !user.equals(otherUser)
        : conversation != null && !covers(conversation, otherConversation);
  }

  private @Nullable CaptureMode refusal() {
    return captureOverride == CaptureMode.NO_CONTENT ? captureOverride : null;
  }

  private static boolean covers(@Nullable String id, @Nullable String named) {
    return named == null || named.equals(id);
  }
}
