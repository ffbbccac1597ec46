package dev.spanmint.internal.span;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.CoreAttributes.USER_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OUTPUT_MESSAGES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;

import dev.spanmint.content.Encoder;
import dev.spanmint.content.Fields;
import dev.spanmint.internal.content.ContentKeys;
import dev.spanmint.internal.content.RecentSecrets;
import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.faults.Headroom;
import dev.spanmint.internal.settings.CaptureMode;
import dev.spanmint.internal.signals.Events;
import dev.spanmint.internal.usage.LedgerEntry;
import dev.spanmint.internal.usage.UsageKeys;
import dev.spanmint.spi.extension.BackendProfile;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.AttributeType;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A span from its start to its end. The typed spans extend it, and supply what is particular to
 * their kind. Other packages reach it through {@link Spans}.
 */
public abstract class LiveSpan extends SpanSecrets {
  static final ContextKey<LiveSpan> KEY = ContextKey.named("spanmint-span");

  protected final Recorder recorder;

  /** The nearest agent or flow above. */
  protected @Nullable Owner owner;

  /** Null unless content is being recorded. */
  protected @Nullable SpanContent content;

  protected @Nullable String errorType;

  /** The attributes of the event that repeats this span, or null if it has none. */
  @Nullable AttributesBuilder event;

  /** Null until a span below has something to tell. */
  volatile @Nullable Children children;

  long startNanos;

  /** Whether tokens are estimated, for which content is read even if it is not recorded. */
  boolean estimates;

  private @Nullable LiveSpan parent;
  private @Nullable BiConsumer<LiveSpan, Object> onResult;

  /** Takes the attributes until the span has started, so that samplers see them. */
  private @Nullable SpanBuilder starting;

  private Span span = Span.getInvalid();
  private Context context = Context.root();
  private boolean ending;
  private boolean ended;

  protected LiveSpan(Recorder recorder) {
    this.recorder = recorder;
    ended = recorder.noop;
  }

  // What each kind of span supplies.

  protected abstract String spanName();

  /** Returns what the span is about, such as the tool's name. */
  protected String subject() {
    return "";
  }

  protected SpanKind kind() {
    return SpanKind.INTERNAL;
  }

  protected BackendProfile.Role role() {
    return BackendProfile.Role.CHAIN;
  }

  protected String exceptionEvent() {
    return Events.EXCEPTION;
  }

  /** Returns the key under which the work's result is captured. */
  protected AttributeKey<String> outputKey() {
    return GEN_AI_OUTPUT_MESSAGES;
  }

  /** Returns the nearest agent or flow for the spans below, which may be this one. */
  protected @Nullable Owner ownerOfChildren() {
    return owner;
  }

  /** Returns the entry of the model call that a call inside this span may be the same as. */
  protected @Nullable LedgerEntry entryOfCall() {
    return null;
  }

  /** Tells whether a request that is made directly in this span goes to a model's provider. */
  protected boolean callsModel() {
    return false;
  }

  /** Takes the span's place below its parent and its owner, before it starts. */
  protected void join() {}

  /** Writes the attributes that the span starts with. */
  protected void describe() {}

  protected void onStarted(@Nullable Encoder<Object> generated) {}

  /** Takes an attribute that needs more than writing, and tells whether it did. */
  protected boolean intercept(String key, Object value) {
    if (key.equals(ERROR_TYPE.getKey())) {
      errorType = value.toString();
    } else if (key.equals(GEN_AI_PROVIDER_NAME.getKey())) {
      write(GEN_AI_PROVIDER_NAME, recorder.edition.providerName(value.toString()));
    } else if (key.startsWith(UsageKeys.PREFIX) || key.equals(COST_USD.getKey())) {
      recorder.faults.warn(
          key
              + " was dropped from a span that is no model call, since it would count twice. Set it on a chat, embeddings or operation span. A tool or a retrieval can have a cost too.");
    } else {
      return false;
    }
    return true;
  }

  /** Called only if {@link #usesContent}. */
  protected void onInput(Fields input) {}

  /** Called only if {@link #usesContent}, and the work succeeded. */
  protected void onOutput(Object output) {}

  /** Called for each element of a lazy result. */
  protected void onElement(Object element) {}

  protected void onStreamedText(String text) {}

  /** Called when a tool's span starts directly inside this one. */
  protected void onToolInside() {}

  /** Called for an agent or a flow when the first model call below it names its provider. */
  protected void onFirstProvider(String provider) {}

  /** Called before {@link #onOutput} and {@link #onEnd} if the work failed or was cut short. */
  protected void onBrokeOff() {}

  /** Undoes {@link #join}, since another span has taken this one's place. */
  protected void leave() {}

  /** Writes the last attributes and records the metrics. */
  protected void onEnd(Ending ending, double seconds) {}

  // Starting.

  /**
   * Starts the span. It takes the builder's values rather than the builder, and is too long for
   * HotSpot to inline, so that its callers stay small and the builder need not be allocated.
   */
  @SuppressWarnings("unchecked") // The builder's reader takes this kind of span.
  final void open(
      Context given,
      @Nullable LiveSpan above,
      @Nullable Span offered,
      @Nullable DeclaredAttribute<?> attributes,
      @Nullable Attributes inherited,
      @Nullable Supplier<Fields> input,
      @Nullable Encoder<Object> generated,
      @Nullable BiConsumer<?, Object> resultReader,
      @Nullable Supplier<?> redactedValues,
      boolean redactResult) {
    onResult = (BiConsumer<LiveSpan, Object>) resultReader;
    parent = above;
    owner = parent == null ? null : parent.ownerOfChildren();
    shareSecrets(parent, redactResult);
    Context around =
        Turn.declaredBy(attributes, inherited, Propagation.accept(given, recorder), recorder);
    context = around;
    try {
      join();
      span = startSpan(attributes, offered);
      // In one expression, so that the JIT compiler need not allocate the context between.
      context = around.with(span).with(KEY, this);
    } catch (Throwable fault) {
      context = around.with(KEY, this);
      recorder.faults.report("Starting a span", fault);
    }
    starting = null;
    if (callsModel() && Propagation.isAround(around)) {
      Propagation.withholdWhile(around, () -> !ended);
    }
    context = Propagation.offer(context, recorder);
    // Reading the clock is a tenth of a span's cost, and an unsampled one may never need it.
    boolean timed =
        recorder.metrics != null
            || event != null
            || span.getSpanContext().isSampled()
            || span.isRecording();
    startNanos = timed ? System.nanoTime() : 0;
    // Content waits for the start, since only then is it known whether the span is recorded.
    try {
      CaptureMode capture = capture();
      declareSecrets(Failures.recordsMessages(this, capture), input, redactedValues, generated);
      recorder.profiles.onStarted(this);
      content = SpanContent.of(this, capture, generated);
      onStarted(generated);
      takeInput(attributes, input);
    } catch (Throwable fault) {
      recorder.faults.report("Capturing input", fault);
    }
  }

  private Span startSpan(@Nullable DeclaredAttribute<?> attributes, @Nullable Span offered) {
    if (offered == null) {
      starting = recorder.tracer.spanBuilder(spanName()).setParent(context).setSpanKind(kind());
    } else {
      span = offered.updateName(spanName());
    }
    describe();
    Turn turn = turn();
    write(GEN_AI_CONVERSATION_ID, turn.conversation());
    write(USER_ID, turn.user());
    if (!turn.inherited().isEmpty()) {
      turn.forEachInherited(this::write);
    }
    if (attributes != null) {
      attributes.setOn(this, false);
    }
    return starting == null ? span : starting.startSpan();
  }

  private void takeInput(
      @Nullable DeclaredAttribute<?> attributes, @Nullable Supplier<Fields> input) {
    if (attributes != null && (content != null || recorder.content.toolDefinitions)) {
      attributes.setOn(this, true);
    }
    if (input != null && (usesContent() || searchesInput())) {
      Fields fields = readInput(input);
      if (usesContent()) {
        onInput(fields);
      }
    }
  }

  /** Makes this span the owner of those below it. An agent gives its name, and a flow null. */
  protected final Owner becomeOwner(@Nullable String agentName) {
    return new Owner(this, agentName);
  }

  /** Writes an owner's totals. */
  protected final void writeTotals(Owner own) {
    own.close(this);
    owner = own.above();
  }

  protected final void tellParentOfTool() {
    if (parent != null) {
      parent.onToolInside();
    }
  }

  // Attributes.

  /** Sets an attribute by the rules of its key. */
  protected final <T> void setAttribute(@Nullable AttributeKey<T> key, @Nullable T value) {
    if (key != null && value != null) {
      setAttribute(key, value, ContentKeys.isContent(key.getKey()));
    }
  }

  final <T> void setAttribute(AttributeKey<T> key, T value, boolean isContent) {
    if (ended) {
      return;
    }
    try {
      if (isContent) {
        SpanContent.setByKey(this, key.getKey(), value);
      } else if (!intercept(key.getKey(), value)) {
        write(key, value);
        recorder.profiles.onSet(span, key.getKey(), value);
      }
    } catch (Throwable fault) {
      recorder.faults.report("Setting an attribute", fault);
    }
  }

  /** Writes an attribute as it is. */
  protected final <T> void write(@Nullable AttributeKey<T> key, @Nullable T value) {
    if (key == null || value == null) {
      return;
    }
    if (starting != null) {
      starting.setAttribute(key, value);
    } else {
      span.setAttribute(key, value);
    }
    if (event != null) {
      event.put(key, value);
    }
  }

  /** Writes a number with the key, and the type, that the edition has for it. */
  @SuppressWarnings("unchecked")
  protected final void writeNumber(Edition.Field field, Number number) {
    AttributeKey<?> key = recorder.edition.keys().get(field);
    if (key != null && key.getType() == AttributeType.DOUBLE) {
      write((AttributeKey<Double>) key, number.doubleValue());
    } else {
      write((AttributeKey<Long>) key, number.longValue());
    }
  }

  final void writeFrom(long least, @Nullable AttributeKey<Long> key, long count) {
    if (count >= least) {
      write(key, count);
    }
  }

  final void writeDollars(AttributeKey<Double> key, double dollars) {
    if (!Double.isNaN(dollars)) {
      write(key, dollars);
    }
  }

  // Results and the end.

  final void element(@Nullable Object element) {
    if (element == null || ended) {
      return;
    }
    readResult(element);
    try {
      onElement(element);
      if (content != null && !redactsResult()) {
        content.gather(element);
      }
    } catch (Throwable fault) {
      recorder.faults.report("Recording a stream's element", fault);
    }
  }

  /** Tells whether the input and the output are used. */
  protected final boolean usesContent() {
    return content != null || estimates;
  }

  /** Tells whether anything is done with the work's result. */
  final boolean readsResult() {
    return onResult != null || usesContent() || searchesResult();
  }

  /** Ends the span, unless it has ended. Only work that returned has a result. */
  protected final void finish(Ending how, @Nullable Object result) {
    if (ended) {
      return;
    }
    if (how.failure() instanceof StackOverflowError
        ? Headroom.isShort()
        : Headroom.isShortFor(getClass())) {
      Headroom.runOnNewStack(
          getClass(),
          new Runnable() {
            @Override
            public void run() {
              record(how, result);
            }
          });
    } else {
      record(how, result);
    }
  }

  private void record(Ending how, @Nullable Object result) {
    if (!claimEnd()) {
      return;
    }
    Children below = children;
    if (below != null) {
      below.endThoseDone();
    }
    double seconds = recorder.metrics == null ? 0 : (how.nanoTime() - startNanos) / 1e9;
    Ending outcome = how;
    try {
      outcome = how.classified();
      recordOutcome(outcome, result);
    } catch (Throwable fault) {
      recorder.faults.report("Recording an outcome", fault);
    }
    try {
      onEnd(outcome, seconds);
    } catch (Throwable fault) {
      recorder.faults.report("Recording usage and metrics", fault);
    }
    ended = true;
    // Otherwise work that schedules its own next run would keep every run before it in memory.
    parent = nearestOpen();
    try {
      outcome.end(span, startNanos);
    } catch (Throwable fault) {
      recorder.faults.report("Ending a span", fault);
    }
  }

  /** Ends with no record, unless it has ended, so that another span can stand for the work. */
  final boolean giveWay() {
    if (!claimEnd()) {
      return false;
    }
    ended = true;
    recorder.faults.guard("Handing a span over", this::leave);
    return true;
  }

  final void writeTo(Span other) {
    span = other;
  }

  private synchronized boolean claimEnd() {
    boolean first = !ending;
    ending = true;
    return first;
  }

  private void recordOutcome(Ending how, @Nullable Object result) {
    if (result != null) {
      readResult(result);
    }
    Throwable failure = how.failure();
    if (failure != null && errorType == null) {
      errorType = Failures.type(failure);
    }
    write(how.flag(), true);
    if (errorType != null || !how.returned()) {
      onBrokeOff();
    }
    if (errorType != null) {
      write(ERROR_TYPE, errorType);
      span.setStatus(StatusCode.ERROR);
      if (failure != null) {
        Failures.record(this, failure);
      }
    } else if (usesContent() && !redactsResult()) {
      Object output = content == null ? result : content.gatheredOr(result);
      if (output != null) {
        onOutput(output);
      }
    }
  }

  private void readResult(Object result) {
    noteSecretsInResult(result);
    if (onResult != null) {
      try {
        onResult.accept(this, result);
      } catch (Throwable fault) {
        recorder.faults.report("Reading attributes off a result", fault);
      }
    }
  }

  // Its place.

  /** Returns the nearest Spanmint span above. */
  protected final @Nullable LiveSpan parent() {
    return parent;
  }

  final @Nullable LiveSpan nearestOpen() {
    LiveSpan above = parent;
    while (above != null && above.ended) {
      above = above.parent;
    }
    return above;
  }

  final synchronized Children children() {
    Children existing = children;
    if (existing == null) {
      existing = new Children();
      children = existing;
    }
    return existing;
  }

  protected final Span otelSpan() {
    return span;
  }

  /** Returns the context in which this span is current, or until it has started, its parent. */
  protected final Context currentContext() {
    return recorder.noop ? Context.current() : context;
  }

  @Override
  final RecentSecrets recentSecrets() {
    return recorder.content.recentSecrets;
  }

  final Turn turn() {
    return Turn.in(context, recorder);
  }

  final CaptureMode capture() {
    return turn().capture(recorder);
  }

  protected final @Nullable String callingAgent() {
    return owner == null ? null : owner.agentName();
  }

  protected final boolean isOver() {
    return ended;
  }
}
