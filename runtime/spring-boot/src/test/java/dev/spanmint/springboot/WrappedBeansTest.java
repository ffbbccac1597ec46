package dev.spanmint.springboot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.Spanmint;
import dev.spanmint.annotations.Redact;
import dev.spanmint.annotations.Tool;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;

/** Spring treats a delegate as it would without {@code wrap}. */
@SuppressWarnings("spanmint:UntracedInstance")
class WrappedBeansTest extends Contexts {
  private final List<String> calls = new ArrayList<>();
  private final OpenTelemetry openTelemetry =
      OpenTelemetrySdk.builder()
          .setTracerProvider(SdkTracerProvider.builder().addSpanProcessor(recording).build())
          .build();
  private final Spanmint spanmint = Spanmint.builder(openTelemetry).captureContent(true).build();
  private final ApplicationContextRunner strict =
      runner.withPropertyValues("spanmint.untraced-beans=fail");

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aBeanThatIsWrappedIsStartedInjectedAndClosedOnce(boolean withAdapter) {
    (withAdapter ? strict : new ApplicationContextRunner().withBean(Spanmint.class, () -> spanmint))
        .withBean(Bank.class, () -> new Bank(calls))
        .withUserConfiguration(AroundBean.class)
        .run(
            context -> {
              context.getBean(Payments.class).pay("1234", "ann");

              assertThat(context.getBeansOfType(CommandLineRunner.class)).hasSize(1);
              assertThat(recording.spans("execute_tool pay")).hasSize(1);
            });

    assertThat(calls).containsExactly("init", "close");
  }

  @Test
  void aDelegateThatIsNoBeanGetsItsCallbacksThroughTheWrapper() {
    strict
        .withBean(Log.class, () -> new Log(calls))
        .withUserConfiguration(AroundNew.class)
        .run(
            context ->
                assertThat(context.getBean(CommandLineRunner.class).getClass().getPackageName())
                    .isEqualTo(Bank.class.getPackageName()));

    assertThat(calls).containsExactly("init", "close");
  }

  @Test
  void aDelegateThatIsNoBeanIsAdvisedByItsOwnAnnotations() {
    strict
        .withBean(Log.class, () -> new Log(calls))
        .withUserConfiguration(AroundAnnotated.class)
        .run(
            context -> {
              Payments advised = context.getBean(Payments.class);
              advised.pay("1234", "ann");
              TracedWrappedBeansTest_Payments.wrap(spanmint, advised).pay("1234", "ann");

              assertThat(calls).containsExactly("pay");
            });
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void redactHoldsBehindSpringsProxies(boolean opaque) {
    ProxyFactory outer = new ProxyFactory(new ProxyFactory(new Bank(calls)).getProxy());
    outer.setOpaque(opaque);

    TracedWrappedBeansTest_Payments.wrap(spanmint, (Payments) outer.getProxy())
        .pay("SECRET", "ann");

    assertThat(recording.span("execute_tool pay").toString())
        .contains("ann")
        .doesNotContain("SECRET");
  }

  interface Payments {
    @Tool
    void pay(String pin, String to);
  }

  record Log(List<String> calls) {}

  record Bank(List<String> calls)
      implements Payments, InitializingBean, CommandLineRunner, AutoCloseable {
    @Override
    public void pay(@Redact String pin, String to) {}

    @Override
    public void afterPropertiesSet() {
      calls.add("init");
    }

    @Override
    public void run(String... arguments) {}

    @Override
    public void close() {
      calls.add("close");
    }
  }

  static class AroundBean {
    @Bean
    @Primary
    Payments payments(Spanmint spanmint, Bank bank) {
      return TracedWrappedBeansTest_Payments.wrap(spanmint, bank);
    }
  }

  record Once(List<String> calls) implements Payments {
    @Override
    @Cacheable("payments")
    public void pay(String pin, String to) {
      calls.add("pay");
    }
  }

  @EnableCaching(proxyTargetClass = true)
  static class AroundAnnotated {
    @Bean
    CacheManager caches() {
      return new ConcurrentMapCacheManager();
    }

    @Bean
    Payments payments(Spanmint spanmint, Log log) {
      return TracedWrappedBeansTest_Payments.wrap(spanmint, new Once(log.calls()));
    }
  }

  static class AroundNew {
    @Bean
    Payments payments(Spanmint spanmint, Log log) {
      return TracedWrappedBeansTest_Payments.wrap(spanmint, new Bank(log.calls()));
    }
  }
}
