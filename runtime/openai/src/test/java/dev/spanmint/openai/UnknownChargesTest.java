package dev.spanmint.openai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.openai.core.RequestOptions;
import com.openai.errors.BadRequestException;
import com.openai.errors.OpenAIIoException;
import com.openai.errors.RateLimitException;
import com.openai.models.images.ImageGenerateParams;
import dev.spanmint.fixtures.Warnings;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** What is billed beside the calls that spans show. */
class UnknownChargesTest extends ClientFixture {
  private static final Duration TIMEOUT = Duration.ofMillis(1500);

  @Test
  void anAttemptThatTimedOutBeforeARefusalIsNotFree() {
    server.reply(COMPLETION).stall().reply(429, BUSY);
    // A first call loads the classes, which could take the whole timeout.
    bare.chat().completions().create(chat().build());
    var hasty = client.withOptions(options -> options.timeout(TIMEOUT).maxRetries(1));

    assertThatThrownBy(
            () ->
                spanmint.agent("a").run(agent -> hasty.chat().completions().create(chat().build())))
        .isInstanceOf(RateLimitException.class);

    assertOneUnknownCharge();
  }

  @Test
  void aServerErrorGetsNoAdviceAboutUsageOptions() {
    var once = client.withOptions(options -> options.maxRetries(0));
    List<ThrowingCallable> calls =
        List.of(
            () -> chunks(once),
            () -> once.chat().completions().create(chat().model("a").build()),
            () -> once.async().chat().completions().create(chat().model("b").build()).join());
    calls.forEach(call -> server.reply(500, BUSY));

    List<String> advice =
        Warnings.during(
            () -> calls.forEach(call -> assertThatThrownBy(call).hasMessageContaining("500")));

    assertThat(advice)
        .hasSameSizeAs(calls)
        .allMatch(line -> line.contains("ended before the provider gave its usage"));
  }

  @Test
  void anAttemptThatTimedOutBeforeASuccessLeavesTheKnownPart() {
    server.reply(COMPLETION).stall().reply(COMPLETION);
    // A first call loads the classes, which could take the whole timeout.
    bare.async().chat().completions().create(chat().build()).join();
    RequestOptions hasty = RequestOptions.builder().timeout(TIMEOUT).build();

    spanmint
        .agent("a")
        .run(
            agent ->
                client
                    .async()
                    .chat()
                    .completions()
                    .create(chat().build(), hasty)
                    .exceptionally(timeout -> null)
                    .join());

    assertOneUnknownCharge();
    assumeTrue(server.requests().size() == 3, "Some versions do not retry an asynchronous timeout");
    assertThat(telemetry.attributes("invoke_agent a"))
        .containsEntry("spanmint.total.cost_usd", 0.00045);
  }

  @Test
  void aPictureCountsUnlessItIsRefused() {
    server.reply(400, BUSY).reply("{'created':1,'data':[]}");
    var picture = ImageGenerateParams.builder().prompt("A cat").build();

    spanmint
        .agent("a")
        .run(
            agent -> {
              assertThatThrownBy(() -> client.images().generate(picture))
                  .isInstanceOf(BadRequestException.class);
              client.async().images().generate(picture).join();
            });

    assertOneUnknownCharge();
    assertThat(telemetry.spans()).hasSize(1);
  }

  @Test
  void aPictureThatTimedOutCounts() {
    server.stall();
    var hasty = client.withOptions(options -> options.timeout(TIMEOUT).maxRetries(0));

    assertThatThrownBy(
            () ->
                spanmint
                    .agent("a")
                    .run(
                        agent ->
                            hasty
                                .images()
                                .generate(ImageGenerateParams.builder().prompt("A cat").build())))
        .isInstanceOf(OpenAIIoException.class);

    assertOneUnknownCharge();
  }

  @Test
  void aPictureThatOutlivesTheAgentCounts() {
    server.stall();
    var picture = ImageGenerateParams.builder().prompt("A cat").build();

    var drawing =
        spanmint.agent("a").call(agent -> List.of(client.async().images().generate(picture)));

    assertOneUnknownCharge();
    assertThat(drawing.get(0).cancel(true)).isTrue();
  }

  private void assertOneUnknownCharge() {
    assertThat(telemetry.attributes("invoke_agent a"))
        .containsEntry("spanmint.total.partial", true)
        .containsEntry("spanmint.total.unpriced_calls", 1L);
  }
}
