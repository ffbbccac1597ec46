package dev.spanmint.springboot;

import dev.spanmint.Spanmint;
import dev.spanmint.SpanmintBuilder;
import dev.spanmint.sdk.SpanmintSpanProcessor;
import dev.spanmint.spi.Adapter;
import dev.spanmint.springboot.metrics.MicrometerMetrics;
import io.micrometer.tracing.otel.bridge.OtelCurrentTraceContext;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.sdk.trace.SpanProcessor;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/**
 * Makes a {@link Spanmint} from the application's {@link OpenTelemetry}, and traces the beans that
 * have Spanmint's annotations.
 */
@AutoConfiguration(
    beforeName = {
      "org.springframework.boot.actuate.autoconfigure.tracing.OpenTelemetryTracingAutoConfiguration",
      "org.springframework.boot.micrometer.tracing.opentelemetry.autoconfigure.OpenTelemetryTracingAutoConfiguration"
    })
@EnableConfigurationProperties(SpanmintProperties.class)
@Import(LocalTraces.class)
public final class SpanmintAutoConfiguration {

  private static final String ATTRIBUTE_LENGTH_LIMIT =
      "management.opentelemetry.tracing.limits.max-attribute-value-length";

  SpanmintAutoConfiguration() {}

  @Bean
  @ConditionalOnMissingBean
  Spanmint spanmint(
      SpanmintProperties properties,
      ObjectProvider<OpenTelemetry> openTelemetry,
      ObjectProvider<MicrometerMetrics> micrometer,
      ObjectProvider<SpanmintCustomizer> customizers,
      Environment environment) {
    if (!properties.enabled()) {
      return Spanmint.noop();
    }
    OpenTelemetry telemetry = openTelemetry.getIfAvailable(SpanmintAutoConfiguration::missing);
    MicrometerMetrics metrics = micrometer.getIfAvailable();
    SpanmintBuilder builder =
        Spanmint.builder(metrics == null ? telemetry : metrics.addTo(telemetry));
    properties.applyTo(
        builder, environment.getProperty(ATTRIBUTE_LENGTH_LIMIT, Integer.class, Integer.MAX_VALUE));
    customizers.orderedStream().forEach(customizer -> customizer.customize(builder));
    return builder.build();
  }

  private static OpenTelemetry missing() {
    Adapter.warn(
        "Spanmint records no spans, since there is no OpenTelemetry bean. Add"
            + " spring-boot-starter-opentelemetry (on Boot 3, spring-boot-starter-actuator and"
            + " micrometer-tracing-bridge-otel), declare the bean, or set"
            + " spanmint.enabled=false.");
    return OpenTelemetry.noop();
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnBooleanProperty(name = "spanmint.enabled", matchIfMissing = true)
  static class Tracing {
    @Bean
    static TracedBeans spanmintTracedBeans() {
      return new TracedBeans();
    }

    @Bean
    SpanProcessor spanmintSpanProcessor() {
      return SpanmintSpanProcessor.create();
    }

    /** Boot samples one trace in ten, and the cost counter must see the calls of all. */
    @Bean
    @ConditionalOnBooleanProperty(name = "spanmint.metrics", matchIfMissing = true)
    static BeanPostProcessor spanmintSampling() {
      return new BootSampler(SpanmintSpanProcessor::recordingUnsampled);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(OtelCurrentTraceContext.class)
  @ConditionalOnBooleanProperty(name = "spanmint.enabled", matchIfMissing = true)
  static class Micrometer {
    @Bean
    @ConditionalOnMissingBean
    OtelCurrentTraceContext spanmintCurrentTraceContext() {
      return new SpanmintTraceContext();
    }

    @Bean
    OtherObservations spanmintOtherObservations() {
      return new OtherObservations();
    }
  }
}
