package dev.spanmint.springai;

import static dev.spanmint.springai.Turns.answer;
import static dev.spanmint.springai.Turns.events;
import static dev.spanmint.springai.Turns.whole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.fixtures.FakeProvider;
import dev.spanmint.springboot.SpanmintCustomizer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.WebApplicationType;

/** Applications that each have settings of their own. */
@Timeout(180)
class SettingsTest {
  private final FakeProvider provider = new FakeProvider();

  @AfterEach
  void stop() {
    provider.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void azureIsKnownByItsSettingsAtAnyHost(boolean streamed) {
    if (streamed) {
      provider.stream(events("'content':'Hi'", "stop", 2000));
    } else {
      provider.reply(whole("'content':'Hi'", "stop", 2000));
    }
    try (Application app =
        new Application(
            provider.url(),
            WebApplicationType.NONE,
            beans -> {},
            "spring.ai.openai.microsoft-foundry=true")) {
      String model = Version.MAJOR == '1' ? "azureOpenAiChatModel" : "openAiChatModel";

      answer(app.client(app.model(model)).prompt("Hello"), streamed);

      assertThat(new Trace(app.takeSpans()).attributes("chat .*"))
          .containsEntry("gen_ai.provider.name", "azure.ai.openai")
          .containsEntry("gen_ai.usage.cache_read.input_tokens", 1660L)
          .containsKey("spanmint.cost_usd");
    }
  }

  @Test
  void settingThatDependsOnAModelClosesNoCycleOfBeans() {
    provider.reply(whole("'content':'Hi'", "stop", 2000));
    try (Application app =
        new Application(
            provider.url(),
            WebApplicationType.NONE,
            beans ->
                beans.registerBean(
                    "masking",
                    SpanmintCustomizer.class,
                    () -> {
                      beans.getBean("openAiChatModel");
                      return builder -> builder.provider("127.0.0.1", "openai");
                    }))) {
      app.model("openAiChatModel").call("Hello");

      assertThat(new Trace(app.takeSpans()).attributes("chat .*")).containsKey("spanmint.cost_usd");
    }
  }
}
