package dev.spanmint.springboot.metrics;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;

/** Sends Spanmint's metrics to the application's {@link MeterRegistry}. */
@AutoConfiguration
@ConditionalOnClass(MeterRegistry.class)
public final class MetricsAutoConfiguration {
  MetricsAutoConfiguration() {}

  @Bean
  LateRegistry spanmintLateRegistry(ListableBeanFactory beans) {
    return new LateRegistry(beans);
  }

  @Bean
  @ConditionalOnMissingBean
  MicrometerMetrics spanmintMicrometerMetrics(LateRegistry registry) {
    return new MicrometerMetrics(registry);
  }

  /**
   * Finds the registry at the first measurement. To ask along with Spanmint would make a cycle
   * wherever one of the registry's filters or customizers needs a traced bean.
   */
  static final class LateRegistry implements Supplier<MeterRegistry>, SmartInitializingSingleton {
    private final ListableBeanFactory beans;
    private volatile @Nullable MeterRegistry found;

    LateRegistry(ListableBeanFactory beans) {
      this.beans = beans;
    }

    @Override
    public MeterRegistry get() {
      MeterRegistry registry = found;
      if (registry == null) {
        // An empty composite discards what it is given.
        registry =
            beans.getBeanProvider(MeterRegistry.class).getIfUnique(CompositeMeterRegistry::new);
        found = registry;
      }
      return registry;
    }

    /** The first measurement may come at shutdown, when Spring hands out no more beans. */
    @Override
    public void afterSingletonsInstantiated() {
      found = get();
    }
  }
}
