package dev.spanmint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.metrics.InstrumentSelector;
import io.opentelemetry.sdk.metrics.InstrumentType;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.SdkMeterProviderBuilder;
import io.opentelemetry.sdk.metrics.View;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SdkTracerProviderBuilder;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.data.StatusData;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.io.IOException;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever breaks around it, the program gets its result, and the log gets a line or two. */
class FaultsTest {
  @Test
  void aSamplerThatThrows() {
    survives(
        tracing -> tracing.setSampler(new ScriptedSampler(attributes -> broken())),
        settings -> {},
        1);
  }

  @Test
  void aSpanProcessorThatThrowsAtTheStart() {
    survives(tracing -> tracing.addSpanProcessor(new BrokenProcessor(true)), settings -> {}, 1);
  }

  @Test
  void aSpanProcessorThatThrowsAtTheEnd() {
    survives(tracing -> tracing.addSpanProcessor(new BrokenProcessor(false)), settings -> {}, 1);
  }

  @Test
  void anEncoderThatThrows() {
    survives(
        tracing -> {},
        settings -> settings.captureContent(true).encoder(Order.class, order -> broken()),
        1);
  }

  @Test
  void aMaskerThatThrows() {
    survives(
        tracing -> {},
        settings -> settings.captureContent(true).masker((key, text) -> broken()),
        1);
  }

  @Test
  void anEstimatorThatThrows() {
    survives(
        tracing -> {},
        settings -> settings.estimator((model, text) -> FaultsTest.<Long>broken()),
        1);
  }

  @Test
  void aCostCounterThatThrowsLeavesTheTotalsRight() {
    SdkMeterProviderBuilder meters =
        SdkMeterProvider.builder()
            .registerView(
                InstrumentSelector.builder().setType(InstrumentType.COUNTER).build(),
                View.builder().setAttributeFilter(key -> FaultsTest.<Boolean>broken()).build());
    try (Telemetry telemetry = new Telemetry(tracing -> {}, meters)) {
      Spanmint spanmint = telemetry.spanmint();
      ChatSpan late =
          spanmint
              .agent("a")
              .call(
                  agent -> {
                    ChatSpan outer = spanmint.chat("acme", "m").start();
                    spanmint
                        .chat("acme", "m")
                        .parent(outer.context())
                        .run(sameCall -> sameCall.inputTokens(10).outputTokens(5));
                    outer.inputTokens(10).outputTokens(5).end();
                    return spanmint.chat("acme", "m").start();
                  });
      late.end();

      assertThat(telemetry.attributes("invoke_agent a"))
          .containsEntry("spanmint.total.input_tokens", 10L)
          .containsEntry("spanmint.total.unpriced_calls", 1L)
          .containsEntry("spanmint.total.partial", true);
    }
  }

  @Test
  void anExporterThatHangsBehindTheBatchProcessor() {
    CompletableResultCode never = new CompletableResultCode();
    BatchSpanProcessor batch =
        BatchSpanProcessor.builder(new StuckExporter(never))
            .setMaxQueueSize(8)
            .setMaxExportBatchSize(2)
            .build();
    try (Telemetry telemetry = new Telemetry(tracing -> tracing.addSpanProcessor(batch))) {
      runTurns(telemetry.spanmint());

      assertThat(telemetry.logged).isEmpty();
      never.succeed();
    }
  }

  @Test
  void anExporterThatIsDown() {
    survives(
        tracing ->
            tracing.addSpanProcessor(
                BatchSpanProcessor.builder(new StuckExporter(CompletableResultCode.ofFailure()))
                    .setMaxExportBatchSize(2)
                    .build()),
        settings -> {},
        0);
  }

  @Test
  void anAccessorThatThrows() {
    try (Telemetry telemetry = new Telemetry()) {
      Spanmint spanmint = telemetry.spanmint(it -> it.captureContent(true));
      for (int i = 0; i < 100; i++) {
        String result =
            spanmint
                .tool("t")
                .input(FaultsTest::broken)
                .onResult((tool, value) -> broken())
                .call(tool -> "result");
        assertThat(result).isEqualTo("result");
      }

      assertThat(telemetry.spans())
          .hasSize(100)
          .extracting(SpanData::getStatus)
          .containsOnly(StatusData.unset());
      assertThat(telemetry.logged).hasSize(2);
    }
  }

  @Test
  void anSdkThatShutsDownInMidCall() {
    try (Telemetry telemetry = new Telemetry()) {
      Spanmint spanmint = telemetry.spanmint();
      spanmint
          .agent("a")
          .run(
              agent -> {
                telemetry.sdk.getSdkTracerProvider().shutdown();
                telemetry.sdk.getSdkMeterProvider().shutdown();
                runTurns(spanmint);
              });

      assertThat(telemetry.logged).isEmpty();
    }
  }

  private static void survives(
      Consumer<SdkTracerProviderBuilder> tracing,
      Consumer<SpanmintBuilder> settings,
      int logLines) {
    try (Telemetry telemetry = new Telemetry(tracing)) {
      runTurns(telemetry.spanmint(settings));

      assertThat(telemetry.logged).hasSize(logLines);
      assertThat(telemetry.samples("gen_ai.execute_tool.duration")).isEqualTo(200);
    }
  }

  private static void runTurns(Spanmint spanmint) {
    Context before = Context.current();
    Order order = new Order();
    IOException failure = new IOException("down");
    for (int i = 0; i < 100; i++) {
      Order result =
          spanmint
              .agent("a")
              .call(
                  agent -> {
                    assertThat(spanmint.chat("acme", "m").callStream(chat -> Stream.of("a", "b")))
                        .containsExactly("a", "b");
                    assertThatThrownBy(
                            () ->
                                spanmint
                                    .tool("t")
                                    .run(
                                        tool -> {
                                          throw failure;
                                        }))
                        .isSameAs(failure);
                    return spanmint
                        .tool("t")
                        .call(tool -> CompletableFuture.completedFuture(order))
                        .join();
                  });
      assertThat(result).isSameAs(order);
    }
    assertThat(Context.current()).isSameAs(before);
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // It stands in for code of any type.
  private static <T> T broken() {
    throw new IllegalStateException("broken");
  }

  private static final class Order {}

  private record BrokenProcessor(boolean isStartRequired) implements SpanProcessor {
    @Override
    public void onStart(Context parent, ReadWriteSpan span) {
      if (isStartRequired) {
        broken();
      }
    }

    @Override
    public void onEnd(ReadableSpan span) {
      broken();
    }

    @Override
    public boolean isEndRequired() {
      return true;
    }
  }

  private record StuckExporter(CompletableResultCode flush) implements SpanExporter {
    @Override
    public CompletableResultCode export(Collection<SpanData> spans) {
      return flush;
    }

    @Override
    public CompletableResultCode shutdown() {
      return CompletableResultCode.ofSuccess();
    }
  }
}
