package dev.spanmint.anthropic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.anthropic.errors.RateLimitException;
import com.anthropic.models.messages.batches.BatchCreateParams;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is billed beside the calls that spans show. */
class UnknownChargesTest extends ClientFixture {
  private static final Duration TIMEOUT = Duration.ofMillis(1500);

  @Test
  void anAttemptThatTimedOutBeforeARefusalIsNotFree() {
    server.reply(message()).stall().reply(429, OVERLOADED);
    // A first call loads the classes, which could take the whole timeout.
    client.messages().create(request().build());
    var hasty = client.withOptions(options -> options.timeout(TIMEOUT).maxRetries(1));

    assertThatThrownBy(
            () -> spanmint.agent("a").run(agent -> hasty.messages().create(request().build())))
        .isInstanceOf(RateLimitException.class);

    assertOneUnknownCharge();
  }

  @Test
  void aBatchCountsWhenItIsCreated() {
    server.reply("{'id':'b1'}").reply("{'id':'b1'}");
    var batch = BatchCreateParams.builder().requests(List.of()).build();

    spanmint
        .agent("a")
        .run(
            agent -> {
              client.async().messages().batches().create(batch).join();
              client.messages().batches().retrieve("b1");
            });

    assertOneUnknownCharge();
  }

  private void assertOneUnknownCharge() {
    assertThat(telemetry.attributes("invoke_agent a"))
        .containsEntry("spanmint.total.partial", true)
        .containsEntry("spanmint.total.unpriced_calls", 1L);
  }
}
