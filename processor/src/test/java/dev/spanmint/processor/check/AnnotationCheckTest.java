package dev.spanmint.processor.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.processor.OptionsProcessor;
import dev.spanmint.processor.SpanmintProcessor;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import javax.annotation.processing.Processor;
import org.eclipse.jdt.internal.compiler.tool.EclipseCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The processor and the plugin together, in each way that a build can combine them. */
class AnnotationCheckTest {
  private static final String ACME =
      "@AttributeSet(\"acme\") interface Acme { String tenantId(); }";

  private static final String MISTAKES =
      """
      class Shop {
        @Chat(model = "m",
            provider = "antropic") // WARNING [SuspectAttribute]
        @ResultAttribute(from = "length",
            key = "gen_ai.usage.input_token") // ERROR [UnknownAttribute]
        String ask(
            @Attribute("gen_ai.request.seed") String seed, // ERROR [AttributeType]
            @Attribute("acme.tenant") String tenant, // ERROR [UnknownAttribute]
            @Attribute("shop.size") int size,
            @Attribute("toolName") String tool, // WARNING [RetiredAttribute]
            @SuppressWarnings("spanmint:UnknownAttribute") @Attribute("mcp.own") String own) {
          return "";
        }
      }
      class Store extends Shop {
        @Tool void find(@Attribute("shop.size") String size) {} // ERROR [AttributeType]
      }
      """;

  private static final String UNMARKED = MISTAKES.replaceAll("//.*", "");

  @TempDir Path folder;

  private enum Build {
    JAVAC,
    /** Gradle loads processors with a class loader of its own. */
    LOADED_APART,
    ECJ
  }

  @ParameterizedTest
  @EnumSource
  void reportsEachMistakeOnceAtItsValue(Build build) {
    var diagnostics = sources(build).file("Shop", MISTAKES).file("Acme", ACME).verify();

    if (build != Build.ECJ) {
      assertThat(diagnostics)
          .map(MarkedSources::underlined)
          .containsExactlyInAnyOrder(
              "\"antropic\"",
              "\"gen_ai.usage.input_token\"",
              "\"gen_ai.request.seed\"",
              "\"acme.tenant\"",
              "\"toolName\"",
              "\"shop.size\"");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECJ"})
  void pointsIntoARepeatedAnnotation(Build build) {
    sources(build)
        .file(
            "Shop",
            """
            interface Shop {
              String USAGE = "gen_ai.usage.";
              @ResultAttribute(key = "shop.size", from = "length")
              @ResultAttribute(from = "length",
                  key = USAGE + "input_token") // ERROR [UnknownAttribute]
              @Chat
              String ask();
            }
            """)
        .verify();
  }

  @Test
  void oneCompileShowsAnnotationsAndBodies() {
    sources(Build.JAVAC)
        .file("Shop", MISTAKES)
        .file("Acme", ACME)
        .file("Body", body("span.setAttribute(\"gen_ai.x\", 1); // ERROR [UnknownAttribute]"))
        .verify();
  }

  @Test
  void oneCompileShowsKeysAndDeclarations() {
    sources(Build.JAVAC)
        .file("Shop", MISTAKES)
        .file("Acme", ACME)
        .file("Shut", "final class Shut { @Tool void find() {} } // ERROR [NotWrappable]")
        .verify();
  }

  @Test
  void oneCompileShowsDeclarationsAndBodies() {
    sources(Build.JAVAC)
        .file("Shut", "final class Shut { @Tool void find() {} } // ERROR [NotWrappable]")
        .file("Shop", "class Shop { Shop(int n) {} @Tool static void a() {} } // ERROR [NotOverr")
        .file("Api", "interface Api { @Tool @Step void a(); int b(); } // ERROR [ConflictingSpans]")
        .file(
            "Body",
            body(
                """
                Shop shop = new TracedShop(Spanmint.noop(), 1);
                app.TracedApi.wrap(Spanmint.noop(), null).a();
                span.setAttribute("gen_ai.x", 1); // ERROR [UnknownAttribute]
                """))
        .verify();

    assertThat(folder.resolve("classes")).isEmptyDirectory();
  }

  @Test
  void declarationsFailTheBuildWithTheCheckOff() {
    sources(Build.JAVAC)
        .options("-Aspanmint.check=off")
        .file("Shut", "final class Shut { @Tool void find() {} } // ERROR [NotWrappable]")
        .verify();

    assertThat(folder.resolve("classes")).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"new TracedShut(null);", "new ShutSpans(null).find();"})
  void aClassThatWasNotGeneratedDrawsNoErrorOfItsOwn(String use) {
    sources(Build.JAVAC)
        .file("Shut", "final class Shut { @Tool void find() {} } // ERROR [NotWrappable]")
        .file("Body", body(use))
        .verify();
  }

  @Test
  void checksAnnotationsWhenOnlyProcessing() {
    sources(Build.JAVAC).options("-proc:only").file("Shop", MISTAKES).file("Acme", ACME).verify();
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "LOADED_APART"})
  void holdsBodiesToAnnotationsAndLeavesGeneratedCodeAlone(Build build) {
    sources(build)
        .file("Body", body("span.setAttribute(\"shop.size\", \"L\"); // ERROR [AttributeType]"))
        .file(
            "Shop",
            """
            class Shop {
              @SuppressWarnings("spanmint:UnknownAttribute")
              @Tool void find(@Attribute("shop.size") int size, @Attribute("mcp.own") String own,
                  @Attribute("toolName") String tool) {} // WARNING [RetiredAttribute]
            }
            """)
        .verify();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Aspanmint.check=off",
        "-Xplugin:Spanmint check=off",
        "-Aspanmint.allow=gen_ai.*,antropic,toolName,shop.size"
      })
  void eitherFormOfAnOptionReachesBothHalves(String option) {
    sources(Build.LOADED_APART)
        .options(option)
        .file("Shop", UNMARKED)
        .file("Body", body("span.setAttribute(\"gen_ai.x\", 1);"))
        .verify();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Aspanmint.check=off", "-Aspanmint.allow=gen_ai.x"})
  void anOptionWorksInAModuleWithoutAnnotations(String option) {
    String processors = OptionsProcessor.class.getName() + "," + SpanmintProcessor.class.getName();
    new MarkedSources(folder)
        .options(option, "-Xlint:all,-path", "-processor", processors)
        .file("Body", body("span.setAttribute(\"gen_ai.x\", 1);"))
        .verify();
  }

  @Test
  void refusesAnOptionThatMakesNoSense() {
    assertThat(sources(Build.JAVAC).options("-Aspanmint.check=of").file("Acme", ACME).compile())
        .singleElement()
        .asString()
        .contains("error: [CheckOption]", "\"of\"");
  }

  @ParameterizedTest
  @EnumSource
  void knowsASetThatWasCompiledEarlier(Build build) {
    sources(build).file("library", "Acme", ACME).verify();

    sources(build)
        .file(
            "Shop",
            """
            class Shop {
              @Tool void find(@Attribute("acme.tenant_id") String tenant) {}
              @Tool void pay(@Attribute("acme.tenantId") String tenant) {} // ERROR [UnknownAttribute]
            }
            """)
        .verify();
    new MarkedSources(folder)
        .options("-proc:none")
        .file("Body", body("span.setAttribute(\"acme.tenant_id\", 1); // ERROR [AttributeType]"))
        .verify();
  }

  @Test
  void setCannotChangeTheTypeOfAKnownKey() {
    sources(Build.JAVAC)
        .file("Os", "@AttributeSet(\"os\") interface Os { long name(); } // ERROR [AttributeType]")
        .verify();
  }

  @Test
  void warnsOfInstancesThatMissTheirWrapper() {
    sources(Build.JAVAC)
        .file(
            "Body",
            body(
                """
                new Shop<String>(); // WARNING [UntracedInstance] This Shop records no spans. Use new TracedShop(spanmint, ...).
                java.util.function.Supplier<Shop<?>> shops = Shop::new; // WARNING [UntracedInstance]
                new Shop<>() {}; // WARNING [UntracedInstance]
                new Shop.Till(); // WARNING [UntracedInstance] This Till records no spans. Use new TracedShop_Till(
                new TracedShop<>(Spanmint.noop());
                new Own();
                new Shop<?>[1].clone();
                @SuppressWarnings("spanmint:UntracedInstance") Object bare = new Shop<>();
                """))
        .file(
            "Shop",
            """
            class Shop<T> { @Tool void find() {} static class Till { @Tool void pay() {} } }
            @ManualSpans class Own { @Tool void find() {} }
            class TracedOwn extends Own {}
            """)
        .verify();
  }

  @Test
  void warnsOfAnAbstractMethodWhoseSpanNothingOpens() {
    sources(Build.JAVAC)
        .file(
            "Library",
            """
            class Library {
              abstract static class Base { @Tool abstract void find(int id); }
              @Agent abstract static class Entry { public abstract void ask(); }
              abstract static class Hooked { @Tool void find(int id) {} abstract void find(long id); }
              @ManualSpans abstract static class Manual { @Tool abstract void find(); }
              static class Loud extends Base { @Tool void find(int id) {} }
            }
            """)
        .verify();

    sources(Build.JAVAC)
        .file(
            "Body",
            body(
                """
                class Silent extends Library.Base { void find(int id) {} }
                new Silent(); // WARNING [UntracedInstance] This Silent records no span for the abstract method find
                new TracedLibrary_Entry(null) { public void ask() {} }; // WARNING [UntracedInstance]
                new TracedLibrary_Hooked(null) { void find(long id) {} };
                new Library.Manual() { void find() {} };
                new TracedLibrary_Loud(null);
                """))
        .verify();
  }

  private static String body(String statements) {
    return "class Body { void m(Span span) {\n" + statements + "\n}}";
  }

  private MarkedSources sources(Build build) {
    Processor processor = build == Build.LOADED_APART ? loadApart() : new SpanmintProcessor();
    MarkedSources sources =
        new MarkedSources(folder).with(task -> task.setProcessors(List.of(processor)));
    return build == Build.ECJ
        ? sources.compiler(new EclipseCompiler()).options("-17", "-warn:-unusedImport,warningToken")
        : sources;
  }

  private static Processor loadApart() {
    URL classes = SpanmintProcessor.class.getProtectionDomain().getCodeSource().getLocation();
    ClassLoader withoutProcessor =
        new ClassLoader(AnnotationCheckTest.class.getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("dev.spanmint.processor.")) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        };
    try {
      return (Processor)
          new URLClassLoader(new URL[] {classes}, withoutProcessor)
              .loadClass(SpanmintProcessor.class.getName())
              .getConstructor()
              .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The processor did not load", e);
    }
  }
}
