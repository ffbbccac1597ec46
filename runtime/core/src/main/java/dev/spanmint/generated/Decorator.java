package dev.spanmint.generated;

import dev.spanmint.internal.facade.FacadeClass;
import dev.spanmint.internal.facade.PerClass;
import dev.spanmint.internal.faults.Faults;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Wraps the implementations of one interface. It looks at each class once, for what it redacts and
 * for its other interfaces and its annotations, which the wrapper keeps.
 */
public final class Decorator {
  private final Lookup lookup;
  private final Class<?> type;
  private final List<String> signatures;
  private final PerClass<List<Redaction>> declared;
  private final PerClass<List<Redaction>> reachable;
  private final PerClass<Optional<FacadeClass.Factory>> facades = new PerClass<>(this::facade);

  /**
   * Creates the one for an interface.
   *
   * @param lookup that of the generated class
   * @param signatures those of the traced methods, as in {@code find(String, int[], ?)}: with the
   *     simple names of erased types, and {@code ?} for a type variable
   */
  public Decorator(Lookup lookup, Class<?> type, String... signatures) {
    this.lookup = lookup;
    this.type = type;
    this.signatures = List.of(signatures);
    this.declared = new PerClass<>(this::declaredBy);
    this.reachable = new PerClass<>(each -> Declarations.behindLambda(each, this.signatures));
  }

  /**
   * Returns the delegate traced, or itself if it already is.
   *
   * @param generated makes the generated class around an implementation, given what that redacts in
   *     the method of each signature
   */
  @SuppressWarnings("unchecked") // A facade has its implementation's interfaces, and no others.
  public <T> T wrap(T delegate, BiFunction<T, List<Redaction>, T> generated) {
    Facade earlier = Facade.behind(delegate);
    if (earlier != null ? earlier.traces(type) : delegate instanceof Traced) {
      return delegate;
    }
    // Past the earlier facade, since a method that two interfaces share must have one span.
    T implementation = earlier != null ? (T) earlier.implementation : delegate;
    Optional<FacadeClass.Factory> facade = facades.get(implementation.getClass());
    T traced = generated.apply(implementation, redactions(implementation));
    // The delegate may be a bean too, which Spring would start, stop and inject twice.
    if (facade.isEmpty()
        || (Facade.mayNarrow(implementation.getClass()) && Spring.isMakingBeanUnwatched())) {
      return traced;
    }
    try {
      return (T) facade.get().create(traced, delegate, implementation);
    } catch (Throwable fault) {
      warn(
          implementation.getClass(),
          "its wrapper lacks its other interfaces and annotations",
          fault);
      return traced;
    }
  }

  private List<Redaction> redactions(Object implementation) {
    try {
      return Stream.concat(
              Targets.of(implementation).stream().map(declared::get),
              Targets.capturedBy(implementation).stream().map(reachable::get))
          .reduce(Redaction::union)
          .orElseThrow();
    } catch (ReflectiveOperationException | RuntimeException | LinkageError unreadable) {
      return Declarations.unreadable(implementation.getClass(), signatures, unreadable);
    }
  }

  private List<Redaction> declaredBy(Class<?> implementation) {
    List<Redaction> found = new ArrayList<>(Declarations.redactions(implementation, signatures));
    for (int i = 0; i < found.size(); i++) {
      if (Tracers.isInPlace(implementation, signatures.get(i))) {
        found.set(i, found.get(i).tracedInPlace(Declarations.name(signatures.get(i))));
      }
    }
    return List.copyOf(found);
  }

  private Optional<FacadeClass.Factory> facade(Class<?> implementation) {
    List<Class<?>> others = FacadeClass.otherInterfaces(implementation, type);
    try {
      if (others.isEmpty() && !FacadeClass.hasOwnAnnotations(implementation, type)) {
        return Optional.empty();
      } else if (Proxy.isProxyClass(implementation)) {
        return Optional.of(ProxyFacade.factory(lookup, type, implementation));
      }
      boolean comparable = others.contains(Comparable.class);
      Class<?> base = comparable ? Facade.Ordered.class : Facade.class;
      List<Class<?>> traced = List.of(lookup.lookupClass(), type);
      return Optional.of(FacadeClass.define(lookup, base, traced, implementation, others));
    } catch (ReflectiveOperationException | RuntimeException | Error fault) {
      warn(implementation, "its wrapper lacks its other interfaces and annotations", fault);
      return Optional.empty();
    }
  }

  static void warn(Class<?> implementation, String consequence, Throwable fault) {
    Faults.log(
        "Wrapping a %s met %s, so %s.".formatted(implementation.getName(), fault, consequence));
  }
}
