package dev.spanmint.internal.span;

import dev.spanmint.internal.span.IdsBaggage.Gate;
import io.opentelemetry.api.baggage.Baggage;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Moves a turn's ids into baggage and out of it. A context that has none is returned as it is, and
 * nothing is allocated.
 */
public final class Propagation {
  public static final String BAGGAGE_KEY = IdsBaggage.KEY;

  /** Also kept outside the baggage, which bridges and the Java agent replace with copies. */
  private static final ContextKey<Gate> GATE = ContextKey.named("spanmint-ids");

  private static final Gate NOTHING_TO_SEND = new Gate("", /* own= */ true);

  private Propagation() {}

  /**
   * Returns the context with another service's ids in its turn, unless that is someone's already.
   */
  public static Context accept(Context context, Recorder recorder) {
    String text = recorder.propagatesIds ? received(context) : null;
    if (text == null) {
      return context;
    }
    Turn own = Turn.in(context, recorder);
    if (own.isSomeones()) {
      return context;
    }
    Ids ids;
    try {
      ids = Ids.parse(text, recorder.faults);
    } catch (Throwable fault) {
      recorder.faults.report("Reading a caller's ids", fault);
      return context;
    }
    return Turn.extend(
        context,
        recorder,
        ids.conversation(),
        ids.user(),
        null,
        Inheritance.merge(ids.attributes(), own.inherited()));
  }

  /**
   * Returns the context of a scope or span with the baggage that requests made in it may carry. Ids
   * that were received go no further unless the turn has accepted them.
   */
  public static Context offer(Context context, Recorder recorder) {
    if (!recorder.propagatesIds && idsIn(context) == null) {
      return context;
    }
    if (Spans.callsModel(Spans.in(context))) {
      return withoutIds(context);
    }
    if (!recorder.propagatesIds) {
      return received(context) == null ? context : withoutIds(context);
    }
    Turn turn = Turn.in(context, recorder);
    String text = new Ids(turn.conversation(), turn.user(), turn.inherited()).text(recorder.faults);
    return text == null ? withoutIds(context) : with(context, new Gate(text, /* own= */ true));
  }

  /** Tells whether requests made in a context may carry ids. */
  public static boolean hasIds(Context context) {
    return gateIn(context) != null || idsIn(context) != null;
  }

  /**
   * Tells whether a model call with this parent has ids to {@linkplain #withholdWhile withhold}.
   */
  public static boolean isAround(Context parent) {
    return gateIn(parent) != null || gateIn(Context.current()) != null;
  }

  /**
   * Keeps the ids out of requests made in a model call's parent, or on its thread, while it lasts.
   */
  public static void withholdWhile(Context parent, BooleanSupplier callIsOpen) {
    shut(gateIn(parent), callIsOpen);
    shut(gateIn(Context.current()), callIsOpen);
  }

  public static Context withoutIds(Context context) {
    return hasIds(context)
        ? context.with(GATE, NOTHING_TO_SEND).with(IdsBaggage.without(Baggage.fromContext(context)))
        : context;
  }

  /** Returns a context whose baggage is a copy with its ids behind their gate again. */
  public static Context regated(Context context, Context outer) {
    Gate gate = gateIn(context);
    if (gate != null) {
      return with(context, gate);
    }
    String text = idsIn(context);
    if (text == null) {
      return context;
    }
    Gate around = gateIn(outer);
    return with(
        context, around != null ? around.forReceived(text) : new Gate(text, /* own= */ false));
  }

  /** Returns the ids of a context as they are sent, whether or not a model call is open. */
  public static @Nullable String idsIn(Context context) {
    Baggage baggage = Baggage.fromContextOrNull(context);
    return baggage == null ? null : IdsBaggage.idsIn(baggage);
  }

  private static @Nullable String received(Context context) {
    String text = idsIn(context);
    Gate gate = context.get(GATE);
    return gate != null && gate.own && gate.ids.equals(text) ? null : text;
  }

  private static @Nullable Gate gateIn(Context context) {
    Gate gate = context.get(GATE);
    return gate == NOTHING_TO_SEND ? null : gate;
  }

  private static Context with(Context context, Gate gate) {
    return context.with(GATE, gate).with(new IdsBaggage(Baggage.fromContext(context), gate));
  }

  private static void shut(@Nullable Gate gate, BooleanSupplier callIsOpen) {
    if (gate != null) {
      gate.shutWhile(callIsOpen);
    }
  }
}
