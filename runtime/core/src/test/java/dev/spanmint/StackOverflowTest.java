package dev.spanmint;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.generated.Invocation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The first spans of a process may come with the stack full, so each case has a JVM of its own. */
@Tag("slow")
class StackOverflowTest {
  @ParameterizedTest
  @ValueSource(strings = {"endingFirst", "startingFirst"})
  void laterCallsAreTraced(String how) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process child =
        new ProcessBuilder(
                java,
                "-Xss512k",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Program.class.getName(),
                how)
            .redirectErrorStream(true)
            .start();

    assertThat(new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip())
        .isEqualTo(
            "overflowed, then [chat m 3.0E-6 null, execute_tool later null java.io.IOException] []");
  }

  @SuppressWarnings("InfiniteRecursion")
  static final class Program {
    static final Telemetry TELEMETRY = new Telemetry();
    static final Spanmint SPANMINT = TELEMETRY.spanmint(it -> it.captureContent(true));

    public static void main(String[] arguments) {
      try {
        if (arguments[0].equals("endingFirst")) {
          traced();
        } else {
          untraced();
        }
      } catch (StackOverflowError expected) {
        System.out.print("overflowed, then ");
      }
      TELEMETRY.forgetSpans();

      SPANMINT.chat("acme", "m").call(chat -> chat.inputTokens(1).outputTokens(1));
      SPANMINT.tool("later").start().fail(new IOException("later"));
      List<String> spans =
          TELEMETRY.spans().stream()
              .filter(span -> !span.getParentSpanContext().isValid())
              .map(
                  span ->
                      span.getName()
                          + " "
                          + span.getAttributes().get(COST_USD)
                          + " "
                          + span.getAttributes().get(ERROR_TYPE))
              .toList();
      System.out.println(spans + " " + TELEMETRY.logged);
    }

    /** As a generated wrapper does it. */
    static void traced() {
      Invocation call = Invocation.begin(SPANMINT.tool("deep"));
      try {
        traced();
        call.returned();
      } catch (Throwable failure) {
        call.threw(failure);
        throw failure;
      }
    }

    /** Makes a traced call at each depth, from the deepest up. */
    static void untraced() {
      try {
        untraced();
      } finally {
        SPANMINT.chat("acme", "m").conversation("c").start().inputTokens(1).outputTokens(1).end();
      }
    }
  }
}
