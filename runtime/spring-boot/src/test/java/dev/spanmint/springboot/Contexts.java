package dev.spanmint.springboot;

import dev.spanmint.fixtures.Recording;
import dev.spanmint.springboot.langchain4j.LangChain4jAutoConfiguration;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** Small application contexts with the auto-configuration. */
abstract class Contexts {
  final Recording recording = new Recording();

  final ApplicationContextRunner withoutOpenTelemetry =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(
                  SpanmintAutoConfiguration.class, LangChain4jAutoConfiguration.class));

  final ApplicationContextRunner runner =
      withoutOpenTelemetry.withBean(
          OpenTelemetry.class,
          () ->
              OpenTelemetrySdk.builder()
                  .setTracerProvider(
                      SdkTracerProvider.builder().addSpanProcessor(recording).build())
                  .build());
}
