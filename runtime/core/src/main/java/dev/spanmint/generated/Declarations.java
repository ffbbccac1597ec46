package dev.spanmint.generated;

import dev.spanmint.annotations.Redact;
import dev.spanmint.internal.facade.FacadeClass;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;

/** Reads what an implementation and all its supertypes declare. */
final class Declarations {
  /** In a signature, a parameter whose type an implementation chooses. */
  private static final String ANY_TYPE = "?";

  private Declarations() {}

  /** What is redacted in the method of each signature. If that cannot be read, all is. */
  static List<Redaction> redactions(Class<?> implementation, List<String> signatures) {
    return read(implementation, signatures, Declarations::redaction);
  }

  /**
   * As {@link #redactions}, for an object that a lambda has captured. The JVM does not tell which
   * of its methods the lambda calls, or with what, so the {@code @Redact} of any other may be
   * meant.
   */
  static List<Redaction> behindLambda(Class<?> captured, List<String> signatures) {
    return read(
        captured,
        signatures,
        (signature, methods) -> redaction(signature, methods).or(ofOthers(signature, methods)));
  }

  private static Redaction ofOthers(String signature, List<Method> methods) {
    String[] words = words(signature);
    List<Method> others = methods.stream().filter(method -> !mayDeclare(method, words)).toList();
    BitSet parameters = new BitSet();
    parameters.set(
        0,
        words.length - 1,
        others.stream()
            .flatMap(method -> Arrays.stream(method.getParameters()))
            .anyMatch(parameter -> parameter.isAnnotationPresent(Redact.class)));
    return new Redaction(
        parameters, others.stream().anyMatch(method -> method.isAnnotationPresent(Redact.class)));
  }

  private static List<Redaction> read(
      Class<?> implementation,
      List<String> signatures,
      BiFunction<String, List<Method>, Redaction> reader) {
    try {
      List<Method> methods =
          FacadeClass.supertypes(implementation).stream()
              .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
              .filter(method -> (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0)
              .toList();
      return signatures.stream().map(signature -> reader.apply(signature, methods)).toList();
    } catch (RuntimeException | LinkageError unreadable) {
      return unreadable(implementation, signatures, unreadable);
    }
  }

  static List<Redaction> unreadable(Class<?> type, List<String> signatures, Throwable fault) {
    Decorator.warn(type, "its arguments and results are all redacted", fault);
    return signatures.stream().map(Declarations::everything).toList();
  }

  private static Redaction redaction(String signature, List<Method> methods) {
    String[] words = words(signature);
    BitSet parameters = new BitSet();
    boolean result = false;
    for (Method method : methods) {
      if (mayDeclare(method, words)) {
        result |= method.isAnnotationPresent(Redact.class);
        Parameter[] declared = method.getParameters();
        for (int i = 0; i < declared.length; i++) {
          parameters.set(i, parameters.get(i) || declared[i].isAnnotationPresent(Redact.class));
        }
      }
    }
    return new Redaction(parameters, result);
  }

  private static Redaction everything(String signature) {
    BitSet parameters = new BitSet();
    parameters.set(0, words(signature).length - 1);
    return new Redaction(parameters, true);
  }

  static String name(String signature) {
    return words(signature)[0];
  }

  /** The name, then the parameters' types. */
  private static String[] words(String signature) {
    return signature.split("[(), ]+");
  }

  static boolean mayDeclare(Method method, String signature) {
    return mayDeclare(method, words(signature));
  }

  /** A type variable fits any type, so this errs towards redacting an overload too. */
  private static boolean mayDeclare(Method method, String[] words) {
    // Kotlin adds a suffix to the name of a function that takes a value class, or is internal.
    boolean isNamed =
        (method.getName() + "-").startsWith(words[0] + "-")
            || method.getName().startsWith(words[0] + "$");
    if (!isNamed || method.getParameterCount() != words.length - 1) {
      return false;
    }
    Parameter[] parameters = method.getParameters();
    for (int i = 0; i < parameters.length; i++) {
      String wanted = words[i + 1];
      if (!wanted.equals(ANY_TYPE)
          && !wanted.equals(parameters[i].getType().getSimpleName())
          && !isVariable(parameters[i].getParameterizedType())
          && method.getName().equals(words[0])) {
        return false;
      }
    }
    return true;
  }

  private static boolean isVariable(Type type) {
    return type instanceof TypeVariable
        || (type instanceof GenericArrayType array && isVariable(array.getGenericComponentType()));
  }
}
