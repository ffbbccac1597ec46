package dev.spanmint.report;

import static dev.spanmint.report.Otlp.chat;
import static dev.spanmint.report.Otlp.line;
import static dev.spanmint.report.Otlp.span;
import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.ChatSpan;
import dev.spanmint.Conventions;
import dev.spanmint.Spanmint;
import dev.spanmint.sdk.SpanmintSpanProcessor;
import io.opentelemetry.context.Scope;
import io.opentelemetry.exporter.logging.otlp.internal.traces.OtlpStdoutSpanExporter;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The report's figures against those that the library itself counted, through the real exporter.
 */
class SharesTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream written = new ByteArrayOutputStream();
  private final OpenTelemetrySdk sdk =
      OpenTelemetrySdk.builder()
          .setTracerProvider(
              SdkTracerProvider.builder()
                  .addSpanProcessor(SpanmintSpanProcessor.create())
                  .addSpanProcessor(
                      SimpleSpanProcessor.create(
                          OtlpStdoutSpanExporter.builder()
                              .setOutput(written)
                              .setWrapperJsonObject(false)
                              .build()))
                  .build())
          .build();
  private Spanmint spanmint = Spanmint.create(sdk);

  @ParameterizedTest
  @EnumSource(Conventions.class)
  void eachGroupAddsUpToTheTotal(Conventions edition) throws IOException {
    spanmint = Spanmint.builder(sdk).conventions(edition).build();
    try (Scope scope =
        spanmint.scope().user("ann").attribute(stringKey("tenant.id"), "acme").makeCurrent()) {
      spanmint
          .flow("trip")
          .run(
              flow ->
                  spanmint
                      .agent("planner")
                      .run(
                          agent -> {
                            ownChat(chat -> chat.inputTokens(1000).outputTokens(100));
                            spanmint
                                .tool("search")
                                .costUsd(0.005)
                                .run(tool -> foreignChat(true, () -> {}));
                            ownChat(chat -> chat.error("429"));
                          }));
    }
    spanmint
        .flow("local")
        .run(flow -> spanmint.chat("acme", "llm").run(chat -> chat.inputTokens(7).outputTokens(3)));
    Path file = file(written.toString(StandardCharsets.UTF_8));

    String first = "1 2 3,000 300 $0.011750 1";
    assertThat(Run.of(file).row("total")).isEqualTo("2 3 3,007 303 ≥$0.011750 1");
    assertThat(Run.of(file).out()).contains("unknown_model: 1");
    assertThat(Run.of(file).row("planner")).isEqualTo(first);
    assertThat(Run.of(file).row("local")).isEqualTo("1 1 7 3 ? 0");
    assertThat(Run.of(file, "--by", "user").row("ann")).isEqualTo(first);
    assertThat(Run.of(file, "--by", "tenant.id").row("acme")).isEqualTo(first);
    assertThat(Run.of(file, "--by", "model").row("gpt-5")).isEqualTo("1 2 3,000 300 $0.006750 1");
    assertThat(Run.of(file, "--by", "model").row("(none)")).isEqualTo("1 0 - - $0.005000 0");
    assertThat(Run.of(file, "--by", "tool").row("search")).isEqualTo("1 1 2,000 200 $0.009500 0");
  }

  @Test
  void nestedSpansCountAsTheLedgerCountsThem() throws IOException {
    for (int seed = 0; seed < 150 * Integer.getInteger("spanmint.scale", 1); seed++) {
      Random random = new Random(seed);
      written.reset();
      spanmint.agent("a").run(agent -> work(random, 3));
      String text = written.toString(StandardCharsets.UTF_8);

      // The totals are hidden, or they would make up for a call that was missed.
      Figures counted =
          Turn.of(new Trace(""), tree(text.replace("spanmint.total.", "hidden."))).figures();
      Figures whole = Turn.of(new Trace(""), tree(text)).figures();
      Figures stated = Objects.requireNonNullElse(tree(text).get(0).span.totals, new Figures());

      assertThat(List.of(counted.input, counted.output, counted.cost(), whole.unpriced))
          .as("seed %d:%n%s", seed, outline(tree(text)))
          .isEqualTo(List.of(stated.input, stated.output, stated.cost(), stated.unpriced));
    }
  }

  @Test
  void anAgentsTotalsMakeUpForWhatHasNoSpanButAreNeverAddedToIt() throws IOException {
    String agent =
        span(
            1,
            1,
            0,
            9,
            "invoke_agent",
            "spanmint.total.cost_usd",
            0.75,
            "spanmint.total.input_tokens",
            2000,
            "spanmint.total.output_tokens",
            200,
            "spanmint.total.unpriced_calls",
            1);

    assertThat(total(line(agent, chat(1, 2, 1, 0.25)))).isEqualTo("1 1 ≥2,000 ≥200 ≥$0.750000 0");
    assertThat(total(line(agent, chat(1, 2, 1, 0.25), chat(1, 3, 99, 0.5))))
        .isEqualTo("1 2 ≥2,000 ≥200 ≥$0.750000 0");
  }

  @Test
  void anotherLibrarysSumCountsOnlyWhereItsCallsDoNotShow() throws IOException {
    String agent =
        span(
            1,
            1,
            0,
            9,
            "invoke_agent",
            "gen_ai.usage.prompt_tokens",
            "1000",
            "gen_ai.usage.completion_tokens",
            "100");

    assertThat(total(line(agent))).isEqualTo("1 1 1,000 100 ? 0");
    assertThat(total(line(agent, chat(1, 2, 1, 0.25)))).isEqualTo("1 1 1,000 100 $0.250000 0");
  }

  @Test
  void oneReplyInTwoLibrariesSpansCountsOnce() throws IOException {
    String one = line(chat(1, 2, 1, 0.25, "gen_ai.response.id", "r"));
    String other = line(chat(1, 3, 1, 0.25, "gen_ai.response.id", "r"));

    assertThat(total(one + other.replace("library", "another"))).startsWith("1 1 1,000 ");
    assertThat(total(one + other)).startsWith("1 2 2,000 ");
  }

  private static String outline(List<Node> tree) {
    StringBuilder outline = new StringBuilder();
    for (Node node : tree) {
      Span span = node.span;
      outline.append(
          "%s%s in=%d cost=%s %s%n"
              .formatted(
                  " ".repeat(node.depth),
                  span.shape.name(),
                  span.input,
                  span.cost,
                  span.shape.unpricedReason()));
    }
    return outline.toString();
  }

  private void work(Random random, int depth) {
    for (int count = depth == 0 ? 0 : random.nextInt(3); count > 0; count--) {
      Runnable below = () -> work(random, depth - 1);
      boolean reports = random.nextInt(3) > 0;
      switch (random.nextInt(6)) {
        case 0 -> spanmint.tool("t").costUsd(0.001).run(tool -> below.run());
        case 1 -> spanmint.step("s").run(step -> below.run());
        case 2, 3 -> foreignChat(reports, below);
        default ->
            ownChat(
                chat -> {
                  below.run();
                  if (reports) {
                    chat.inputTokens(2000).outputTokens(200);
                  }
                });
      }
    }
  }

  private void ownChat(Consumer<ChatSpan> work) {
    spanmint.chat("openai", "gpt-5").run(work::accept);
  }

  private void foreignChat(boolean reports, Runnable inside) {
    var span =
        sdk.getTracer("library")
            .spanBuilder("chat")
            .setAttribute("gen_ai.operation.name", "chat")
            .setAttribute("gen_ai.system", "openai")
            .setAttribute("gen_ai.request.model", "gpt-5")
            .startSpan();
    try (Scope scope = span.makeCurrent()) {
      inside.run();
    }
    if (reports) {
      span.setAttribute("gen_ai.usage.input_tokens", 2000)
          .setAttribute("gen_ai.usage.output_tokens", 200);
    }
    span.end();
  }

  private List<Node> tree(String text) throws IOException {
    OtlpReader reader = new OtlpReader(new SpanDigester(null), null, new Notes());
    reader.read(new Input(file(text), true), new Progress(new PrintWriter(Writer.nullWriter()), 1));
    return Turn.treeOf(reader.traces().iterator().next());
  }

  private String total(String text) throws IOException {
    return Run.of(file(text)).row("total");
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("traces.jsonl"), text);
  }
}
