package dev.spanmint.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.spanmint.processor.Sources.main;
import static dev.spanmint.processor.Sources.source;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The processor beside others. */
class RoundsTest {
  @Test
  void waitsForWhatAnotherProcessorGenerates() {
    Processor other =
        new Generating(
            """
            package gen;
            public class Late {
              public static final String NAME = "constant";
              public record Item(int n) {}
              @dev.spanmint.annotations.Tool public void inherited() {}
            }
            """);
    Trace trace =
        Program.compile(
                Sources.javac(other),
                source("Heir", "class Heir extends gen.Late { @Agent void ask() {} }"),
                source("Taker", "class Taker { @Tool void take(List<gen.Late.Item> items) {} }"),
                source("Namer", "class Namer { @Tool(name = gen.Late.NAME) void name() {} }"),
                source(
                    "Holder",
                    "class Holder { record Box(gen.Late.Item item) {} @Tool void hold(Box box) {} }"),
                main(
                    """
                    new TracedHeir(spanmint).inherited();
                    new TracedTaker(spanmint).take(List.of());
                    new TracedNamer(spanmint).name();
                    new TracedHolder(spanmint).hold(new Holder.Box(new gen.Late.Item(1)));
                    """))
            .runCapturing();

    assertThat(trace.names())
        .containsExactly(
            "execute_tool inherited",
            "execute_tool take",
            "execute_tool constant",
            "execute_tool hold");
    assertThat(trace.attributes("execute_tool hold"))
        .containsEntry("gen_ai.tool.call.arguments", ContentTest.json("{'box':{'item':{'n':1}}}"));
  }

  @Test
  void signaturesMayNameWrappers() {
    Trace trace =
        Program.compile(
                source(
                    "Self",
                    """
                    import lib.TracedPeer;
                    public class Self {
                      static TracedSelf create(Spanmint spanmint) { return new TracedSelf(spanmint, null); }
                      Self(TracedPeer peer) {}
                      @Tool List<TracedSelf> self(SelfSpans spans) { return List.of(); }
                    }
                    """),
                source(
                    "lib.Peer",
                    "public class Peer { public Peer(app.TracedSelf self) {} @Tool void peer() {} }"),
                main("Self.create(spanmint).self(null);"))
            .run();

    assertThat(trace.names()).containsExactly("execute_tool self");
  }

  /** javac 17 hides the whole of such a type, where ecj and javac 25 tell its parts. */
  @Test
  void aSignatureMayNameItsOwnWrapperWithTypeArguments() {
    Ecj.Result result =
        Ecj.compile(source("Box", "class Box<T> { @Tool TracedBox<T> self() { return null; } }"));

    assertThat(result.errors()).isEmpty();
    assertThat(result.build().sources().values())
        .anyMatch(text -> text.contains("TracedBox<T> self()"));
  }

  @Test
  void aTypeThatNeverAppearsIsJavacsOwnError() {
    Compilation compilation =
        Sources.javac()
            .compile(
                source("Heir", "@Agent class Heir extends Missing {}"),
                source(
                    "Taker",
                    "class Taker { @Tool void take(@Attribute(\"shop.x\") Absent<String> x) {} }"));

    assertThat(compilation).failed();
    assertThat(compilation.diagnostics())
        .hasSize(2)
        .allSatisfy(
            each -> assertThat(each.getMessage(Locale.ROOT)).startsWith("cannot find symbol"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void seesWhatLombokAddsInEitherOrder(boolean lombokFirst) throws ReflectiveOperationException {
    Processor lombok =
        Class.forName("lombok.launch.AnnotationProcessorHider$AnnotationProcessor")
            .asSubclass(Processor.class)
            .getConstructor()
            .newInstance();
    Processor ours = new SpanmintProcessor();
    Compiler javac =
        Compiler.javac()
            .withClasspath(Sources.librariesAnd(Sources.locationOf(lombok.getClass())))
            .withProcessors(lombokFirst ? List.of(lombok, ours) : List.of(ours, lombok));
    Trace trace =
        Program.compile(
                javac,
                source("Reply", "@lombok.Value class Reply { int tokens; }"),
                source(
                    "Client",
                    """
                    @lombok.RequiredArgsConstructor class Client {
                      @lombok.NonNull private final Integer tokens;
                      @Chat @ResultAttribute(key = "gen_ai.usage.output_tokens", from = "tokens")
                      Reply chat() { return new Reply(tokens); }
                    }
                    """),
                main("new TracedClient(spanmint, 7).chat();"))
            .run();

    assertThat(trace.attributes("chat")).containsEntry("gen_ai.usage.output_tokens", 7L);
  }

  /** Writes {@code gen.Late} in the first round. */
  private static final class Generating extends AbstractProcessor {
    private final String text;
    private boolean isDone;

    Generating(String text) {
      this.text = text;
    }

    @Override
    public Set<String> getSupportedAnnotationTypes() {
      return Set.of("*");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!isDone) {
        isDone = true;
        try (Writer out = processingEnv.getFiler().createSourceFile("gen.Late").openWriter()) {
          out.write(text);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return false;
    }
  }
}
