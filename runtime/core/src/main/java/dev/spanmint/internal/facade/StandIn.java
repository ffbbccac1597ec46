package dev.spanmint.internal.facade;

import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives a traced lazy result the interfaces that only the bare one has, such as Closeable. */
public class StandIn {
  /** Takes the calls of the traced type. */
  protected final Object traced;

  /** Takes all other calls. */
  protected final Object rest;

  /** Is called by the classes that {@link FacadeClass} defines. */
  protected StandIn(Object traced, Object rest, Object implementation) {
    this.traced = traced;
    this.rest = rest;
  }

  @Override
  public String toString() {
    return rest.toString();
  }

  /** Makes the stand-ins for one type of result. It looks at each class once. */
  public static final class Maker {
    private final Class<?> type;
    private final List<Class<?>> alsoTraced;
    private final PerClass<Optional<FacadeClass.Factory>> factories = new PerClass<>(this::define);

    /**
     * Creates the one for an interface, and any others that the traced result has if the bare one
     * does.
     */
    public Maker(Class<?> type, Class<?>... alsoTraced) {
      this.type = type;
      this.alsoTraced = List.of(alsoTraced);
    }

    /** Returns the traced result or its stand-in. */
    @SuppressWarnings("unchecked") // The stand-in has the type.
    public <T> T of(T traced, T bare) {
      Optional<FacadeClass.Factory> factory = factories.get(bare.getClass());
      try {
        return factory.isEmpty() ? traced : (T) factory.get().create(traced, bare, bare);
      } catch (Throwable unexpected) {
        return traced;
      }
    }

    private Optional<FacadeClass.Factory> define(Class<?> bare) {
      // The JDK's iterators are Consumers only for their own use.
      boolean isJdks = bare.getName().startsWith("java.");
      List<Class<?>> others =
          FacadeClass.otherInterfaces(bare, type).stream()
              .filter(other -> !isJdks || !other.getPackageName().equals("java.util.function"))
              .toList();
      List<Class<?>> traced =
          Stream.concat(Stream.of(type), alsoTraced.stream().filter(others::contains)).toList();
      try {
        others.forEach(other -> StandIn.class.getModule().addReads(other.getModule()));
        return others.isEmpty()
            ? Optional.empty()
            : Optional.of(
                FacadeClass.define(MethodHandles.lookup(), StandIn.class, traced, bare, others));
      } catch (ReflectiveOperationException | RuntimeException | Error noClassCanBeDefined) {
        return Optional.empty();
      }
    }
  }
}
