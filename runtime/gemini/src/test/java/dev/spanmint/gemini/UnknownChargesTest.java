package dev.spanmint.gemini;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.genai.Client;
import com.google.genai.errors.ClientException;
import com.google.genai.types.ClientOptions;
import com.google.genai.types.CreateCachedContentConfig;
import java.time.Duration;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.Test;

/** What is billed beside the calls that spans show. */
class UnknownChargesTest extends ClientFixture {
  private static final Duration TIMEOUT = Duration.ofMillis(1500);

  @Test
  void anAttemptThatTimedOutBeforeARefusalIsNotFree() {
    server.stall().reply(429, error(429));
    OkHttpClient http = new OkHttpClient.Builder().readTimeout(TIMEOUT).build();
    ClientOptions options = ClientOptions.builder().customHttpClient(http).build();

    try (Client hasty = connect(server.url(), GeminiTracing.options(spanmint, options))) {
      assertThatThrownBy(
              () ->
                  spanmint.agent("a").run(agent -> hasty.models.generateContent(MODEL, "Hi", null)))
          .isInstanceOf(ClientException.class);
    }

    assertOneUnknownCharge();
  }

  @Test
  void aCacheCountsWhenItIsCreated() {
    server.reply("{'name':'cachedContents/c'}").reply("{'totalTokens':3}");

    spanmint
        .agent("a")
        .run(
            agent -> {
              client.async.caches.create(MODEL, CreateCachedContentConfig.builder().build()).join();
              client.models.countTokens(MODEL, "Hi", null);
            });

    assertOneUnknownCharge();
  }

  private void assertOneUnknownCharge() {
    assertThat(telemetry.attributes("invoke_agent a"))
        .containsEntry("spanmint.total.partial", true)
        .containsEntry("spanmint.total.unpriced_calls", 1L);
  }
}
