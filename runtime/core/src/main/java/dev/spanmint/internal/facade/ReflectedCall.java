package dev.spanmint.internal.facade;

import dev.spanmint.spi.extension.ProxyCall;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Carries out the call of a proxy's method by reflection. */
final class ReflectedCall implements ProxyCall {
  private final Object proxy;
  private final Object target;
  private final Method method;
  private final @Nullable Object[] arguments;

  ReflectedCall(Object proxy, Object target, Method method, @Nullable Object[] arguments) {
    this.proxy = proxy;
    this.target = target;
    this.method = method;
    this.arguments = arguments;
  }

  @Override
  public Method method() {
    return method;
  }

  @Override
  public boolean is(String name, int argumentCount) {
    return arguments.length == argumentCount && method.getName().equals(name);
  }

  @Override
  public @Nullable Object firstArgument() {
    return arguments.length == 0 ? null : arguments[0];
  }

  @Override
  public @Nullable Object lastArgument() {
    return arguments.length == 0 ? null : arguments[arguments.length - 1];
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public @Nullable Object proceed() {
    try {
      if (!method.canAccess(target)) {
        method.setAccessible(true);
      }
      Object result = method.invoke(target, arguments);
      return result == target && method.getReturnType().isInstance(proxy) ? proxy : result;
    } catch (InvocationTargetException thrown) {
      throw rethrow(thrown.getTargetException());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("Cannot call " + method, e);
    }
  }

  @Override
  public ProxyCall withFirstArgument(@Nullable Object first) {
    @Nullable Object[] changed = arguments.clone();
    changed[0] = first;
    return new ReflectedCall(proxy, target, method, changed);
  }

  @Override
  public ProxyCall withTarget(Object other) {
    try {
      // A subinterface that the other lacks may have declared the method again.
      Method its =
          method.getDeclaringClass().isInstance(other)
              ? method
              : other.getClass().getMethod(method.getName(), method.getParameterTypes());
      return new ReflectedCall(proxy, other, its, arguments);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(other.getClass() + " has no method like " + method, e);
    }
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <X extends Throwable> RuntimeException rethrow(Throwable thrown) throws X {
    throw (X) thrown;
  }
}
