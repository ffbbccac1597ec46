package dev.spanmint.generated;

import dev.spanmint.content.Encoder;
import dev.spanmint.internal.content.Redacted;
import dev.spanmint.internal.faults.Faults;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Converts a value to its attribute's type, which the processor has checked that it fits. Null and
 * an empty {@code Optional} give null, and null elements are left out. So is a record with a
 * redacted component. No method throws.
 */
public final class Values {
  private static final AtomicBoolean FAULT_LOGGED = new AtomicBoolean();

  private Values() {}

  /** Converts text, a character, a UUID or a number to its text, and an enum to its name. */
  public static @Nullable String asString(@Nullable Object value) {
    return convert(value, Values::text);
  }

  /** Converts a boolean. */
  public static @Nullable Boolean asBoolean(@Nullable Object value) {
    return convert(value, Boolean.class::cast);
  }

  /** Converts a whole number. */
  public static @Nullable Long asLong(@Nullable Object value) {
    return convert(value, Values::whole);
  }

  /** Converts a floating-point number. A float keeps its digits: 0.7f gives 0.7, not 0.69999998. */
  public static @Nullable Double asDouble(@Nullable Object value) {
    return convert(value, Values::fractional);
  }

  /** Converts an array, a collection or a single value, each as {@link #asString} does. */
  public static @Nullable List<String> asStrings(@Nullable Object values) {
    return convertEach(values, Values::text);
  }

  /** Converts an array or a collection of booleans. */
  public static @Nullable List<Boolean> asBooleans(@Nullable Object values) {
    return convertEach(values, Boolean.class::cast);
  }

  /** Converts an array or a collection of whole numbers. */
  public static @Nullable List<Long> asLongs(@Nullable Object values) {
    return convertEach(values, Values::whole);
  }

  /** Converts an array or a collection of floating-point numbers. */
  public static @Nullable List<Double> asDoubles(@Nullable Object values) {
    return convertEach(values, Values::fractional);
  }

  /**
   * Replaces a value of a Kotlin value class, or each in an array or a collection, with what it
   * wraps. The encoder gives that as an {@code Optional}, and null for any other class.
   */
  public static @Nullable Object unboxed(@Nullable Object value, Encoder<Object> contents) {
    return unwrap(convert(value, present -> Optional.ofNullable(unbox(present, contents))));
  }

  /** Returns the redacted components in a value, for {@code redact}. */
  public static List<@Nullable Object> redactedParts(@Nullable Object value) {
    return Redacted.partsOf(value);
  }

  /** Logs, the first time, that a value could not be read. The fault's message stays private. */
  public static void leftOut(RuntimeException fault) {
    log(fault);
  }

  private static void log(Throwable fault) {
    if (FAULT_LOGGED.compareAndSet(false, true)) {
      Faults.log(
          "An attribute was left out, since reading its value threw "
              + fault.getClass().getName()
              + "; the program is unaffected, and this is not logged again.");
    }
  }

  private static @Nullable Object unbox(@Nullable Object value, Encoder<Object> contents) {
    Object wrapped = value == null ? null : contents.encode(value);
    if (wrapped != null) {
      return unbox(unwrap(wrapped), contents);
    }
    return value instanceof Collection || value instanceof Object[]
        ? elements(value).stream().map(element -> unbox(element, contents)).toList()
        : value;
  }

  private static String text(Object value) {
    if (value instanceof CharSequence text) {
      return Redacted.copy(text, text.length());
    }
    return value instanceof Enum<?> constant ? constant.name() : value.toString();
  }

  private static Long whole(Object value) {
    return ((Number) value).longValue();
  }

  private static Double fractional(Object value) {
    return value instanceof Float single ? Double.valueOf(single.toString()) : (Double) value;
  }

  private static <T> @Nullable List<T> convertEach(
      @Nullable Object values, Function<Object, T> conversion) {
    return convert(
        values, all -> elements(all).stream().filter(Values::isShown).<T>map(conversion).toList());
  }

  /** The user's own collection or text can fail, as a lazy one does outside its transaction. */
  private static <T> @Nullable T convert(@Nullable Object value, Function<Object, T> conversion) {
    try {
      Object present = unwrap(value);
      return present == null || Redacted.guards(present) ? null : conversion.apply(present);
    } catch (Throwable fault) {
      log(fault);
      return null;
    }
  }

  private static boolean isShown(@Nullable Object element) {
    return element != null && !Redacted.guards(element);
  }

  private static @Nullable Object unwrap(@Nullable Object value) {
    if (value instanceof Optional<?> optional) {
      return unwrap(optional.orElse(null));
    } else if (value instanceof OptionalInt number) {
      return number.isPresent() ? number.getAsInt() : null;
    } else if (value instanceof OptionalLong number) {
      return number.isPresent() ? number.getAsLong() : null;
    } else if (value instanceof OptionalDouble number) {
      return number.isPresent() ? number.getAsDouble() : null;
    }
    return value;
  }

  private static Collection<?> elements(Object values) {
    if (values instanceof Collection<?> collection) {
      return collection;
    } else if (values instanceof Object[] array) {
      return Arrays.asList(array);
    } else if (values instanceof boolean[] array) {
      return boxed(array.length, i -> array[i]);
    } else if (values instanceof byte[] array) {
      return boxed(array.length, i -> array[i]);
    } else if (values instanceof char[] array) {
      return boxed(array.length, i -> array[i]);
    } else if (values instanceof short[] array) {
      return boxed(array.length, i -> array[i]);
    } else if (values instanceof int[] array) {
      return boxed(array.length, i -> array[i]);
    } else if (values instanceof long[] array) {
      return boxed(array.length, i -> array[i]);
    } else if (values instanceof float[] array) {
      return boxed(array.length, i -> array[i]);
    } else if (values instanceof double[] array) {
      return boxed(array.length, i -> array[i]);
    }
    return List.of(values);
  }

  private static List<Object> boxed(int length, IntFunction<Object> element) {
    return IntStream.range(0, length).mapToObj(element).toList();
  }
}
