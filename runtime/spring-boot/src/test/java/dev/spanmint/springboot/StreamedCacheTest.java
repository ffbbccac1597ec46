package dev.spanmint.springboot;

import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.Spanmint;
import dev.spanmint.reactor.ReactorTracing;
import dev.spanmint.samples.kit.Reply;
import dev.spanmint.samples.kit.StandIn;
import dev.spanmint.sdk.SpanmintSpanProcessor;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.tracing.otel.bridge.OtelTracer;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.anthropic.AnthropicCacheOptions;
import org.springframework.ai.anthropic.AnthropicCacheStrategy;
import org.springframework.ai.anthropic.AnthropicChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.chat.model.ChatModel;

/** Spring AI 2 drops a stream's cache counts, so they are known only if caching is off. */
class StreamedCacheTest {
  @ParameterizedTest
  @CsvSource({"NONE, 1000, 0.0021", "SYSTEM_ONLY, , "})
  void streamIsPricedUnlessItMayHaveUsedTheCache(
      AnthropicCacheStrategy strategy, Long input, Double cost) throws IOException {
    Recording recording = new Recording();
    SdkTracerProvider tracing =
        SdkTracerProvider.builder()
            .addSpanProcessor(SpanmintSpanProcessor.create())
            .addSpanProcessor(recording)
            .build();
    Spanmint spanmint =
        Spanmint.create(OpenTelemetrySdk.builder().setTracerProvider(tracing).build());
    ObservationRegistry registry = ObservationRegistry.create();
    OtelTracer tracer = new OtelTracer(tracing.get("test"), new SpanmintTraceContext(), e -> {});
    registry.observationConfig().observationHandler(new SpringAiHandler(tracer));

    try (StandIn server = StandIn.start(request -> Reply.text("Hi").usage(1000, 10))) {
      ChatModel model =
          AnthropicChatModel.builder()
              .options(
                  AnthropicChatOptions.builder()
                      .baseUrl(server.baseUrl())
                      .apiKey("stand-in")
                      .model("claude-sonnet-5")
                      .cacheOptions(AnthropicCacheOptions.builder().strategy(strategy).build())
                      .build())
              .observationRegistry(registry)
              .build();
      ReactorTracing.flux(spanmint.agent("a"), agent -> model.stream("Hello")).blockLast();
    }

    Attributes totals = recording.span("invoke_agent").getAttributes();
    assertThat(totals.get(TOTAL_INPUT_TOKENS)).isEqualTo(input);
    assertThat(totals.get(TOTAL_COST_USD)).isEqualTo(cost);
  }
}
