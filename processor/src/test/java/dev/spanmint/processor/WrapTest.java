package dev.spanmint.processor;

import static dev.spanmint.processor.ContentTest.json;
import static dev.spanmint.processor.Sources.main;
import static dev.spanmint.processor.Sources.source;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compiler;
import dev.spanmint.Spanmint;
import dev.spanmint.generated.Traced;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code TracedFoo.wrap} takes from an implementation that the processor never saw. */
class WrapTest {
  private static final String ARGUMENTS = "gen_ai.tool.call.arguments";

  private static final JavaFileObject BANK =
      source(
          "Bank",
          """
          public interface Bank<T> {
            @Tool String pay(String to, T pin);
            @Tool String pay(int cents, String[] notes);
            @Tool @ResultAttribute(key = "shop.code") @ResultAttribute(key = "shop.length", from = "length")
            String open(@UserId String user, @Attribute("shop.seats") int seats, @ToolCallId String redaction);
          }
          """);

  @TempDir Path directory;

  /** Compiles implementations with no processor, against the bank's classes. */
  private Map<String, byte[]> withoutProcessor(JavaFileObject... sources) throws Exception {
    Build bank = Build.of(Sources.javac().withOptions("-parameters").compile(BANK));
    Compiler plain =
        Compiler.javac()
            .withOptions("-proc:none")
            .withClasspath(Sources.librariesAnd(bank.writeClasses(directory).toFile()));
    Map<String, byte[]> files = new HashMap<>(bank.files());
    files.putAll(Build.of(plain.compile(sources)).files());
    return files;
  }

  private static Trace runCapturing(Map<String, byte[]> files) {
    return new Program(List.of(new Build(files).classLoader())).runCapturing();
  }

  @Test
  void anyDeclarationOfTheImplementationRedacts() throws Exception {
    Trace trace =
        runCapturing(
            withoutProcessor(
                main(
                    """
                    interface Discreet<N> { String pay(int cents, @Redact N notes); }
                    abstract class Base { public abstract String pay(String to, @Redact String pin); }
                    class Own extends Base implements Bank<String>, Discreet<String[]> {
                      public String pay(String to, String pin) { return "paid"; }
                      public String pay(int cents, String[] notes) { throw new IllegalStateException(notes[0]); }
                      public String pay(@Redact long cents, @Redact String[] notes) { return ""; }
                      public String open(String user, int seats, String id) { return "SECRET"; }
                    }
                    Bank<String> bank = TracedBank.wrap(spanmint, new Own() {
                      @Override @Redact
                      public String open(@Redact String user, @Redact int seats, @Redact String id) { return "SECRET"; }
                    });
                    bank.pay("ann", "SECRET");
                    assertThatThrownBy(() -> bank.pay(5, new String[] {"SECRET"})).hasMessage("SECRET");
                    bank.open("SECRET", 3, "SECRET");
                    TracedBank.wrap(spanmint, new Own()).open("u-1", 3, "c-1");
                    """)));

    List<Map<String, Object>> spans = trace.spans().stream().map(Trace::attributes).toList();
    assertThat(spans.get(0))
        .containsEntry(ARGUMENTS, json("{'to':'ann'}"))
        .containsKey("gen_ai.tool.call.result");
    assertThat(spans.get(1)).containsEntry(ARGUMENTS, json("{'cents':5}"));
    assertThat(spans.get(2)).containsEntry("shop.length", 6L).doesNotContainKey("shop.seats");
    assertThat(trace.spans().subList(0, 3)).asString().doesNotContain("SECRET");
    assertThat(spans.get(3))
        .containsEntry("user.id", "u-1")
        .containsEntry("shop.seats", 3L)
        .containsEntry("shop.code", "SECRET");
  }

  @Test
  void anImplementationThatTheProcessorSeesMayAddRedact() {
    Trace trace =
        Program.compile(
                source(
                    "Api",
                    """
                    interface Api {
                      @Tool String go(String key);
                      class Own implements Api { @Override @Redact public String go(@Redact String key) { return key; } }
                    }
                    """),
                main("TracedApi.wrap(spanmint, new Api.Own()).go(\"SECRET\");"))
            .runCapturing();

    assertThat(trace.spans()).hasSize(1).asString().doesNotContain("SECRET");
  }

  @Test
  void aMethodReferenceRedactsAsItsReceiverDoes() {
    Trace trace =
        Program.compile(
                source(
                    "Api",
                    """
                    interface Api {
                      @Tool String go(String key, String to);
                      class Own implements Api { @Override public String go(@Redact String key, String to) { return ""; } }
                    }
                    """),
                main("TracedApi.wrap(spanmint, new Api.Own()::go).go(\"SECRET\", \"ann\");"))
            .runCapturing();

    assertThat(Trace.attributes(trace.spans().get(0)))
        .containsEntry(ARGUMENTS, json("{'to':'ann'}"));
  }

  @Test
  void aLambdaMayCallAnyMethodOfWhatItHasCaptured() {
    Trace trace =
        Program.compile(
                source(
                    "Api",
                    """
                    interface Api {
                      @Tool String go(String key, String to);
                      class Till { @Tool @Redact String charge(String to, @Redact String key) { return key; } }
                    }
                    """),
                main(
                    """
                    Api.Till till = new TracedApi_Till(Spanmint.noop());
                    TracedApi.wrap(spanmint, till::charge).go("ann", "SECRET");
                    TracedApi.wrap(spanmint, (key, to) -> till.charge(to, key)).go("SECRET", "ann");
                    TracedApi.wrap(spanmint, (key, to) -> "paid").go("k", "ann");
                    """))
            .runCapturing();

    assertThat(trace.spans()).hasSize(3).asString().doesNotContain("SECRET");
    assertThat(Trace.attributes(trace.spans().get(2)))
        .containsEntry(ARGUMENTS, json("{'key':'k','to':'ann'}"));
  }

  private static final JavaFileObject OWN =
      source(
          "Own",
          """
          public class Own implements Bank<String>, Runnable {
            public static class Optional {}
            public void use(Optional dependency) {}
            public void run() {}
            public String pay(String to, String pin) { return "SECRET"; }
            public String pay(int cents, String[] notes) { return ""; }
            public String open(String user, int seats, String id) { return ""; }
          }
          """);

  @Test
  void anImplementationThatCannotBeReadIsRedactedWhole() throws Exception {
    Map<String, byte[]> files =
        withoutProcessor(
            OWN, main("TracedBank.wrap(spanmint, new Own()).pay(\"SECRET\", \"SECRET\");"));
    files.remove("app/Own$Optional.class");

    assertThat(runCapturing(files).spans()).hasSize(1).asString().doesNotContain("SECRET");
  }

  @Test
  void aWrappedImplementationsClassLoaderIsCollected() throws Exception {
    Map<String, byte[]> files = withoutProcessor(OWN);
    Map<String, byte[]> shared = new HashMap<>(files);
    shared.keySet().removeIf(path -> path.startsWith("app/Own"));
    Class<?> wrapper = new Build(shared).classLoader().loadClass("app.TracedBank");

    WeakReference<ClassLoader> loader = wrapInOwnLoader(wrapper, new Build(files));
    for (int i = 0; i < 20 && loader.get() != null; i++) {
      System.gc();
    }

    assertThat(loader.get()).isNull();
    assertThat(wrapper.getClassLoader()).isNotNull();
  }

  private static WeakReference<ClassLoader> wrapInOwnLoader(Class<?> wrapper, Build build)
      throws ReflectiveOperationException {
    ClassLoader loader = build.classLoader(wrapper.getClassLoader());
    Object wrapped =
        wrapper
            .getMethod("wrap", Spanmint.class, loader.loadClass("app.Bank"))
            .invoke(
                null,
                Spanmint.builder(OpenTelemetryExtension.create().getOpenTelemetry()).build(),
                loader.loadClass("app.Own").getConstructor().newInstance());
    assertThat(wrapped).isInstanceOf(Runnable.class).isInstanceOf(Traced.class);
    return new WeakReference<>(loader);
  }

  private static final JavaFileObject SHOP =
      source(
          "Shop",
          """
          final class Shop {
            private Shop() {}
            interface Finder { @Tool String find(String... words); }
            interface Seller extends Finder { @Tool void sell(); }
            interface Scales { double weigh(long a, double b, float c, char d, boolean e); default int tare() { return 0; } default Object self() { return this; } }
            sealed interface Licensed extends Runnable permits Stall {}

            static final class Stall implements Seller, Scales, Licensed, Closeable, Serializable {
              private static final long serialVersionUID = 1L;
              static final IOException FAILURE = new IOException();
              @Override public String find(String... words) { return words.length > 0 ? words[0] : Stall.<String, RuntimeException>fail(); }
              @Override public void sell() {}
              @Override public double weigh(long a, double b, float c, char d, boolean e) { return e ? a + b + c + d : 0; }
              @Override public int tare() { return 7; }
              @Override public void run() { Stall.<String, RuntimeException>fail(); }
              @Override public void close() throws IOException { throw FAILURE; }
              @SuppressWarnings("unchecked") static <T, X extends Throwable> T fail() throws X { throw (X) FAILURE; }
            }

            static Object copy(Object value) throws Exception {
              ByteArrayOutputStream bytes = new ByteArrayOutputStream();
              new ObjectOutputStream(bytes).writeObject(value);
              return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            }
          }
          """);

  /** Holds for a {@code delegate} that is a stall, or a proxy of one. */
  private static final String KEEPS_THE_TYPE =
      """
      Shop.Finder finder = TracedShop_Finder.wrap(spanmint, delegate);
      assertThat(finder.find("a", "b")).isEqualTo("a");
      assertThat(((Shop.Scales) finder).weigh(1L << 40, 0.5, 2f, 'a', true)).isEqualTo((1L << 40) + 99.5);
      assertThat(((Shop.Scales) finder).tare()).isEqualTo(7);
      assertThatThrownBy(((AutoCloseable) finder)::close).isSameAs(Shop.Stall.FAILURE);

      assertThat(finder).isInstanceOf(dev.spanmint.generated.Traced.class).hasSameHashCodeAs(delegate).hasToString(delegate.toString());
      assertThat(finder.equals(finder) && finder.equals(delegate) && !finder.equals(null)).isTrue();
      assertThat(finder).isEqualTo(TracedShop_Finder.wrap(spanmint, delegate));
      assertThat(((Shop.Scales) Shop.copy(finder)).tare()).isEqualTo(7);

      assertThat(TracedShop_Finder.wrap(spanmint, finder)).isSameAs(finder);
      Shop.Seller seller = TracedShop_Seller.wrap(spanmint, (Shop.Seller) finder);
      assertThat(TracedShop_Finder.wrap(spanmint, seller)).isSameAs(seller).isInstanceOf(Closeable.class);
      seller.find("c");
      seller.sell();
      """;

  @Test
  void aClassKeepsItsOtherInterfacesAndItsUndeclaredExceptions() {
    Trace trace =
        Program.compile(
                SHOP,
                main(
                    "Shop.Finder delegate = new Shop.Stall();"
                        + KEEPS_THE_TYPE
                        + """
                        assertThatThrownBy(((Runnable) finder)::run).isSameAs(Shop.Stall.FAILURE);
                        assertThatThrownBy(finder::find).isSameAs(Shop.Stall.FAILURE);
                        """))
            .run();

    assertThat(trace.names())
        .containsExactly(
            "execute_tool find", "execute_tool find", "execute_tool sell", "execute_tool find");
  }

  @Test
  void aProxyStaysAProxyWithItsOtherInterfaces() {
    Trace trace =
        Program.compile(
                SHOP,
                main(
                    """
                    Shop.Stall stall = new Shop.Stall();
                    Shop.Finder delegate = (Shop.Finder) java.lang.reflect.Proxy.newProxyInstance(Shop.class.getClassLoader(),
                        new Class<?>[] {Closeable.class, Shop.Seller.class, Shop.Scales.class},
                        (java.lang.reflect.InvocationHandler & Serializable) (proxy, method, arguments) -> {
                          try {
                            Object result = method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(stall, arguments);
                            return result == stall ? proxy : result;
                          } catch (java.lang.reflect.InvocationTargetException e) {
                            throw e.getCause();
                          }
                        });
                    """
                        + KEEPS_THE_TYPE
                        + """
                        assertThat(java.lang.reflect.Proxy.isProxyClass(finder.getClass())).isTrue();
                        assertThat(((Shop.Scales) seller).self()).isSameAs(seller);
                        """))
            .run();

    assertThat(trace.names())
        .containsExactly("execute_tool find", "execute_tool find", "execute_tool sell");
  }

  @Test
  void aNonPublicInterfaceOfAnotherPackageIsKept() throws Exception {
    Trace trace =
        runCapturing(
            withoutProcessor(
                OWN,
                source(
                    "other.Branch",
                    """
                    public class Branch extends app.Own implements Hidden {
                      public int floor() { return 3; }
                      public static int floorOf(Object bank) { return ((Hidden) bank).floor(); }
                    }
                    interface Hidden { int floor(); }
                    """),
                main(
                    """
                    Bank<String> bank = TracedBank.wrap(spanmint, new other.Branch() {});
                    assertThat(other.Branch.floorOf(bank)).isEqualTo(3);
                    bank.pay("ann", "1");
                    """)));

    assertThat(trace.names()).containsExactly("execute_tool pay");
  }

  @Test
  void whatAFrameworkReadsStaysOnTheObjectsOwnClass() {
    Program.compileWithUnclaimed(
            source(
                "Kit",
                """
                import java.lang.annotation.*;
                interface Kit extends java.util.function.Consumer<String> {
                  @Retention(RetentionPolicy.RUNTIME) @interface Offered { String value() default ""; }
                  @Retention(RetentionPolicy.RUNTIME) @interface Rich {
                    long a(); double b(); float c(); char d(); boolean e(); byte f(); short g(); int[] h();
                    Class<?> i(); Thread.State j(); Offered[] k();
                  }
                  @Tool @Offered int use(@Offered("p") Map<String, ? super int[]> parts, String... notes) throws java.io.IOException;
                  @Tool @Offered @Override void accept(String text);
                }
                """),
            main(
                """
                @Kit.Rich(a = Long.MIN_VALUE + 7, b = -0.1, c = 2.5f, d = '\\uffff', e = true, f = -1, g = -300, h = {-1, 70000},
                    i = int[].class, j = Thread.State.NEW, k = @Kit.Offered("k"))
                class Own implements Kit, Runnable {
                  @Override public int use(Map<String, ? super int[]> parts, @Kit.Offered("own") String... notes) { return notes.length; }
                  @Override public void accept(String text) {}
                  @Override @Kit.Offered("run") public void run() {}
                }
                Kit kit = TracedKit.wrap(spanmint, new Own());
                Class<?> wrapper = kit.getClass();
                var use = wrapper.getDeclaredMethod("use", Map.class, String[].class);
                var declared = Kit.class.getMethod("use", Map.class, String[].class);

                assertThat(kit).isInstanceOf(Runnable.class);
                assertThat(kit.use(Map.of(), "a", "b")).isEqualTo(2);
                assertThat(wrapper.getAnnotations()).containsExactly(Own.class.getAnnotations());
                assertThat(wrapper.getDeclaredMethod("run").getAnnotation(Kit.Offered.class).value()).isEqualTo("run");
                assertThat(wrapper.getDeclaredMethod("accept", Object.class).isBridge()).isTrue();
                assertThat(use.getAnnotations()).containsExactly(declared.getAnnotation(Kit.Offered.class));
                assertThat(use.getParameters()).extracting(p -> p.getAnnotation(Kit.Offered.class).value()).containsExactly("p", "own");
                assertThat(use.getGenericParameterTypes()).isEqualTo(declared.getGenericParameterTypes());
                assertThat(use.getExceptionTypes()).isEqualTo(declared.getExceptionTypes());
                assertThat(use.isVarArgs()).isTrue();
                """))
        .run();
  }

  @Test
  void wrappersOfAComparableInterfaceSortWithOrWithoutAFacade() {
    Program.compile(
            source("Job", "interface Job extends Comparable<Job> { @Tool int rank(); }"),
            source(
                "Task",
                "interface Task<T extends Task<T>> extends Comparable<T> { @Tool @Override int compareTo(T that); }"),
            main(
                """
                class Own implements Job {
                  final int rank;
                  Own(int rank) { this.rank = rank; }
                  @Override public int rank() { return rank; }
                  @Override public int compareTo(Job other) { return rank - ((Own) other).rank; }
                  @Override public boolean equals(Object other) { return other instanceof Own own && own.rank == rank; }
                  @Override public int hashCode() { return rank; }
                }
                class More extends Own implements Cloneable { More(int rank) { super(rank); } }
                var jobs = java.util.stream.Stream.of(new Own(2), new More(3), new Own(4), new More(1));
                assertThat(jobs.map(job -> TracedJob.wrap(spanmint, job)).sorted().map(Job::rank)).containsExactly(1, 2, 3, 4);
                assertThat(TracedJob.wrap(spanmint, new Own(1))).isEqualTo(TracedJob.wrap(spanmint, new More(1)));

                interface Chore extends Task<Chore> {}
                record Sweep(int rank) implements Chore {
                  @Override public int compareTo(Chore that) { return rank - ((Sweep) that).rank; }
                }
                Chore small = (Chore) TracedTask.wrap(spanmint, new Sweep(1));
                Chore large = (Chore) TracedTask.wrap(spanmint, new Sweep(5));
                assertThat(large.compareTo(small)).isEqualTo(4);
                """))
        .run();
  }

  @Test
  void wrappersSortAsTheirImplementationsDo() {
    Program.compile(
            source("Job", "interface Job { @Tool int rank(); }"),
            main(
                """
                record Own(int rank) implements Job, Comparable<Own> {
                  @Override public int compareTo(Own other) { return rank - other.rank; }
                }
                var jobs = java.util.stream.Stream.of(2, 3, 1).map(rank -> TracedJob.wrap(spanmint, new Own(rank)));
                assertThat(jobs.sorted().map(Job::rank)).containsExactly(1, 2, 3);
                """))
        .run();
  }
}
