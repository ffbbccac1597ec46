package dev.spanmint;

import static dev.spanmint.semconv.CoreAttributes.USER_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.SpanmintAttributes.BUDGET_LIMIT_USD;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static java.util.Objects.requireNonNullElse;

import dev.spanmint.content.Encoder;
import dev.spanmint.content.Fields;
import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.foreign.ForeignCall;
import dev.spanmint.internal.lifetime.Results;
import dev.spanmint.internal.lifetime.TracedPublisher;
import dev.spanmint.internal.span.DeclaredAttribute;
import dev.spanmint.internal.span.Inheritance;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.span.SpanPlan;
import dev.spanmint.internal.span.Spans;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.Arrays;
import java.util.Iterator;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow.Publisher;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes a span, then runs work inside it. All that is set here is on the span before it starts,
 * so samplers see it. A null value is left out. A builder is not thread-safe.
 *
 * @param <S> the kind of span
 * @param <B> the builder's own type
 */
public abstract class TypedSpanBuilder<S extends TypedSpan<S>, B extends TypedSpanBuilder<S, B>>
    extends SpanPlan<S> {
  /** Only Spanmint makes builders. */
  protected TypedSpanBuilder(Recorder recorder) {
    super(recorder);
  }

  /** Gives the parent, and the conversation and totals that go with it, in place of the current. */
  public final B parent(Context parent) {
    this.parent = parent;
    return self();
  }

  /** Sets {@code gen_ai.conversation.id}, on this span and all Spanmint spans below it. */
  public final B conversation(@Nullable String id) {
    return set(GEN_AI_CONVERSATION_ID, id);
  }

  /** Sets {@code user.id}, on this span and all Spanmint spans below it. */
  public final B user(@Nullable String id) {
    return set(USER_ID, id);
  }

  /** Sets any attribute, by the rules of {@link TypedSpan#set(AttributeKey, Object)}. */
  public final <T> B set(AttributeKey<T> key, @Nullable T value) {
    if (key != null && value != null && !recorder.noop) {
      attributes = new DeclaredAttribute<>(key, value, attributes);
    }
    return self();
  }

  /** Sets a whole-number attribute. */
  public final B set(AttributeKey<Long> key, long value) {
    return set(key, Long.valueOf(value));
  }

  /** Sets an attribute on this span and all below it, as {@link ScopeBuilder#attribute} does. */
  public final <T> B inherit(AttributeKey<T> key, @Nullable T value) {
    if (key == null || value == null || recorder.noop) {
      return self();
    } else if (key.getKey().equals(USER_ID.getKey())) {
      return user(value.toString());
    } else if (key.getKey().equals(GEN_AI_CONVERSATION_ID.getKey())) {
      return conversation(value.toString());
    }
    inherited =
        Inheritance.with(
            requireNonNullElse(inherited, Attributes.empty()), key, value, recorder.faults);
    return self();
  }

  /** Sets a whole-number attribute on this span and all below it. */
  public final B inherit(AttributeKey<Long> key, long value) {
    return inherit(key, Long.valueOf(value));
  }

  /**
   * Gives the work's input by name, such as a tool's arguments. The supplier is called when the
   * span starts, and only if content or exception messages are wanted.
   */
  public final B input(Supplier<Fields> input) {
    // Stored for nothing, a lambda would still be allocated.
    if (!recorder.noop) {
      this.input = input;
    }
    return self();
  }

  /** Adds an encoder for this span's content, which returns null for types it does not know. */
  public final B encoder(Encoder<Object> encoder) {
    this.encoder = encoder;
    return self();
  }

  /**
   * Names a value that no recorded exception message may quote. Leave it out of {@link #input} too.
   * The supplier is called when the span starts, and only once some span has recorded messages.
   *
   * <p>The value is not kept. Its runs of four characters go into a Bloom filter of 16 KB, one for
   * each outermost Spanmint span, and a message under that span is withheld if it has such a run.
   * Once the filter holds some thousands of runs, it withholds more and more harmless messages too.
   *
   * <p>Every message under that span is withheld if the value's text cannot be read: a {@code
   * Date}, an array of primitives other than {@code char[]}, or a component of a record whose
   * module is not open. The same holds once an exception that quotes a redacted value arrives from
   * under another outermost span. If an argument or result could not be searched for redacted
   * components, a message that spells out a record, as in {@code Name[component=}, is withheld.
   *
   * <p>Spans in other traces check only for recent values of four characters or more: a short value
   * whole, and a longer one in pieces of twelve from its first 96 characters. A value of under
   * eight must stand as a word of its own. Hashes of at least the last 16,384 pieces are kept.
   */
  public final B redact(Supplier<? extends @Nullable Object> value) {
    Supplier<?> earlier = redacted;
    redacted = earlier == null ? value : () -> Arrays.asList(earlier.get(), value.get());
    return self();
  }

  /** Keeps the work's result out of captured content, and out of exception messages. */
  public final B redactResult() {
    this.redactResult = true;
    return self();
  }

  /**
   * Reads attributes off the result before the span ends: off the value itself, a future's value,
   * or each element of a stream, unless null. What the reader throws does not reach the caller.
   */
  public final B onResult(BiConsumer<? super S, Object> reader) {
    this.onResult = reader;
    return self();
  }

  /** Starts the span without making it current. The caller must end it. */
  public final S start() {
    return startSpan();
  }

  /** Runs the work inside the span. */
  public final <X extends Throwable> void run(SpanConsumer<? super S, X> work) throws X {
    S span = start();
    try (Scope current = Spans.enter(span)) {
      work.accept(span);
    } catch (Throwable failure) {
      span.fail(failure);
      throw failure;
    }
    span.end();
  }

  /**
   * Runs the work inside the span and returns its result. If that is a {@link CompletionStage}, the
   * span ends when it completes, and if it is one of the JDK's streams or such a stream's iterator,
   * when that has been read. Other lazy results need {@link #callStream} and its kin.
   *
   * <p>It cannot follow another iterator or a publisher, and logs that once: the traced one would
   * have the result's interfaces but not its class, which the caller may expect. The caller's
   * context is the same afterwards, even if the work left a scope open.
   */
  public final <T extends @Nullable Object, X extends Throwable> T call(
      SpanFunction<? super S, T, X> work) throws X {
    S span = start();
    T result = inside(span, work);
    return recorder.noop ? result : Results.any(span, result);
  }

  /** As {@link #call}, with the span open until the stream is exhausted, fails or is closed. */
  public final <E extends @Nullable Object, X extends Throwable> Stream<E> callStream(
      SpanFunction<? super S, Stream<E>, X> work) throws X {
    S span = start();
    return Results.stream(span, inside(span, work));
  }

  /** As {@link #call}, with the span open until the iterator is exhausted or fails. */
  public final <E extends @Nullable Object, X extends Throwable> Iterator<E> callIterator(
      SpanFunction<? super S, Iterator<E>, X> work) throws X {
    S span = start();
    return Results.iterator(span, inside(span, work));
  }

  /**
   * Returns a publisher with one span for each subscription, in which the work gives the source.
   */
  public final <E> Publisher<E> callPublisher(
      SpanFunction<? super S, Publisher<E>, RuntimeException> work) {
    return new TracedPublisher<>(Spans.forEachSubscriber(this), work::apply);
  }

  @Override
  protected final Context actual(Context given) {
    return ForeignCall.restored(given);
  }

  final B budget(double dollars) {
    return recorder.noop ? self() : set(BUDGET_LIMIT_USD, dollars);
  }

  final B charge(double dollars) {
    return recorder.noop ? self() : set(COST_USD, dollars);
  }

  /** Sets a fact that the emitted edition may lack. */
  final B set(Edition.Field field, @Nullable String value) {
    AttributeKey<String> key = recorder.edition.textKey(field);
    return key == null ? self() : set(key, value);
  }

  @SuppressWarnings("unchecked")
  final B self() {
    return (B) this;
  }

  private <T extends @Nullable Object, X extends Throwable> T inside(
      S span, SpanFunction<? super S, T, X> work) throws X {
    try (Scope current = Spans.enter(span)) {
      return work.apply(span);
    } catch (Throwable failure) {
      span.fail(failure);
      throw failure;
    }
  }
}
