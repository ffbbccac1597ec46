package dev.spanmint.reactor;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Replaces the sources of the operators that {@link OperatorAccess} cannot serve. {@code Mono.zip}
 * and {@code Mono.using} subscribe to theirs without a hook. {@code delayUntil} must keep its
 * class, by which Reactor merges any number of them into one. The inner sources of {@code
 * Mono.flatMap} pass no hook either.
 */
@SuppressWarnings("unchecked")
final class SourceAccess {
  private static final String ZIP = "reactor.core.publisher.MonoZip";
  private static final String USING = "reactor.core.publisher.MonoUsing";
  private static final String DELAY_UNTIL = "reactor.core.publisher.MonoDelayUntil";
  private static final Set<String> KNOWN = Set.of(ZIP, USING, DELAY_UNTIL);

  /** Looked up once, since nearly every chain has this operator. */
  private static final @Nullable FlatMap FLAT_MAP = findFlatMap();

  private record FlatMap(Field mapper, Constructor<?> constructor) {}

  private SourceAccess() {}

  static boolean knows(Object operator) {
    return KNOWN.contains(operator.getClass().getName());
  }

  /** Returns an operator like the given one, or that one if it is of another class or version. */
  static <T> T withSources(T operator, UnaryOperator<Mono<Object>> replace) {
    try {
      return (T)
          switch (operator.getClass().getName()) {
            case ZIP -> zip(operator, replace);
            case USING -> using(operator, replace);
            case DELAY_UNTIL -> delayUntil(operator, replace);
            default -> operator;
          };
    } catch (ReflectiveOperationException | RuntimeException otherVersion) {
      return operator;
    }
  }

  /** Returns a {@code Mono.flatMap} like the given one, and null for any other operator. */
  static <T> @Nullable T flatMapWithInners(T operator, UnaryOperator<Mono<Object>> replace) {
    if (FLAT_MAP == null || FLAT_MAP.constructor.getDeclaringClass() != operator.getClass()) {
      return null;
    }
    try {
      var mapper = (Function<Object, Mono<Object>>) FLAT_MAP.mapper.get(operator);
      return (T)
          FLAT_MAP.constructor.newInstance(
              OperatorAccess.sourceOf(operator), mapper.andThen(replace));
    } catch (ReflectiveOperationException | RuntimeException otherVersion) {
      return null;
    }
  }

  private static @Nullable FlatMap findFlatMap() {
    try {
      Class<?> type = Class.forName("reactor.core.publisher.MonoFlatMap");
      return new FlatMap(field(type, "mapper"), constructor(type, Mono.class, Function.class));
    } catch (ReflectiveOperationException | RuntimeException otherVersion) {
      return null;
    }
  }

  private static Object zip(Object zip, UnaryOperator<Mono<Object>> replace)
      throws ReflectiveOperationException {
    Mono<Object>[] array = (Mono<Object>[]) read(zip, "sources");
    Iterable<Mono<Object>> iterable = (Iterable<Mono<Object>>) read(zip, "sourcesIterable");
    Object sources =
        array != null
            ? Stream.of(array).map(replace).toArray(Mono[]::new)
            : (Iterable<Mono<Object>>)
                () ->
                    StreamSupport.stream(requireNonNull(iterable).spliterator(), false)
                        .map(replace)
                        .iterator();
    return constructor(
            zip.getClass(),
            boolean.class,
            Function.class,
            array != null ? Mono[].class : Iterable.class)
        .newInstance(read(zip, "delayError"), read(zip, "zipper"), sources);
  }

  private static Object using(Object using, UnaryOperator<Mono<Object>> replace)
      throws ReflectiveOperationException {
    Function<Object, Mono<Object>> factory =
        (Function<Object, Mono<Object>>) requireNonNull(read(using, "sourceFactory"));
    return constructor(
            using.getClass(), Callable.class, Function.class, Consumer.class, boolean.class)
        .newInstance(
            read(using, "resourceSupplier"),
            factory.andThen(replace),
            read(using, "resourceCleanup"),
            read(using, "eager"));
  }

  private static Object delayUntil(Object delay, UnaryOperator<Mono<Object>> replace)
      throws ReflectiveOperationException {
    Mono<Object> source = (Mono<Object>) requireNonNull(read(delay, "source"));
    return constructor(delay.getClass(), Mono.class, Function[].class)
        .newInstance(replace.apply(source), read(delay, "otherGenerators"));
  }

  private static Constructor<?> constructor(Class<?> operator, Class<?>... parameters)
      throws ReflectiveOperationException {
    Constructor<?> constructor = operator.getDeclaredConstructor(parameters);
    constructor.setAccessible(true);
    return constructor;
  }

  private static Field field(Class<?> operator, String name) throws ReflectiveOperationException {
    Field field = operator.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private static @Nullable Object read(Object operator, String name)
      throws ReflectiveOperationException {
    return field(operator.getClass(), name).get(operator);
  }
}
