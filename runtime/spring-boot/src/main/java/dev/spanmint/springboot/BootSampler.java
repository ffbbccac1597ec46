package dev.spanmint.springboot;

import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.util.function.UnaryOperator;
import org.springframework.beans.factory.config.BeanPostProcessor;

/** Changes the sampler that Boot configures, which it knows by its name. */
record BootSampler(UnaryOperator<Sampler> change) implements BeanPostProcessor {
  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    return name.equals("otelSampler") && bean instanceof Sampler sampler
        ? change.apply(sampler)
        : bean;
  }
}
