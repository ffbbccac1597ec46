package dev.spanmint.springboot;

import static io.opentelemetry.sdk.testing.assertj.OpenTelemetryAssertions.assertThat;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.spanmint.Spanmint;
import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.ManualSpans;
import dev.spanmint.annotations.Tool;
import dev.spanmint.fixtures.Warnings;
import dev.spanmint.springboot.shop.Shop;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.autoproxy.DefaultAdvisorAutoProxyCreator;
import org.springframework.aop.support.NameMatchMethodPointcutAdvisor;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.core.OverridingClassLoader;
import org.springframework.samples.clinic.Vet;

@SuppressWarnings("spanmint:UntracedInstance")
class TracedBeansTest extends Contexts {
  private final ApplicationContextRunner strict =
      runner.withPropertyValues("spanmint.untraced-beans=fail");
  private final ApplicationContextRunner shop =
      strict.withUserConfiguration(Shop.class).withPropertyValues("greeting=Hello");

  @Test
  void scannedServiceIsTracedAndKeepsItsWiring() {
    shop.run(
        context -> {
          assertThat(context.getBean("desk", Shop.Clerk.class).serve())
              .isEqualTo("Hello GBP air open tx=true");

          assertThat(recording.span("execute_tool price"))
              .hasParent(recording.span("invoke_agent"));
          assertThat(recording.span("execute_tool ship")).hasParent(recording.span("invoke_agent"));
          assertThat(context).hasSingleBean(Shop.Clerk.class);
        });
  }

  @Test
  void beanUnderSpringsOwnPackageIsTraced() {
    strict
        .withUserConfiguration(Vet.class)
        .run(context -> assertThat(context.getBean(Vet.class).examine()).isEqualTo("healthy"));

    assertThat(recording.spans("execute_tool examine")).hasSize(1);
  }

  @Test
  void prototypeTakesExplicitArguments() {
    shop.run(
        context -> {
          assertThat(context.getBean(Shop.Basket.class, 3).count()).isEqualTo(3);

          assertThat(recording.spans("execute_tool count")).hasSize(1);
        });
  }

  @Test
  void scopedProxyReachesATracedTarget() {
    shop.run(
        context -> {
          context.getBean(Shop.Till.class).ring();

          assertThat(recording.spans("execute_tool ring")).hasSize(1);
        });
  }

  @Test
  void disablingLeavesBeansAsTheyAre() {
    shop.withPropertyValues("spanmint.enabled=false")
        .run(
            context -> {
              assertThat(context.getBean(Shop.Basket.class, 3))
                  .isExactlyInstanceOf(Shop.Basket.class);
              assertThat(context.getBean(Spanmint.class).isNoop()).isTrue();
            });
  }

  @Test
  void aiServiceIsWrappedAndItsModelHeard() {
    strict
        .withUserConfiguration(AiService.class)
        .run(
            context -> {
              assertThat(context.getBean(Greeter.class).greet("Ada")).isEqualTo("Hi");

              assertThat(recording.span("chat")).hasParent(recording.span("invoke_agent greet"));
            });
  }

  @Test
  void beanMadeByNewIsReportedWithTheFix() {
    List<String> log =
        Warnings.during(
            () ->
                runner
                    .withUserConfiguration(MadeByNew.class)
                    .run(c -> assertThat(c).hasNotFailed()));

    assertThat(String.join("\n", log))
        .containsOnlyOnce("Bean 'dice' (" + Dice.class.getName() + ")")
        .contains("In its @Bean method, return new TracedDice(spanmint, ...)");
  }

  @Test
  void reportCanBeSilenced() {
    List<String> log =
        Warnings.during(
            () ->
                runner
                    .withUserConfiguration(MadeByNew.class)
                    .withPropertyValues("spanmint.untraced-beans=ignore")
                    .run(context -> assertThat(context).hasSingleBean(Dice.class)));

    assertThat(log).isEmpty();
  }

  @Test
  void missingProcessorIsNamed() throws ClassNotFoundException {
    ClassLoader withoutWrappers = new FilteredClassLoader(TracedDice.class);
    ClassLoader loader =
        new OverridingClassLoader(withoutWrappers) {
          @Override
          protected boolean isEligibleForOverriding(String name) {
            return name.equals(Dice.class.getName());
          }

          @Override
          public Class<?> loadClass(String name) throws ClassNotFoundException {
            return isEligibleForOverriding(name)
                ? super.loadClass(name)
                : withoutWrappers.loadClass(name);
          }
        };

    assertRefused(
        loader.loadClass(Dice.class.getName()), "put spanmint-processor on the annotation");
  }

  @Test
  void inheritedAnnotationsAreReported() {
    assertRefused(LoadedDice.class, "It only inherits them from Dice: repeat one on LoadedDice");
    assertRefused(Polite.class, "Return TracedTracedBeansTest_Greeter.wrap(spanmint, ...)");
  }

  @Test
  void beansThatAreTracedByHandAreNotReported() {
    strict
        .withBean(Polite.class)
        .withBean(Manual.class)
        .withUserConfiguration(ByHand.class)
        .run(
            context -> {
              context.getBean(Greeter.class).greet("Ada");
              context.getBean(Dice.class).roll();

              assertThat(recording.spans("")).hasSize(2);
            });
  }

  @Test
  void wrappedProxyKeepsItsOtherInterfaces() {
    strict
        .withUserConfiguration(WrappedProxy.class)
        .run(
            context -> {
              assertThat(context.getBean(Greeter.class).greet("Ada")).isEqualTo("greet");
              assertThat(((Supplier<?>) context.getBean(Greeter.class)).get()).isEqualTo("get");

              assertThat(recording.spans("invoke_agent")).hasSize(1);
            });
  }

  @Test
  void wrapperTakesAdviceThatProxiesClasses() {
    strict
        .withBean(Polite.class)
        .withUserConfiguration(ByHand.class, Advised.class)
        .run(
            context -> {
              assertThat(context.getBean(Greeter.class).greet("Ada")).isEqualTo("Hello!!");

              assertThat(recording.spans("invoke_agent")).hasSize(1);
            });
  }

  private void assertRefused(Class<?> bean, String fix) {
    strict
        .withBean("suspect", bean)
        .run(context -> assertThat(context).getFailure().hasMessageContainingAll("'suspect'", fix));
  }

  static class LoadedDice extends Dice {}

  @ManualSpans
  static final class Manual {
    @Tool
    void work() {}
  }

  interface Greeter {
    @Agent
    String greet(String name);
  }

  static class Polite implements Greeter {
    @Override
    public String greet(String name) {
      return "Hello";
    }
  }

  static class MadeByNew {
    @Bean
    Dice dice() {
      return new Dice();
    }
  }

  static class ByHand {
    @Bean
    Dice dice(Spanmint spanmint) {
      return new TracedDice(spanmint);
    }

    @Bean
    @Primary
    Greeter greeter(Spanmint spanmint, Polite polite) {
      return TracedTracedBeansTest_Greeter.wrap(spanmint, polite);
    }
  }

  static class WrappedProxy {
    @Bean
    Greeter greeter(Spanmint spanmint) {
      Object proxy =
          Proxy.newProxyInstance(
              Greeter.class.getClassLoader(),
              new Class<?>[] {Greeter.class, Supplier.class},
              (self, method, arguments) ->
                  method.getDeclaringClass() == Object.class
                      ? method.invoke(this, arguments)
                      : method.getName());
      return TracedTracedBeansTest_Greeter.wrap(spanmint, (Greeter) proxy);
    }
  }

  /** Proxies classes, as Boot does for transactions and aspects. */
  static class Advised {
    @Bean
    static DefaultAdvisorAutoProxyCreator proxies() {
      DefaultAdvisorAutoProxyCreator proxies = new DefaultAdvisorAutoProxyCreator();
      proxies.setProxyTargetClass(true);
      return proxies;
    }

    @Bean
    static Advisor exclaiming() {
      NameMatchMethodPointcutAdvisor advisor =
          new NameMatchMethodPointcutAdvisor((MethodInterceptor) call -> call.proceed() + "!");
      advisor.setMappedName("greet");
      return advisor;
    }
  }

  static class AiService {
    @Bean
    Greeter greeter(List<ChatModelListener> listeners) {
      return AiServices.create(
          Greeter.class,
          new ChatModel() {
            @Override
            public ChatResponse doChat(ChatRequest request) {
              return ChatResponse.builder().aiMessage(AiMessage.from("Hi")).build();
            }

            @Override
            public List<ChatModelListener> listeners() {
              return listeners;
            }
          });
    }
  }
}
