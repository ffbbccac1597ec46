package dev.spanmint.spi.extension;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * A call of a proxy that {@code Proxies.of} made. Carrying it out throws what the method throws,
 * checked or not.
 */
public interface ProxyCall {
  /** What a proxy does with each call. */
  @FunctionalInterface
  interface Advice {
    /** Returns the call's result. */
    @Nullable Object around(ProxyCall call);
  }

  /** Returns the method as the target's interface declares it. */
  Method method();

  /** Tells whether the method has this name, and takes this many arguments. */
  boolean is(String name, int argumentCount);

  /** Returns the first argument, or null if there is none. */
  @Nullable Object firstArgument();

  /** Returns the last argument, or null if there is none. */
  @Nullable Object lastArgument();

  /** Returns this call with another first argument. */
  ProxyCall withFirstArgument(@Nullable Object first);

  /** Returns this call for another object, which has a public method of the same signature. */
  ProxyCall withTarget(Object other);

  /** Calls the target. One that returns itself, to allow chaining, returns the proxy. */
  @Nullable Object proceed();
}
