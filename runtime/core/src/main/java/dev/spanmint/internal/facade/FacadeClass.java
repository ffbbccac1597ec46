package dev.spanmint.internal.facade;

import static java.lang.invoke.MethodType.methodType;

import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Defines the facade of a plain class. A JDK proxy will not do, since it wraps a checked exception
 * that the interface does not declare, as Kotlin's and Lombok's are.
 */
public final class FacadeClass {
  /** Makes the object that the caller gets, from the constructor's arguments. */
  public interface Factory {
    /** Returns the facade. */
    Object create(Object traced, Object rest, Object implementation) throws Throwable;
  }

  private static final AtomicLong DEFINED = new AtomicLong();
  private static final MethodType CONSTRUCTOR =
      methodType(void.class, Object.class, Object.class, Object.class);

  private FacadeClass() {}

  /** Returns the class and all its supertypes, nearest first. */
  public static Set<Class<?>> supertypes(Class<?> type) {
    Set<Class<?>> found = new LinkedHashSet<>(List.of(type));
    Stream.concat(Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
        .forEach(supertype -> found.addAll(supertypes(supertype)));
    return found;
  }

  /** Returns the interfaces of a class that a wrapper of the given type would lose. */
  public static List<Class<?>> otherInterfaces(Class<?> implementation, Class<?> type) {
    return supertypes(implementation).stream()
        .filter(each -> each.isInterface() && !each.isSealed() && !each.isAssignableFrom(type))
        // Groovy would call the implementation's own methods on whatever has this interface.
        .filter(each -> !each.getName().equals("groovy.lang.GroovyObject"))
        .toList();
  }

  /** Tells whether a class has annotations that a wrapper of the given type would lose. */
  public static boolean hasOwnAnnotations(Class<?> implementation, Class<?> type) {
    Stream<Annotation[]> onMethods =
        instanceMethods(type).stream()
            .flatMap(method -> implementationOf(method, implementation).stream())
            .filter(method -> !method.getDeclaringClass().isInterface())
            .flatMap(
                method ->
                    Stream.concat(
                        Stream.of(method.getParameterAnnotations()),
                        Stream.<Annotation[]>of(method.getAnnotations())));
    return Stream.concat(Stream.of(implementation.getAnnotations()), onMethods.flatMap(Stream::of))
        .anyMatch(CopiedAttributes::isCopied);
  }

  /**
   * Defines a facade, with the annotations of its implementation.
   *
   * @param base its superclass, with the fields {@code traced} and {@code rest}
   * @param traced the types whose calls go to the first of these: interfaces, and at most one class
   *     before them, whose methods the facade then repeats as it declares them
   */
  public static Factory define(
      Lookup generated,
      Class<?> base,
      List<Class<?>> traced,
      Class<?> implementation,
      List<Class<?>> others)
      throws ReflectiveOperationException {
    Lookup host = host(generated, List.of(base, traced.get(0)), implementation, others);
    List<Class<?>> owners =
        Stream.concat(traced.stream(), usable(host, others).stream()).distinct().toList();
    List<Class<?>> interfaces = owners.stream().filter(Class::isInterface).toList();
    String prefix = host.lookupClass().getPackageName().replaceFirst("(?<=.)$", ".");
    String name = prefix + generated.lookupClass().getSimpleName() + "$Facade";
    // It is not final, since an annotation may ask a framework to subclass it.
    ClassFile file =
        new ClassFile(Modifier.PUBLIC, name + DEFINED.incrementAndGet(), base, interfaces);
    file.copyAnnotationsOf(implementation);
    file.addConstructor(CONSTRUCTOR);
    Set<String> written = new HashSet<>();
    instanceMethods(base).forEach(inherited -> written.add(ClassFile.keyOf(inherited)));
    for (Class<?> owner : owners) {
      for (Method method : instanceMethods(owner)) {
        if (written.add(ClassFile.keyOf(method))) {
          List<Method> originals =
              Stream.concat(
                      owner.isInterface() ? Stream.empty() : Stream.of(method),
                      implementationOf(method, implementation).stream())
                  .toList();
          file.addForwarder(traced.contains(owner) ? "traced" : "rest", owner, method, originals);
        }
      }
    }
    MethodHandle constructor = host.findConstructor(host.defineClass(file.bytes()), CONSTRUCTOR);
    return (front, rest, wrapped) -> constructor.invoke(front, rest, wrapped);
  }

  private static List<Method> instanceMethods(Class<?> type) {
    return Stream.of(type.getMethods())
        .filter(method -> !Modifier.isStatic(method.getModifiers()))
        .toList();
  }

  private static Optional<Method> implementationOf(Method method, Class<?> implementation) {
    try {
      return Optional.of(implementation.getMethod(method.getName(), method.getParameterTypes()));
    } catch (NoSuchMethodException | LinkageError unreadable) {
      return Optional.empty();
    }
  }

  /**
   * The package that can name the most interfaces. Among equals it is the implementation's, so that
   * the facade is unloaded with it.
   */
  private static Lookup host(
      Lookup generated, List<Class<?>> needed, Class<?> implementation, List<Class<?>> others) {
    // An interface that a public one extends comes with it, and is no reason to enter its package.
    List<Class<?>> wanted =
        others.stream()
            .filter(each -> others.stream().noneMatch(other -> isPublicSubtype(other, each)))
            .toList();
    List<Lookup> hosts = new ArrayList<>();
    for (Class<?> member : Stream.concat(Stream.of(implementation), wanted.stream()).toList()) {
      try {
        Lookup lookup = MethodHandles.privateLookupIn(member, generated);
        if (usable(lookup, needed).equals(needed)) {
          hosts.add(lookup);
        }
      } catch (IllegalAccessException ignored) {
        // Its module is not open.
      }
    }
    hosts.add(generated);
    return Collections.max(hosts, Comparator.comparingInt(host -> usable(host, wanted).size()));
  }

  private static boolean isPublicSubtype(Class<?> type, Class<?> supertype) {
    return type != supertype
        && Modifier.isPublic(type.getModifiers())
        && supertype.isAssignableFrom(type);
  }

  private static List<Class<?>> usable(Lookup host, List<Class<?>> interfaces) {
    return interfaces.stream().filter(each -> canName(host, each)).toList();
  }

  private static boolean canName(Lookup host, Class<?> type) {
    Class<?> member = host.lookupClass();
    Module module = type.getModule();
    boolean accessible =
        Modifier.isPublic(type.getModifiers())
            ? member.getModule().canRead(module)
                && module.isExported(type.getPackageName(), member.getModule())
            : type.getClassLoader() == member.getClassLoader()
                && type.getPackageName().equals(member.getPackageName());
    try {
      return accessible && Class.forName(type.getName(), false, member.getClassLoader()) == type;
    } catch (ClassNotFoundException invisible) {
      return false;
    }
  }
}
