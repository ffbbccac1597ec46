package dev.spanmint.internal.foreign;

import static dev.spanmint.semconv.CoreAttributes.USER_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_VERSION;
import static dev.spanmint.semconv.SpanmintAttributes.COST_SOURCE;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.UNPRICED_REASON;

import dev.spanmint.internal.price.Quote;
import dev.spanmint.internal.signals.InstrumentationScope;
import dev.spanmint.internal.span.Owner;
import dev.spanmint.internal.span.Propagation;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.internal.span.Turn;
import dev.spanmint.internal.usage.LedgerEntry;
import dev.spanmint.internal.usage.ModelCall;
import dev.spanmint.internal.usage.OperationKind;
import dev.spanmint.spi.extension.SpanDialect;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.context.Context;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A span that another library started inside Spanmint. {@code ForeignSpans} says how it is used.
 */
public final class ForeignCall {
  private static final OpenSpans<ForeignCall> OPEN = new OpenSpans<>();
  private static final String COUNTING = "Counting another library's model call";

  private final Recorder recorder;
  private final Place place;

  /** The place that the span's own library believes it is in. */
  private final Place given;

  private final List<SpanDialect> dialects;
  private final long startMillis;
  private final long startNanos = System.nanoTime();
  private final @Nullable Owner owner;
  private @Nullable LedgerEntry entry;
  private boolean isModelCall;

  /** The last HTTP request directly below, which knows the server if this span does not. */
  private volatile @Nullable ForeignAttributes request;

  /** Google's ADK runs a tool with the model's span still current, rather than the tool's. */
  private volatile boolean hasCalledTool;

  private ForeignCall(Recorder recorder, Place place, Place given, List<SpanDialect> dialects) {
    this.recorder = recorder;
    this.place = place;
    this.given = given;
    this.dialects = dialects;
    startMillis = recorder.now();
    owner = Spans.ownerAtOrAbove(place.span());
  }

  public static void start(
      Context parent,
      Span span,
      SpanContext key,
      String library,
      boolean bridged,
      List<SpanDialect> dialects,
      Supplier<Attributes> attributes) {
    if (library.equals(InstrumentationScope.NAME)) {
      return;
    }
    Context actual = actual(parent, bridged);
    Place place = Place.of(actual);
    Recorder recorder = place.recorder();
    if (recorder == null) {
      return;
    }
    try {
      ForeignCall call = new ForeignCall(recorder, place, Place.of(parent), dialects);
      ForeignAttributes described =
          new ForeignAttributes(attributes.get(), dialects, recorder.faults);
      ForeignCall above = described.isRequest() || described.isTool() ? in(parent) : null;
      if (above != null && described.isTool()) {
        above.hasCalledTool = true;
      } else if (above != null) {
        above.request = described;
      }
      call.isModelCall = described.modelKind() != null;
      if (Propagation.isAround(parent)
          && (call.isModelCall || described.isRequestToProvider(recorder.providers))) {
        Propagation.withholdWhile(parent, span::isRecording);
      }
      if (OPEN.add(key, call)) {
        // What a tool asks of a model is a call of its own.
        LedgerEntry around = described.isTool() ? null : entryAround(actual);
        call.entry =
            recorder.ledger.openForeign(
                around, Owner.totalsOf(call.owner), library, described.modelKind(), bridged);
        call.identify(span, described);
      }
    } catch (Throwable fault) {
      recorder.faults.report("Following another library's span", fault);
    }
  }

  public static void end(Span span, SpanContext key, Supplier<Attributes> attributes) {
    ForeignCall call = OPEN.remove(key);
    if (call == null || call.entry == null) {
      return;
    }
    try {
      call.count(
          span,
          call.entry,
          new ForeignAttributes(attributes.get(), call.dialects, call.recorder.faults));
    } catch (Throwable fault) {
      call.recorder.faults.report(COUNTING, fault);
    } finally {
      call.entry.closeAsNoCall();
      if (call.owner != null) {
        call.owner.removeCheck(call);
      }
    }
  }

  public static void beforeTotals(Span span, Runnable action) {
    ForeignCall call = OPEN.get(span.getSpanContext());
    if (call != null && call.owner != null) {
      call.owner.addCheck(call, () -> call.recorder.faults.guard(COUNTING, action));
    }
  }

  /** Returns the entry of the span, ours or not, that may stand for a call that starts here. */
  public static @Nullable LedgerEntry entryAround(Context context) {
    ForeignCall call = in(context);
    if (call == null) {
      return Spans.entryAround(Spans.in(context));
    }
    return call.isModelCall && call.hasCalledTool ? null : call.entry;
  }

  /** Returns the context with any Spanmint scope or span that its foreign span has dropped. */
  public static Context restored(Context context) {
    ForeignCall call = in(context);
    return call == null ? context : call.place.replacing(call.given, context);
  }

  /** Returns the context that a span really starts in. */
  public static Context actual(Context parent, boolean bridged) {
    Context restored = restored(parent);
    return bridged ? Place.deeperOf(restored, restored(Context.current())) : restored;
  }

  /** Returns the context inside a Spanmint scope: its own, or else the sole instance's. */
  public static Context adopted(Context context) {
    Recorder sole = Spans.isInside(context) ? null : Recorder.sole();
    return sole == null
        ? context
        : Turn.extend(context, sole, null, null, null, Attributes.empty());
  }

  private static @Nullable ForeignCall in(Context context) {
    return OPEN.isUsed() ? OPEN.get(Span.fromContext(context).getSpanContext()) : null;
  }

  private void count(Span span, LedgerEntry entry, ForeignAttributes described) {
    identify(span, described);
    ModelCall call = described.toCall(recorder.providers, request, entry::providerAround);
    if (call == null) {
      return;
    }
    call.startMillis = startMillis;
    call.startNanos = startNanos;
    Turn turn = place.ownTurn();
    call.conversation = turn.conversation();
    call.labels = recorder.labelsOf(turn, call.kind);
    if (call.kind == OperationKind.INFERENCE && !described.has(GEN_AI_PROMPT_NAME)) {
      setIfAbsent(span, described, GEN_AI_PROMPT_NAME, turn.inherited().get(GEN_AI_PROMPT_NAME));
      setIfAbsent(
          span, described, GEN_AI_PROMPT_VERSION, turn.inherited().get(GEN_AI_PROMPT_VERSION));
    }
    call.provider = recorder.edition.providerName(call.provider);
    if (owner != null && call.usage().isKnown()) {
      owner.offerProvider(call.provider);
    }
    entry.close(call, Context.root().with(span));
    Quote quote = entry.shownQuote();
    if (quote != null && quote.isPriced()) {
      span.setAttribute(COST_USD, quote.dollars()).setAttribute(COST_SOURCE, quote.source());
      recorder.profiles.onUsage(span, call.provider, call.usage(), quote);
    } else if (quote != null) {
      span.setAttribute(UNPRICED_REASON, quote.reasonValue());
    } else if (call.usage().isKnown()) {
      recorder.profiles.onCountedElsewhere(span);
    }
  }

  private void identify(Span span, ForeignAttributes described) {
    if (described.isGenAi()) {
      Turn turn = place.ownTurn();
      setIfAbsent(span, described, GEN_AI_CONVERSATION_ID, turn.conversation());
      setIfAbsent(span, described, USER_ID, turn.user());
      if (!turn.inherited().isEmpty()) {
        turn.forEachInherited((key, value) -> setIfAbsent(span, described, key, value));
      }
    }
  }

  private static <T> void setIfAbsent(
      Span span, ForeignAttributes described, AttributeKey<T> key, @Nullable T value) {
    if (value != null && !described.has(key)) {
      span.setAttribute(key, value);
    }
  }
}
