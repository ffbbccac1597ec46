package dev.spanmint;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The account of one model call: what it used, what that cost, and whether it counts.
 *
 * <p>Spans for one call can nest, as when a {@code @Chat} method uses a wrapped client. The first
 * to end with usage counts, and the others stand back.
 */
final class ModelCall {
  private enum Counted {
    NOT_YET,
    HERE,
    BELOW
  }

  final String operation;
  final OperationKind kind;
  final TokenUsage usage = new TokenUsage();
  @Nullable String provider;
  @Nullable String requestModel;
  @Nullable String responseModel;
  @Nullable String responseId;
  @Nullable String serviceTier;
  @Nullable String serverAddress;
  long serverPort;

  /** In US dollars: as stated, or else as computed at the end. NaN if unknown. */
  double cost = Double.NaN;

  boolean unpriced;
  long startMillis;

  private final Recorder recorder;
  private @Nullable Totals totals;
  private @Nullable ModelCall outer;
  private @Nullable CallsBelow foreignOuter;
  private @Nullable InnerCalls inner;
  private Counted counted = Counted.NOT_YET;
  private boolean closed;
  private volatile boolean hasNested;
  private long nestedWithoutUsage;
  private @Nullable List<ExtraUsage> extras;

  ModelCall(Recorder recorder, String operation) {
    this.recorder = recorder;
    this.operation = operation;
    kind = OperationKind.of(operation);
  }

  /** Enters the call in the totals, directly below another call's span or none. */
  void open(@Nullable Totals totals, @Nullable ModelCall above, @Nullable CallsBelow foreignAbove) {
    startMillis = recorder.now();
    this.totals = totals;
    if (!kind.alwaysCallsModel()) {
      return;
    }
    if (above != null && above.mayStandFor(kind) && above.nest(kind)) {
      outer = above;
    }
    if (totals != null) {
      totals.callOpened();
    }
    foreignOuter = foreignAbove;
    if (foreignAbove != null) {
      foreignAbove.claim(kind);
    }
  }

  /** Tells whether a call of this kind, made directly inside this span, can be this span's call. */
  boolean mayStandFor(OperationKind nested) {
    return kind == nested || !kind.alwaysCallsModel();
  }

  synchronized boolean isOpen() {
    return !closed;
  }

  /** Returns the calls that other libraries' spans have reported inside this one. */
  synchronized InnerCalls inner() {
    if (inner == null) {
      inner = new InnerCalls(this, closed);
    }
    return inner;
  }

  /** Settles with other libraries' spans inside this one, and tells whether they carry usage. */
  boolean closeInner(TypedSpan<?> span) {
    if (!ForeignCall.anyFollowed()) {
      return false;
    }
    InnerCalls calls;
    synchronized (this) {
      closed = true;
      calls = inner;
    }
    return calls != null && calls.closeOn(span);
  }

  /** Tells whether neither this span nor one inside it has usage to count. */
  synchronized boolean isUncounted() {
    return counted == Counted.NOT_YET;
  }

  /** Tells whether a span around this one stands for the same call. */
  boolean isNested() {
    return outer != null && outer.kind == kind;
  }

  /** Tells whether a span inside this one stands for the same call. */
  boolean hasNested() {
    return hasNested;
  }

  /**
   * Prices the call and adds it to the totals. Tells whether its usage and cost are to be shown.
   */
  boolean close() {
    boolean reported = usage.isKnown() || !Double.isNaN(cost);
    long withoutUsage;
    boolean counts;
    boolean unanswered;
    synchronized (this) {
      closed = true;
      counts = reported && counted == Counted.NOT_YET;
      withoutUsage =
          counted == Counted.BELOW
              ? nestedWithoutUsage
              : !counts && kind.alwaysCallsModel() ? Math.max(1, nestedWithoutUsage) : 0;
      if (counts) {
        counted = Counted.HERE;
      }
      unanswered = counted == Counted.NOT_YET;
    }
    counts = counts && (outer == null || outer.yieldToNested());
    if (withoutUsage > 0 && outer != null && isNested() && outer.answerFor(withoutUsage)) {
      withoutUsage = 0;
    }
    if (unanswered && foreignOuter != null) {
      foreignOuter.withdraw(kind, withoutUsage);
    }
    try {
      if (counts) {
        price();
        if (extras != null) {
          extras.forEach(usage::add);
        }
      }
    } finally {
      if (totals != null) {
        totals.callClosed(kind.alwaysCallsModel(), counts ? this : null, withoutUsage);
      }
    }
    return counts;
  }

  synchronized void add(ExtraUsage extra) {
    if (extras == null) {
      extras = new ArrayList<>();
    }
    extras.add(extra);
  }

  boolean lacksOutput() {
    return usage.output < 0 && kind.hasOutputTokens();
  }

  void price() {
    if (Double.isNaN(cost) && !unpriced && usage.input >= 0 && !lacksOutput()) {
      cost =
          recorder.prices.cost(
              provider, requestModel, responseModel, serviceTier, startMillis, usage.forPricing());
      if (extras != null) {
        extras.forEach(extra -> cost += costOf(extra));
      }
    }
  }

  private double costOf(ExtraUsage extra) {
    String model = extra.model();
    return recorder.prices.cost(
        provider,
        model != null ? model : requestModel,
        model != null ? model : responseModel,
        serviceTier,
        startMillis,
        extra.forPricing());
  }

  /** A call that starts after this one has ended is another call. */
  private synchronized boolean nest(OperationKind nested) {
    hasNested |= !closed && nested == kind;
    return !closed;
  }

  /** Lets a nested span count the call, unless this or one further out already has. */
  boolean yieldToNested() {
    for (ModelCall call = this; call != null; call = call.outer) {
      synchronized (call) {
        if (call.counted != Counted.NOT_YET) {
          return call.counted == Counted.BELOW;
        }
        call.counted = Counted.BELOW;
      }
    }
    return true;
  }

  /** Takes over nested calls that had no usage, since this span may yet report it. */
  private synchronized boolean answerFor(long calls) {
    nestedWithoutUsage += calls;
    return !closed || counted == Counted.HERE;
  }
}
