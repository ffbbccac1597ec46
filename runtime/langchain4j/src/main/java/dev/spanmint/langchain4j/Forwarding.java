package dev.spanmint.langchain4j;

import dev.spanmint.spi.Proxies;
import dev.spanmint.spi.extension.ProxyCall;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Completes a decorator with the methods that it was not compiled with: those of a later release,
 * and those of its delegate's other interfaces.
 */
record Forwarding(Object decorator) implements ProxyCall.Advice {
  /** The methods that a class has itself, or that an interface asks for. */
  private static final ClassValue<Set<List<?>>> METHODS =
      new ClassValue<>() {
        @Override
        protected Set<List<?>> computeValue(Class<?> type) {
          return Stream.of(type.isInterface() ? type.getMethods() : type.getDeclaredMethods())
              .filter(method -> !Modifier.isStatic(method.getModifiers()))
              .<List<?>>map(Forwarding::signature)
              .collect(Collectors.toUnmodifiableSet());
        }
      };

  /** Returns the decorator itself, unless this release's interface has more methods. */
  static <T> T complete(Class<T> type, T decorator, T delegate) {
    return METHODS.get(decorator.getClass()).containsAll(METHODS.get(type))
        ? decorator
        : Proxies.of(type, delegate, new Forwarding(decorator));
  }

  /** As {@link #complete}, for a decorator that the program sees, and may cast. */
  static <T> T withAllInterfaces(Class<T> type, T decorator, T delegate) {
    return interfacesOf(delegate).anyMatch(other -> other != type)
        ? Proxies.of(type, delegate, new Forwarding(decorator))
        : complete(type, decorator, delegate);
  }

  static Stream<Class<?>> interfacesOf(Object object) {
    return Stream.<Class<?>>iterate(object.getClass(), type -> type != null, Class::getSuperclass)
        .flatMap(type -> Stream.of(type.getInterfaces()))
        .distinct();
  }

  /** Undoes {@link #complete}. */
  static Object decoratorOf(Object completed) {
    return Proxies.adviceOf(completed) instanceof Forwarding forwarding
        ? forwarding.decorator
        : completed;
  }

  /** Not a record of ours, which {@link #METHODS} would keep loaded along with LangChain4j. */
  private static List<?> signature(Method method) {
    return List.of(method.getName(), List.of(method.getParameterTypes()));
  }

  @Override
  public @Nullable Object around(ProxyCall call) {
    boolean decorated = METHODS.get(decorator.getClass()).contains(signature(call.method()));
    return (decorated ? call.withTarget(decorator) : call).proceed();
  }
}
