package dev.spanmint.generated;

import dev.spanmint.Spanmint;
import dev.spanmint.internal.facade.PerClass;
import dev.spanmint.internal.faults.Faults;
import dev.spanmint.internal.foreign.ForeignCall;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.span.Spans;
import io.opentelemetry.context.Context;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A Kotlin function that is traced in place. Each call asks it which instance records the span. */
public final class TracedFunction {
  private final String label;
  private final AtomicBoolean hasWarned = new AtomicBoolean();
  private final @Nullable Class<?> owner;
  private final String name;
  private final PerClass<Boolean> isTracedBelow;

  /**
   * Creates the one for a function.
   *
   * @param label what a log message calls it
   * @param signature as for {@link Decorator}
   * @param owner its class, if it can be overridden
   */
  public TracedFunction(String label, String signature, @Nullable Class<?> owner) {
    this.label = label;
    this.owner = owner;
    name = Declarations.name(signature);
    isTracedBelow =
        new PerClass<>(type -> owner != null && Tracers.anyBelow(owner, type, signature));
  }

  /** Tells whether a class traces the annotations of itself or a supertype with no wrapper. */
  public static boolean tracesInPlace(Class<?> type, Class<?> annotated) {
    return Tracers.anyInPlace(annotated, type);
  }

  /**
   * Returns the given instance, or else that of the enclosing span or scope. Null means that the
   * call has no span.
   */
  public @Nullable Spanmint spanmint(@Nullable Spanmint given) {
    if (given != null) {
      return given.isNoop() ? null : given;
    }
    Recorder enclosing = Spans.innermostRecorder(ForeignCall.restored(Context.current()));
    if (enclosing != null) {
      return (Spanmint) enclosing.holder();
    }
    if (!Recorder.areAllOff() && !hasWarned.get() && hasWarned.compareAndSet(false, true)) {
      Faults.log(
          label
              + " ran untraced, since it found no Spanmint. Give it a parameter of that type, give"
              + " its class a property of that type that is set by then, or call it inside a span"
              + " or a scope. This is not logged again.");
    }
    return null;
  }

  /** The same, for a call whose span an override or a wrapper may have opened already. */
  public @Nullable Spanmint spanmint(@Nullable Spanmint given, Object receiver) {
    if (Handover.take(name) || (given != null && given.isNoop())) {
      return null;
    }
    Class<?> type = receiver.getClass();
    return owner != null && type != owner && isTracedBelow.get(type) ? null : spanmint(given);
  }
}
