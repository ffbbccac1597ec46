package dev.spanmint.bedrock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.bedrockruntime.model.ThrottlingException;

/** What is billed beside the calls that spans show. */
class UnknownChargesTest extends ClientFixture {
  private static final Duration TIMEOUT = Duration.ofMillis(1500);

  @Test
  void anAttemptThatTimedOutBeforeARefusalIsNotFree() {
    server.reply(REPLY).stall().fail(429, "ThrottlingException");
    // A first call loads the classes, which could take the whole timeout.
    bare.converse(ClientFixture::hi);

    assertThatThrownBy(
            () ->
                spanmint
                    .agent("a")
                    .run(
                        agent ->
                            client.converse(
                                request ->
                                    request
                                        .modelId(MODEL)
                                        .overrideConfiguration(
                                            own -> own.apiCallAttemptTimeout(TIMEOUT)))))
        .isInstanceOf(ThrottlingException.class);

    assertOneUnknownCharge();
  }

  @Test
  void aGuardrailThatIsAppliedByItselfCounts() {
    server.reply("{'action':'NONE'}");

    spanmint
        .agent("a")
        .run(
            agent ->
                async
                    .applyGuardrail(
                        request -> request.guardrailIdentifier("g").guardrailVersion("1"))
                    .join());

    assertOneUnknownCharge();
  }

  private void assertOneUnknownCharge() {
    assertThat(telemetry.attributes("invoke_agent a"))
        .containsEntry("spanmint.total.partial", true)
        .containsEntry("spanmint.total.unpriced_calls", 1L);
  }
}
