package dev.spanmint.generated;

import dev.spanmint.TypedSpanBuilder;
import dev.spanmint.content.Fields;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What an implementation redacts in one method of an interface. The processor may never have seen
 * the implementation, so this is found when it is wrapped. Parameters are known by position.
 */
public final class Redaction {
  private static final Redaction NONE = new Redaction(new BitSet(), false);

  private final BitSet parameters;
  private final boolean result;

  /** The method's name, if the implementation would open a span of its own. */
  private final @Nullable String tracedInPlace;

  Redaction(BitSet parameters, boolean result) {
    this(parameters, result, null);
  }

  private Redaction(BitSet parameters, boolean result, @Nullable String tracedInPlace) {
    this.tracedInPlace = tracedInPlace;
    this.parameters = parameters;
    this.result = result;
  }

  /** Returns one that redacts nothing for each of so many methods. */
  public static List<Redaction> none(int methods) {
    return Collections.nCopies(methods, NONE);
  }

  /** For each method, what either of two classes redacts. */
  static List<Redaction> union(List<Redaction> some, List<Redaction> others) {
    return IntStream.range(0, some.size()).mapToObj(i -> some.get(i).or(others.get(i))).toList();
  }

  Redaction or(Redaction other) {
    BitSet either = (BitSet) parameters.clone();
    either.or(other.parameters);
    return new Redaction(
        either,
        result || other.result,
        tracedInPlace != null ? tracedInPlace : other.tracedInPlace);
  }

  Redaction tracedInPlace(String method) {
    return new Redaction(parameters, result, method);
  }

  /** Whether the result is redacted. */
  public boolean coversResult() {
    return result;
  }

  /** Returns a parameter's value, or null if it is redacted. */
  public <T> @Nullable T shown(int position, @Nullable T value) {
    return parameters.get(position) ? null : value;
  }

  /** Returns the fields that are not redacted, given the position of each one's parameter. */
  public Fields shownOf(Fields input, int... positions) {
    Fields.Builder shown = Fields.builder();
    for (int i = 0; i < input.size(); i++) {
      if (!parameters.get(positions[i])) {
        shown.add(input.name(i), input.value(i));
      }
    }
    return shown.build();
  }

  /** Tells the span which of its arguments are redacted, and whether its result is. */
  public <B extends TypedSpanBuilder<?, B>> B applyTo(
      B span, Supplier<@Nullable Object[]> arguments) {
    if (tracedInPlace != null) {
      Handover.offer(tracedInPlace);
    }
    if (!parameters.isEmpty()) {
      span.redact(() -> among(arguments.get()));
    }
    return result ? span.redactResult() : span;
  }

  private List<?> among(@Nullable Object[] arguments) {
    return parameters.stream()
        .filter(position -> position < arguments.length)
        .mapToObj(position -> arguments[position])
        .toList();
  }
}
