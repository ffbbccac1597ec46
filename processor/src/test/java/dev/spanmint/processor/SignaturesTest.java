package dev.spanmint.processor;

import static dev.spanmint.processor.Sources.main;
import static dev.spanmint.processor.Sources.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.Spanmint;
import org.junit.jupiter.api.Test;

/** Any legal signature is repeated, without a warning, and passes its values through. */
class SignaturesTest {
  @Test
  void generics() {
    Trace trace =
        Program.compile(
                source(
                    "Box",
                    """
                    class Box<K extends Comparable<K>, V extends K> {
                      class Inner<I> {}
                      <E extends CharSequence> Box(E label) {}
                      @Tool <T extends Number & Comparable<T>> T max(List<? extends T> all) {
                        return Collections.max(all);
                      }
                      @Tool <K> K shadow(K key, V value) { return key; }
                      @Tool Box<K, V>.Inner<String> inner(Map<? super K, V[][]> map, Inner<?> in) { return null; }
                      @SuppressWarnings("rawtypes") @Tool Stream raw(List list) { return list.stream(); }
                    }
                    """),
                main(
                    """
                    Box<String, String> box = new TracedBox<>(spanmint, "label");
                    assertThat(box.max(List.of(1, 3, 2))).isEqualTo(3);
                    assertThat(box.shadow(1.5, "v")).isEqualTo(1.5);
                    assertThat(box.inner(null, null)).isNull();
                    assertThat(box.raw(List.of(1)).count()).isEqualTo(1);
                    """))
            .run();

    assertThat(trace.names())
        .containsExactly(
            "execute_tool max", "execute_tool shadow", "execute_tool inner", "execute_tool raw");
  }

  @Test
  void overloadsAndVarargs() {
    Program program =
        Program.compile(
            source(
                "Calc",
                """
                class Calc {
                  @SafeVarargs <T> Calc(T... seeds) {}
                  @Tool(name = "ints") long add(int a, int b) { return a + b; }
                  @Tool(name = "boxes") long add(Integer a, Integer b) { return -1; }
                  @Tool(name = "many") long add(long... all) { return all.length; }
                  @Tool int count(Object... all) { return all == null ? -1 : all.length; }
                  @SuppressWarnings("unchecked") @Tool <T> int lists(List<T>... all) { return all.length; }
                  @Tool char primitives(byte b, short s, char c, float f, double d, boolean z) { return c; }
                }
                """),
            main(
                """
                TracedCalc calc = new TracedCalc(spanmint, 1, 2);
                assertThat(calc.add(1, 2)).isEqualTo(3);
                assertThat(calc.add(Integer.valueOf(1), Integer.valueOf(2))).isEqualTo(-1);
                assertThat(calc.add(1L, 2L, 3L, 4L)).isEqualTo(4);
                assertThat(calc.count("a", "b")).isEqualTo(2);
                assertThat(calc.count((Object[]) null)).isEqualTo(-1);
                assertThat(calc.primitives((byte) 1, (short) 1, 'c', 1f, 1d, true)).isEqualTo('c');
                """));
    program.runWith(Spanmint.noop());

    assertThat(program.runCapturing().names())
        .startsWith("execute_tool ints", "execute_tool boxes", "execute_tool many")
        .hasSize(6);
  }

  @Test
  void theSameThrowableReachesTheCaller() {
    Trace trace =
        Program.compile(
                source(
                    "Thrower",
                    """
                    class Thrower {
                      Thrower(IOException e) throws IOException { if (e != null) throw e; }
                      @Tool void checked(IOException e) throws IOException, InterruptedException { throw e; }
                      @Tool int error(Error e) { throw e; }
                      @Tool <X extends Exception> String generic(X e) throws X { throw e; }
                      @Tool <X extends Throwable> void inferred() throws X {}
                    }
                    """),
                main(
                    """
                    IOException checked = new IOException();
                    Error error = new AssertionError();
                    Thrower thrower = new TracedThrower(spanmint, null);
                    assertThatThrownBy(() -> new TracedThrower(spanmint, checked)).isSameAs(checked);
                    assertThatThrownBy(() -> thrower.checked(checked)).isSameAs(checked);
                    assertThatThrownBy(() -> thrower.error(error)).isSameAs(error).hasNoSuppressedExceptions();
                    assertThatThrownBy(() -> thrower.generic(checked)).isSameAs(checked).hasNoCause().hasNoSuppressedExceptions();
                    assertThat(io.opentelemetry.context.Context.current()).isSameAs(io.opentelemetry.context.Context.root());
                    """))
            .run();

    assertThat(trace.spans())
        .map(span -> Trace.attributes(span).get("error.type"))
        .containsExactly("java.io.IOException", "java.lang.AssertionError", "java.io.IOException");
  }

  @Test
  void aCallFromTheConstructorIsUntraced() {
    Trace trace =
        Program.compile(
                source(
                    "Eager",
                    """
                    class Eager {
                      final int first;
                      Eager() { first = load(); }
                      @Tool int load() { return 7; }
                    }
                    """),
                main(
                    """
                    Eager eager = new TracedEager(spanmint);
                    assertThat(eager.first).isEqualTo(7);
                    eager.load();
                    """))
            .run();

    assertThat(trace.names()).containsExactly("execute_tool load");
  }

  @Test
  void theUsersNamesComeFirst() {
    Trace trace =
        Program.compile(
                source("Span", "record Span(String it) {}"),
                source("Override", "final class Override {}"),
                source("Optional", "final class Optional {}"),
                source(
                    "Names",
                    """
                    class Names<Fields> {
                      static class Invocation {}
                      static class Spanmint {}
                      final int spans = 1;
                      Names(String spanmint, String spans) {}
                      @Agent @ResultAttribute(key = "shop.it", from = "it")
                      Span all(String span, String scope, String result, String call, String failure, String spans,
                          String spanmint, String value, String it, String TOOL_DEFINITIONS, String $x, String größe) {
                        return new Span(span + scope + result + call + failure + spans + spanmint + value + it + TOOL_DEFINITIONS + $x + größe);
                      }
                      @Flow java.util.concurrent.Flow.Publisher<Fields> flow(Invocation in, Spanmint own, Fields fields) { return null; }
                      @Tool void encode(Object value) {}
                      @Tool void allReturned(AgentSpan span, Object value) {}
                      @Tool public String toString() { return "names"; }
                      @Tool protected Object clone() { return this; }
                    }
                    """),
                source(
                    "Api",
                    """
                    interface Api {
                      @Tool String wrap(String delegate, String spans);
                    }
                    """),
                main(
                    """
                    Names<Long> names = new TracedNames<>(spanmint, "", "");
                    assertThat(names.all("a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l").it())
                        .isEqualTo("abcdefghijkl");
                    assertThat(names.toString()).isEqualTo("names");
                    assertThat(TracedApi.wrap(spanmint, String::concat).wrap("a", "b")).isEqualTo("ab");
                    """))
            .runCapturing();

    assertThat(trace.names())
        .containsExactly("invoke_agent all", "execute_tool toString", "execute_tool wrap");
    assertThat(trace.attributes("invoke_agent all")).containsEntry("shop.it", "abcdefghijkl");
  }

  @Test
  void nestedTypesOfOneNameGetAWrapperEach() {
    Trace trace =
        Program.compile(
                source(
                    "A", "class A { static class Worker { @Tool(name = \"a\") void work() {} } }"),
                source("B", "interface B { class Worker { @Tool(name = \"b\") void work() {} } }"),
                main("new TracedA_Worker(spanmint).work(); new TracedB_Worker(spanmint).work();"))
            .run();

    assertThat(trace.names()).containsExactly("execute_tool a", "execute_tool b");
  }

  @Test
  void anyTextInAnAnnotationStaysText() {
    Trace trace =
        Program.compile(
                source(
                    "Text",
                    """
                    class Text {
                      @Tool(name = "<error>", description = "\\"); */ $L $$ %s \\\\u000a \\\\é \\n\\r\\t\\0 😀 {@code")
                      void tool(@Attribute("9 ü/$S\\"") int odd, @Attribute("9.ü..S_") int twin) {}
                    }
                    """),
                main("new TracedText(spanmint).tool(1, 2);"))
            .run();

    assertThat(trace.attributes("execute_tool <error>"))
        .containsEntry("gen_ai.tool.description", "\"); */ $L $$ %s \\u000a \\é \n\r\t\0 😀 {@code")
        .containsEntry("9 ü/$S\"", 1L)
        .containsEntry("9.ü..S_", 2L);
  }

  @Test
  void deprecationAndSerializationDrawNoWarning() {
    Trace trace =
        Program.compile(
                source(
                    "Old",
                    """
                    @SuppressWarnings({"deprecation", "removal", "try"})
                    class Old implements Serializable {
                      private static final long serialVersionUID = 1;
                      @Deprecated(forRemoval = true) record Gone(int size) { @Deprecated public int size() { return size; } }
                      @Deprecated Old() {}
                      Old(int age) {}
                      @Deprecated @Tool void aged() {}
                      @Tool @ResultAttribute(key = "shop.size", from = "size") Gone gone(Gone gone) { return gone; }
                      @Tool int fresh() { return 1; }
                      interface Resource extends AutoCloseable, Serializable { @Tool void use(); }
                    }
                    """),
                main(
                    """
                    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                    Old old = new TracedOld(spanmint, 1);
                    new ObjectOutputStream(bytes).writeObject(old);
                    Old copy = (Old) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
                    assertThat(old.fresh() + copy.fresh()).isEqualTo(2);
                    """))
            .run();

    assertThat(trace.names()).containsExactly("execute_tool fresh");
  }
}
