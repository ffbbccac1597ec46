package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OUTPUT_MESSAGES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.spi.ForeignSpans;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A name often comes from a model, and so may be null. What is missing must not stop the work. */
class MissingValuesTest {
  private final InMemorySpanExporter spans = InMemorySpanExporter.create();
  private final OpenTelemetrySdk sdk =
      OpenTelemetrySdk.builder()
          .setTracerProvider(
              SdkTracerProvider.builder()
                  .addSpanProcessor(SimpleSpanProcessor.create(spans))
                  .build())
          .build();
  private final Spanmint spanmint = Spanmint.builder(sdk).captureContent(true).build();

  @Test
  void theWorkRunsInASpan() {
    List<TypedSpanBuilder<?, ?>> builders =
        List.of(
            spanmint.tool(null).type(null),
            spanmint.agent(null),
            spanmint.flow(null),
            spanmint.step(null),
            spanmint.guardrail(null),
            spanmint.tool("t").set((AttributeKey<String>) null, "value"),
            spanmint.operation(null));

    for (TypedSpanBuilder<?, ?> builder : builders) {
      assertThat(builder.<String, RuntimeException>call(span -> "done")).isEqualTo("done");
    }

    assertThat(spans.getFinishedSpanItems())
        .hasSameSizeAs(builders)
        .extracting(SpanData::getName)
        .startsWith(
            "execute_tool",
            "invoke_agent",
            "invoke_workflow",
            "flow.node",
            "guardrail",
            "execute_tool t");
  }

  @Test
  void aReplyThatIsCutShortDoesNotClaimThatTheModelStopped() {
    try (Stream<String> reply =
        spanmint.chat("acme", "m").callStream(chat -> Stream.of("a", "b"))) {
      assertThat(reply.iterator().next()).isEqualTo("a");
    }

    assertThat(spans.getFinishedSpanItems().get(0).getAttributes().get(GEN_AI_OUTPUT_MESSAGES))
        .contains("\"finish_reason\":\"error\"");
  }

  @Test
  void anotherLibrarysSpanFailsOutsideSpanmintWithNoMessage() {
    Span span = sdk.getTracer("other").spanBuilder("chat").startSpan();

    ForeignSpans.fail(Context.root(), span, new IOException("private"));
    span.end();

    SpanData failed = spans.getFinishedSpanItems().get(0);
    assertThat(failed.getStatus().getStatusCode()).isEqualTo(StatusCode.ERROR);
    assertThat(failed.toString()).contains("java.io.IOException").doesNotContain("private");
  }
}
