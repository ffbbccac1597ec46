package dev.spanmint.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.spanmint.internal.foreign.ForeignCall;
import dev.spanmint.internal.foreign.Place;
import dev.spanmint.internal.span.Failures;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.wire.Output;
import dev.spanmint.internal.wire.Reply;
import dev.spanmint.internal.wire.Trees;
import dev.spanmint.spi.extension.SpanDialect;
import dev.spanmint.usage.Usage;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.context.Context;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Brings in the spans that other libraries start inside a Spanmint scope or span, and that may be
 * model calls. Applications use {@code SpanmintSpanProcessor}. No method throws.
 */
public final class ForeignSpans {
  /** With the name of a {@link WireFormat} after it, the key of a reply's JSON. */
  public static final String REPLY_PREFIX = "spanmint.reply.";

  private ForeignSpans() {}

  /**
   * What is known of the library that started a span.
   *
   * @param name that of the span's instrumentation scope
   * @param bridged whether its spans come through a bridge from another tracing API. Those say only
   *     at their end what they are, and start from the context that the bridge last saw.
   */
  public record Library(String name, boolean bridged, List<SpanDialect> dialects) {}

  /** Tells whether a span with this parent is inside a Spanmint scope or span. */
  public static boolean isInScope(Context parent, boolean bridged) {
    return Place.of(ForeignCall.actual(parent, bridged)).recorder() != null;
  }

  /** Takes note of a span that has started. Spanmint's own, and those outside it, are ignored. */
  public static void start(
      Context parent, Span span, Library library, Supplier<Attributes> attributes) {
    ForeignCall.start(
        parent,
        span,
        span.getSpanContext(),
        library.name,
        library.bridged,
        library.dialects,
        attributes);
  }

  /**
   * As {@link #start}, for a caller in another class loader, as an extension of the Java agent is.
   * It can share only the JDK's types, so it hands over a context by making that current.
   *
   * @param inParent runs a task at once, in the context in which the span started
   * @param inSpan runs a task at once, with the span current
   * @param attributes the span's, as text
   * @param anywhere whether a span outside any scope goes to the sole {@code Spanmint}, if there is
   *     one
   * @return null if the span is ignored. Otherwise what {@linkplain #end ends} it, given {@code
   *     inSpan} and the attributes again. Those may then hold a {@linkplain #REPLY_PREFIX reply},
   *     and {@code spanmint.unpriced_reason} if something billed may be missing.
   */
  public static @Nullable BiConsumer<Executor, Map<String, String>> startFromOtherLoader(
      String library,
      Executor inParent,
      Executor inSpan,
      Map<String, String> attributes,
      boolean anywhere) {
    Context parent = anywhere ? ForeignCall.adopted(contextOf(inParent)) : contextOf(inParent);
    if (!isInScope(parent, /* bridged= */ false)) {
      return null;
    }
    Span span = Span.fromContext(contextOf(inSpan));
    // The call is kept for as long as this key is, which only what is returned holds.
    SpanContext ids = span.getSpanContext();
    SpanContext key =
        SpanContext.create(
            ids.getTraceId(), ids.getSpanId(), ids.getTraceFlags(), ids.getTraceState());
    ForeignCall.start(
        parent, span, key, library, false, List.of(new WholeReply()), () -> typed(attributes));
    return (inEnding, last) ->
        ForeignCall.end(Span.fromContext(contextOf(inEnding)), key, () -> typed(last));
  }

  private static Attributes typed(Map<String, String> attributes) {
    AttributesBuilder typed = Attributes.builder();
    attributes.forEach(typed::put);
    return typed.build();
  }

  /** The provider's own reply knows more than the span's counts. */
  private static final class WholeReply implements SpanDialect {
    @Override
    public Usage usage(Map<String, Object> attributes, Usage read) {
      for (WireFormat format : WireFormat.values()) {
        if (attributes.get(REPLY_PREFIX + format.name()) instanceof String json) {
          Reply reply = format.reader.reply(new Output(false, 0, text -> {}));
          reply.whole(Trees.parse(json.getBytes(UTF_8)));
          return reply.usage().unpriced(read.unpricedReason());
        }
      }
      return read;
    }
  }

  private static Context contextOf(Executor place) {
    Context[] seen = {Context.root()};
    place.execute(() -> seen[0] = Context.current());
    return seen[0];
  }

  /**
   * Counts a span that is ending, and adds the ids and its cost to it. Only the first call does.
   */
  public static void end(Span span, Supplier<Attributes> attributes) {
    ForeignCall.end(span, span.getSpanContext(), attributes);
  }

  /**
   * Has the agent or flow above a span run an action if it is about to end first. That is the
   * chance to {@link #end} a call that is over, but whose library ends its span late.
   */
  public static void beforeTotals(Span span, Runnable action) {
    ForeignCall.beforeTotals(span, action);
  }

  /**
   * Marks a span as failed, with the messages that the nearest Spanmint span would record. With no
   * such span, it has none.
   */
  public static void fail(Context parent, Span span, Throwable failure) {
    Place place = Place.of(ForeignCall.restored(parent));
    Failures.recordOn(
        span, requireNonNullElse(place.recorder(), Recorder.NOOP), place.span(), failure);
  }
}
