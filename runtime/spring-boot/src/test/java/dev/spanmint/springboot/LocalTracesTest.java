package dev.spanmint.springboot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.Spanmint;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.SdkTracerProviderBuilder;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.data.LinkData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import io.opentelemetry.sdk.trace.samplers.SamplingDecision;
import io.opentelemetry.sdk.trace.samplers.SamplingResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;

@ExtendWith(OutputCaptureExtension.class)
class LocalTracesTest extends Contexts {
  private final InMemorySpanExporter backend = InMemorySpanExporter.create();
  private final ApplicationContextRunner unsampled =
      withoutOpenTelemetry
          .withUserConfiguration(SamplingNothing.class)
          .withBean(SpanProcessor.class, () -> SimpleSpanProcessor.create(backend));

  @TempDir Path folder;

  /** Builds the SDK from beans, as Boot 3 and Boot 4 do. */
  static class SamplingNothing {
    @Bean
    Sampler otelSampler() {
      return Sampler.parentBased(Sampler.alwaysOff());
    }

    @Bean
    OpenTelemetry openTelemetry(Sampler sampler, List<SpanProcessor> processors) {
      SdkTracerProviderBuilder tracing = SdkTracerProvider.builder().setSampler(sampler);
      processors.forEach(tracing::addSpanProcessor);
      return OpenTelemetrySdk.builder().setTracerProvider(tracing.build()).build();
    }
  }

  @Test
  void theFileGetsTracesThatTheBackendDoesNot() {
    Path file = folder.resolve("out/traces.jsonl");

    unsampled
        .withPropertyValues("spanmint.trace-file=" + file)
        .run(
            context -> {
              turn(context);

              assertThat(Files.readAllLines(file))
                  .satisfiesExactly(
                      line -> assertThat(line).contains("execute_tool roll"),
                      line -> assertThat(line).contains("invoke_agent dealer"));
              assertThat(backend.getFinishedSpanItems()).isEmpty();
            });
  }

  @Test
  void aDroppedSpanKeepsWhatItsSamplerSaid() {
    Attributes said = Attributes.builder().put("acme.rule", "quiet").build();
    Sampler dropping =
        new Sampler() {
          @Override
          public SamplingResult shouldSample(
              Context parent,
              String traceId,
              String name,
              SpanKind kind,
              Attributes attributes,
              List<LinkData> links) {
            return SamplingResult.create(SamplingDecision.DROP, said);
          }

          @Override
          public String getDescription() {
            return "dropping";
          }
        };

    withoutOpenTelemetry
        .withBean("otelSampler", Sampler.class, () -> dropping)
        .withPropertyValues("spanmint.trace-tree=on")
        .run(
            context -> {
              SamplingResult result =
                  context
                      .getBean(Sampler.class)
                      .shouldSample(
                          Context.root(),
                          "",
                          "span",
                          SpanKind.INTERNAL,
                          Attributes.empty(),
                          List.of());

              assertThat(result.getDecision()).isEqualTo(SamplingDecision.RECORD_ONLY);
              assertThat(result.getAttributes()).isEqualTo(said);
            });
  }

  @Test
  void aBadPathStopsTheStart() {
    unsampled
        .withPropertyValues("spanmint.trace-file=" + folder)
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasMessageContaining("Cannot write traces to " + folder + ": it is a folder"));
  }

  @Test
  void theTreeIsPrintedPlainOrVerbose(CapturedOutput output) {
    unsampled.withPropertyValues("spanmint.trace-tree=true").run(LocalTracesTest::turn);
    assertThat(output.getOut()).contains("execute_tool roll").doesNotContain("gen_ai.tool.name");

    unsampled.withPropertyValues("spanmint.trace-tree=verbose").run(LocalTracesTest::turn);
    assertThat(output.getOut()).containsPattern("gen_ai.tool.name +roll");
  }

  @Test
  void nothingIsWrittenOrPrintedUnlessAsked(CapturedOutput output) {
    Path file = folder.resolve("traces.jsonl");

    unsampled.run(LocalTracesTest::turn);
    unsampled.withPropertyValues("spanmint.trace-tree=").run(LocalTracesTest::turn);
    unsampled
        .withPropertyValues("spanmint.trace-tree=off", "spanmint.trace-file=")
        .run(LocalTracesTest::turn);
    unsampled
        .withPropertyValues("spanmint.enabled=false", "spanmint.trace-file=" + file)
        .run(LocalTracesTest::turn);

    assertThat(output.getOut()).doesNotContain("invoke_agent");
    assertThat(file).doesNotExist();
  }

  private static void turn(ApplicationContext context) {
    Spanmint spanmint = context.getBean(Spanmint.class);
    spanmint.agent("dealer").run(agent -> spanmint.tool("roll").run(tool -> {}));
  }
}
