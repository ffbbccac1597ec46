package dev.spanmint.generated;

import java.lang.reflect.Proxy;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives a wrapper all the interfaces of its implementation. Only classes that {@link Decorator}
 * makes extend this.
 */
public class Facade implements Traced {

  /** The generated class, which takes the calls of its interface. */
  protected final Object traced;

  /** Takes all other calls: the implementation, or a facade that traces another interface of it. */
  protected final Object rest;

  final Object implementation;

  /** Creates a facade. */
  protected Facade(Object traced, Object rest, Object implementation) {
    this.traced = traced;
    this.rest = rest;
    this.implementation = implementation;
  }

  /** Returns the facade that answers the object's calls, if one does. */
  static @Nullable Facade behind(@Nullable Object object) {
    if (object != null
        && Proxy.isProxyClass(object.getClass())
        && Proxy.getInvocationHandler(object) instanceof Facade handler) {
      return handler;
    }
    // A framework's subclass of a facade is made without a constructor, so its fields are unset.
    return object instanceof Facade facade && facade.implementation != null ? facade : null;
  }

  /**
   * Returns a wrapper without its delegate's other interfaces, if a container knows the delegate
   * already, and would otherwise start, stop and inject it twice. Any other object is returned as
   * it is.
   */
  public static Object narrowed(Object wrapper, Predicate<Object> isManaged) {
    Facade facade = behind(wrapper);
    return facade != null
            && mayNarrow(facade.implementation.getClass())
            && isManaged.test(facade.implementation)
        ? facade.traced
        : wrapper;
  }

  /**
   * Returns the implementation behind a facade or a wrapper of the given class, and any other
   * object as it is. Its {@code equals} and {@code compareTo} expect one of their own class.
   */
  @SuppressWarnings({"unchecked", "NullAway"}) // It has each interface of its wrapper.
  public static <T extends @Nullable Object, W> T unwrapped(
      T other, Class<W> wrapper, Function<W, Object> delegate) {
    return (T) (wrapper.isInstance(other) ? delegate.apply(wrapper.cast(other)) : bare(other));
  }

  /** The framework that made a JDK proxy, such as an AI service, needs its other interfaces. */
  static boolean mayNarrow(Class<?> implementation) {
    return !Proxy.isProxyClass(implementation) || !Spring.targetGetters(implementation).isEmpty();
  }

  final boolean traces(Class<?> type) {
    Facade earlier = behind(rest);
    return type.isInstance(traced) || (earlier != null && earlier.traces(type));
  }

  /** A serialized copy is untraced, as that of any wrapper is. */
  protected Object writeReplace() {
    return implementation;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return traced.equals(bare(other));
  }

  @Override
  public int hashCode() {
    return traced.hashCode();
  }

  @Override
  public String toString() {
    return traced.toString();
  }

  static @Nullable Object bare(@Nullable Object object) {
    Facade facade = behind(object);
    return facade != null ? facade.implementation : object;
  }

  /** For a comparable implementation, which expects to be compared with its own class. */
  @SuppressWarnings("ComparableType") // It takes whatever the implementation does.
  public static class Ordered extends Facade implements Comparable<Object> {
    /** Creates a facade. */
    protected Ordered(Object traced, Object rest, Object implementation) {
      super(traced, rest, implementation);
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // The implementation decides what it takes.
    public int compareTo(Object other) {
      return ((Comparable<Object>) implementation).compareTo(bare(other));
    }
  }
}
