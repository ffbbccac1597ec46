package dev.spanmint.internal.facade;

import static java.util.stream.Collectors.joining;

import dev.spanmint.internal.facade.ClassFile.Bytes;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes what frameworks read from an object's own class: annotations, parameters' names and
 * generic types. The formats are in section 4.7 of the JVM's specification.
 */
final class CopiedAttributes {
  /** These describe the one class that a compiler saw, and would be untrue of a facade. */
  private static final List<String> NOT_COPIED = List.of("dev.spanmint.", "kotlin.", "scala.");

  private final ClassFile file;

  CopiedAttributes(ClassFile file) {
    this.file = file;
  }

  static boolean isCopied(Annotation annotation) {
    return NOT_COPIED.stream().noneMatch(annotation.annotationType().getName()::startsWith);
  }

  List<Bytes> ofClass(Class<?> original) {
    return List.of(annotated(Stream.<Annotation[]>of(original.getAnnotations())));
  }

  /** Takes the annotations of all the methods. Where they differ, the first one wins. */
  List<Bytes> ofMethod(List<Method> originals) {
    if (originals.isEmpty()) {
      return List.of();
    }
    Method first = originals.get(0);
    Parameter[] parameters = first.getParameters();
    Bytes annotations = new Bytes().u1(parameters.length);
    Bytes names = new Bytes().u1(parameters.length);
    for (int i = 0; i < parameters.length; i++) {
      int position = i;
      annotations.add(
          annotations(originals.stream().map(each -> each.getParameterAnnotations()[position])));
      names.u2(parameters[i].isNamePresent() ? file.text(parameters[i].getName()) : 0, 0);
    }
    String signature =
        "(" + signatures(first.getGenericParameterTypes()) + ")" + of(first.getGenericReturnType());
    return List.of(
        annotated(originals.stream().map(Method::getAnnotations)),
        file.attribute("RuntimeVisibleParameterAnnotations", annotations),
        file.attribute("MethodParameters", names),
        file.attribute("Signature", new Bytes().u2(file.text(signature))),
        file.exceptions(first.getExceptionTypes()));
  }

  private Bytes annotated(Stream<Annotation[]> declared) {
    return file.attribute("RuntimeVisibleAnnotations", annotations(declared));
  }

  private Bytes annotations(Stream<Annotation[]> declared) {
    Set<Class<?>> seen = new HashSet<>();
    List<Bytes> written = new ArrayList<>();
    for (Annotation annotation : declared.flatMap(Stream::of).toList()) {
      try {
        if (isCopied(annotation) && seen.add(annotation.annotationType())) {
          written.add(annotation(annotation));
        }
      } catch (ReflectiveOperationException ignored) {
        // Its module is closed, or it names a missing class. The others are still of use.
      }
    }
    return new Bytes().addCounted(written);
  }

  private Bytes annotation(Annotation annotation) throws ReflectiveOperationException {
    List<Bytes> elements = new ArrayList<>();
    for (Method element : annotation.annotationType().getDeclaredMethods()) {
      if (Modifier.isAbstract(element.getModifiers())) {
        element.trySetAccessible();
        elements.add(
            new Bytes().u2(file.text(element.getName())).add(value(element.invoke(annotation))));
      }
    }
    return new Bytes().u2(descriptor(annotation.annotationType())).addCounted(elements);
  }

  private Bytes value(Object value) throws ReflectiveOperationException {
    Bytes bytes = new Bytes();
    if (value instanceof String text) {
      return bytes.u1('s').u2(file.text(text));
    } else if (value instanceof Class<?> type) {
      return bytes.u1('c').u2(descriptor(type));
    } else if (value instanceof Enum<?> constant) {
      return bytes.u1('e').u2(descriptor(constant.getDeclaringClass()), file.text(constant.name()));
    } else if (value instanceof Annotation nested) {
      return bytes.u1('@').add(annotation(nested));
    } else if (value.getClass().isArray()) {
      bytes.u1('[').u2(Array.getLength(value));
      for (int i = 0; i < Array.getLength(value); i++) {
        bytes.add(value(Array.get(value, i)));
      }
      return bytes;
    }
    Class<?> primitive = MethodType.methodType(value.getClass()).unwrap().returnType();
    return bytes.u1(primitive.descriptorString().charAt(0)).u2(file.primitive(value));
  }

  private int descriptor(Class<?> type) {
    return file.text(type.descriptorString());
  }

  private static String signatures(Type[] types) {
    return Stream.of(types).map(CopiedAttributes::of).collect(joining());
  }

  /** A facade declares no type variables, so each is written as its erasure. */
  private static String of(Type type) {
    if (type instanceof ParameterizedType generic) {
      String arguments = signatures(generic.getActualTypeArguments());
      String raw = of(generic.getRawType());
      return arguments.isEmpty() ? raw : raw.replace(";", "<" + arguments + ">;");
    } else if (type instanceof WildcardType wildcard) {
      return wildcard.getLowerBounds().length > 0
          ? "-" + signatures(wildcard.getLowerBounds())
          : "+" + signatures(wildcard.getUpperBounds());
    } else if (type instanceof GenericArrayType array) {
      return "[" + of(array.getGenericComponentType());
    } else if (type instanceof TypeVariable<?> variable) {
      Type bound = variable.getBounds()[0];
      return of(bound instanceof ParameterizedType generic ? generic.getRawType() : bound);
    }
    return ((Class<?>) type).descriptorString();
  }
}
