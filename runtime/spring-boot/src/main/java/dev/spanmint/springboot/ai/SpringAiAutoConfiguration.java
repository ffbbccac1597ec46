package dev.spanmint.springboot.ai;

import dev.spanmint.Spanmint;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.handler.TracingObservationHandler;
import io.micrometer.tracing.otel.bridge.OtelCurrentTraceContext;
import org.springframework.ai.chat.observation.ChatModelObservationContext;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.util.function.SingletonSupplier;

/** Traces the clients inside Spring AI's models, and turns its observations into typed spans. */
@AutoConfiguration
@ConditionalOnClass(ChatModelObservationContext.class)
@ConditionalOnBooleanProperty(name = "spanmint.enabled", matchIfMissing = true)
public final class SpringAiAutoConfiguration {
  SpringAiAutoConfiguration() {}

  @Bean
  static ModelClients spanmintModelClients(
      ObjectProvider<Spanmint> spanmint, ListableBeanFactory beans) {
    return new ModelClients(
        SingletonSupplier.of(spanmint::getObject),
        SingletonSupplier.of(() -> OwnRegistry.of(beans)));
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(OtelCurrentTraceContext.class)
  static class Observations {
    /** Just ahead of Boot's default handler, and so behind an application's own. */
    private static final int ORDER = Integer.MAX_VALUE - 1001;

    @Bean
    @Order(ORDER)
    TracingObservationHandler<?> spanmintSpringAiHandler(
        ObjectProvider<Tracer> tracer, ObjectProvider<Spanmint> spanmint, ModelClients clients) {
      return new SpringAiHandler(
          tracer.getIfAvailable(() -> Tracer.NOOP),
          SingletonSupplier.of(spanmint::getObject),
          clients);
    }

    @Bean
    ModelRequestErrors spanmintModelRequestErrors() {
      return new ModelRequestErrors();
    }
  }
}
