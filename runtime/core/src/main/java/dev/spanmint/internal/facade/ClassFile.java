package dev.spanmint.internal.facade;

import static java.lang.reflect.Modifier.PUBLIC;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes a class or an interface that only passes calls on, by chapter 4 of the JVM's
 * specification. Java 17 has no API for this, and code without branches needs little.
 */
final class ClassFile {
  private static final int JAVA_17 = 61;

  private static final int SYNTHETIC = 0x1000;
  private static final int BRIDGE_AND_VARARGS = 0x00C0;

  // The tags of constants.
  private static final int UTF8 = 1;
  private static final int INTEGER = 3;
  private static final int FLOAT = 4;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int CLASS = 7;
  private static final int FIELD = 9;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;
  private static final int NAME_AND_TYPE = 12;

  // Instructions.
  private static final int ILOAD = 21;
  private static final int ALOAD_0 = 42;
  private static final int IRETURN = 172;
  private static final int GETFIELD = 180;
  private static final int INVOKEVIRTUAL = 182;
  private static final int INVOKESPECIAL = 183;
  private static final int INVOKEINTERFACE = 185;
  private static final int CHECKCAST = 192;

  /** The order in which the instructions for each type follow {@code iload} and {@code ireturn}. */
  private static final List<Class<?>> TYPES =
      List.of(int.class, long.class, float.class, double.class, Object.class, void.class);

  private final Bytes constants = new Bytes();
  private final Bytes header = new Bytes();
  private final List<Bytes> methods = new ArrayList<>();
  private final List<Bytes> attributes = new ArrayList<>();
  private final CopiedAttributes copied = new CopiedAttributes(this);
  private final int self;
  private final int superclass;
  private int constantCount;

  /** Starts a type with the given modifiers. */
  ClassFile(int access, String name, Class<?> superclass, List<Class<?>> interfaces) {
    this.self = type(name);
    this.superclass = type(superclass.getName());
    header.u2(access | SYNTHETIC, self, this.superclass, interfaces.size());
    interfaces.forEach(each -> header.u2(type(each.getName())));
  }

  /** Adds a constructor that calls the superclass's. */
  void addConstructor(MethodType call) {
    Bytes code = new Bytes().u1(ALOAD_0);
    int slots = loadArguments(code, call);
    code.u1(INVOKESPECIAL).u2(member(METHOD, superclass, "<init>", call.descriptorString()));
    addMethod(PUBLIC, "<init>", call, List.of(code(call, slots, code)));
  }

  void copyAnnotationsOf(Class<?> original) {
    attributes.addAll(copied.ofClass(original));
  }

  /**
   * Adds {@code return ((Owner) field).method(arguments)}.
   *
   * @param originals the methods that reflection is to take it for
   */
  void addForwarder(String field, Class<?> owner, Method method, List<Method> originals) {
    MethodType call = typeOf(method);
    int receiver = type(owner.getName());
    int tag = owner.isInterface() ? INTERFACE_METHOD : METHOD;
    int target = member(tag, receiver, method.getName(), call.descriptorString());
    Bytes code = new Bytes().u1(ALOAD_0, GETFIELD);
    code.u2(member(FIELD, self, field, Object.class.descriptorString())).u1(CHECKCAST).u2(receiver);
    int slots = loadArguments(code, call);
    if (owner.isInterface()) {
      code.u1(INVOKEINTERFACE).u2(target).u1(slots, 0);
    } else {
      code.u1(INVOKEVIRTUAL).u2(target);
    }
    List<Bytes> parts = new ArrayList<>(copied.ofMethod(originals));
    parts.add(code(call, slots, code));
    int access = PUBLIC | (method.getModifiers() & (SYNTHETIC | BRIDGE_AND_VARARGS));
    addMethod(access, method.getName(), call, parts);
  }

  /** Adds an abstract method like the given one, which declares {@code Throwable}. */
  void addThrowing(Method method) {
    List<Bytes> parts = List.of(exceptions(Throwable.class));
    addMethod(PUBLIC | Modifier.ABSTRACT, method.getName(), typeOf(method), parts);
  }

  byte[] bytes() {
    int fields = 0;
    Bytes file = new Bytes().u2(0xCAFE, 0xBABE, 0, JAVA_17, constantCount + 1).add(constants);
    return file.add(header).u2(fields).addCounted(methods).addCounted(attributes).toByteArray();
  }

  /** Returns what no two methods of one class may share. */
  static String keyOf(Method method) {
    return method.getName() + typeOf(method).descriptorString();
  }

  private static MethodType typeOf(Method method) {
    return MethodType.methodType(method.getReturnType(), method.getParameterTypes());
  }

  /** Returns the number of slots that the receiver and the arguments take. */
  private static int loadArguments(Bytes code, MethodType call) {
    int slot = 1;
    for (Class<?> parameter : call.parameterList()) {
      code.u1(ILOAD + offset(parameter), slot);
      slot += parameter == long.class || parameter == double.class ? 2 : 1;
    }
    return slot;
  }

  private static int offset(Class<?> type) {
    return Math.max(0, TYPES.indexOf(type.isPrimitive() ? type : Object.class));
  }

  private void addMethod(int access, String name, MethodType call, List<Bytes> parts) {
    methods.add(
        new Bytes().u2(access, text(name), text(call.descriptorString())).addCounted(parts));
  }

  private Bytes code(MethodType call, int slots, Bytes code) {
    code.u1(IRETURN + offset(call.returnType()));
    int stack = Math.max(slots, 2);
    int handlers = 0;
    return attribute(
        "Code", new Bytes().u2(stack, slots).addSized(code).u2(handlers).addCounted(List.of()));
  }

  Bytes exceptions(Class<?>... thrown) {
    int[] types = Stream.of(thrown).mapToInt(each -> type(each.getName())).toArray();
    return attribute("Exceptions", new Bytes().u2(types.length).u2(types));
  }

  Bytes attribute(String name, Bytes content) {
    return new Bytes().u2(text(name)).addSized(content);
  }

  /** Adds the constant of a boxed value. */
  int primitive(Object value) {
    if (value instanceof Long number) {
      return wide(LONG, number);
    } else if (value instanceof Double number) {
      return wide(DOUBLE, Double.doubleToRawLongBits(number));
    } else if (value instanceof Float number) {
      return narrow(FLOAT, Float.floatToRawIntBits(number));
    } else if (value instanceof Boolean flag) {
      return narrow(INTEGER, flag ? 1 : 0);
    }
    return narrow(INTEGER, value instanceof Character c ? c : ((Number) value).intValue());
  }

  private int narrow(int tag, int bits) {
    return constant(tag, bits >>> Short.SIZE, bits);
  }

  /** A constant of 64 bits takes two places in the pool. */
  private int wide(int tag, long bits) {
    constant(tag, (int) (bits >>> 48), (int) (bits >>> 32), (int) (bits >>> 16), (int) bits);
    return constantCount++;
  }

  private int member(int tag, int owner, String name, String descriptor) {
    return constant(tag, owner, constant(NAME_AND_TYPE, text(name), text(descriptor)));
  }

  private int type(String name) {
    return constant(CLASS, text(name.replace('.', '/')));
  }

  private int constant(int tag, int... parts) {
    constants.u1(tag).u2(parts);
    return ++constantCount;
  }

  int text(String text) {
    try {
      new DataOutputStream(constants.u1(UTF8)).writeUTF(text);
    } catch (IOException tooLong) {
      throw new UncheckedIOException(tooLong);
    }
    return ++constantCount;
  }

  static final class Bytes extends ByteArrayOutputStream {
    Bytes u1(int... values) {
      for (int value : values) {
        write(value);
      }
      return this;
    }

    Bytes u2(int... values) {
      for (int value : values) {
        u1(value >>> Byte.SIZE, value);
      }
      return this;
    }

    Bytes add(Bytes more) {
      writeBytes(more.toByteArray());
      return this;
    }

    Bytes addCounted(List<Bytes> items) {
      u2(items.size());
      items.forEach(this::add);
      return this;
    }

    Bytes addSized(Bytes more) {
      return u2(more.size() >>> Short.SIZE, more.size()).add(more);
    }
  }
}
