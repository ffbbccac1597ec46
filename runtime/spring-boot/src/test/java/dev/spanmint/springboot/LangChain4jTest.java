package dev.spanmint.springboot;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static io.opentelemetry.sdk.testing.assertj.OpenTelemetryAssertions.assertThat;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.spanmint.Spanmint;
import dev.spanmint.fixtures.Warnings;
import dev.spanmint.langchain4j.LangChain4jTracing;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;

/** Beans that are built by hand. */
class LangChain4jTest extends Contexts {
  interface Desk {
    String ask(String question);
  }

  /** Keeps its listeners as LangChain4j's own models do. */
  static final class Model implements ChatModel {
    private final List<ChatModelListener> listeners;

    Model(ChatModelListener... listeners) {
      this.listeners = List.of(listeners);
    }

    @Override
    public ChatResponse doChat(ChatRequest request) {
      return hi();
    }

    @Override
    public List<ChatModelListener> listeners() {
      return listeners;
    }
  }

  static final class Deaf implements ChatModel {
    @Override
    public ChatResponse doChat(ChatRequest request) {
      return hi();
    }
  }

  record Router(List<ChatModel> models) implements ChatModel {
    @Override
    public ChatResponse doChat(ChatRequest request) {
      return models.get(0).chat(request);
    }
  }

  @Test
  void modelKeepsItsClassAndAServiceOnItNeedBeNoBean() {
    runner
        .withBean(Model.class, () -> new Model())
        .run(context -> assertTraced(AiServices.create(Desk.class, context.getBean(Model.class))));
  }

  @Test
  void serviceIsTracedWithAModelThatIsNoBean() {
    runner
        .withBean(Desk.class, () -> AiServices.create(Desk.class, new Deaf()))
        .run(context -> assertTraced(context.getBean(Desk.class)));
  }

  @Test
  void tracingByHandAsWellGivesNoSecondSpan() {
    runner
        .withUserConfiguration(ByHand.class)
        .run(
            context -> {
              assertTraced(context.getBean(Desk.class));
              assertThat(recording.span("chat")).hasAttribute(GEN_AI_PROVIDER_NAME, "acme");
            });
  }

  @Test
  void routerIsNoCallOfItsOwn() {
    runner
        .withBean(Router.class, () -> new Router(List.of(new Model())))
        .run(
            context -> {
              context.getBean(Router.class).chat("Hello");
              assertThat(recording.spans("")).hasSize(1);
            });
  }

  @Test
  void anonymousModelIsHeard() {
    ChatModel anonymous =
        new ChatModel() {
          @Override
          public ChatResponse doChat(ChatRequest request) {
            return hi();
          }
        };
    runner
        .withBean(ChatModel.class, () -> anonymous)
        .run(
            context -> {
              assertThat(context.getBean(ChatModel.class).chat("Hello")).isEqualTo("Hi");
              assertThat(recording.spans("chat")).hasSize(1);
            });
  }

  @Test
  void modelThatCannotBeHeardIsNamed() {
    List<String> log =
        Warnings.during(
            () ->
                runner.withBean(Deaf.class, Deaf::new).run(context -> context.getBean(Deaf.class)));

    assertThat(log).singleElement().asString().contains(Deaf.class.getName(), "listeners()");
  }

  @Test
  void disabledChangesNoModel() {
    runner
        .withPropertyValues("spanmint.enabled=false")
        .withBean(Model.class, () -> new Model())
        .run(context -> assertThat(context.getBean(Model.class).listeners()).isEmpty());
  }

  private void assertTraced(Desk desk) {
    assertThat(desk.ask("Hello")).isEqualTo("Hi");
    assertThat(recording.span("chat")).hasParent(recording.span("invoke_agent Desk"));
    assertThat(recording.spans("")).hasSize(2);
  }

  private static ChatResponse hi() {
    return ChatResponse.builder().aiMessage(AiMessage.from("Hi")).build();
  }

  static class ByHand {
    @Bean
    ChatModel model(Spanmint spanmint) {
      return new Model(LangChain4jTracing.listener(spanmint, "acme"));
    }

    @Bean
    Desk desk(Spanmint spanmint, ChatModel model) {
      return LangChain4jTracing.traced(spanmint, AiServices.builder(Desk.class))
          .chatModel(model)
          .build();
    }
  }
}
