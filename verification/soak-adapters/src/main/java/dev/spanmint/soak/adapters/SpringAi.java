package dev.spanmint.soak.adapters;

import dev.spanmint.Spanmint;
import dev.spanmint.reactor.ReactorTracing;
import dev.spanmint.soak.Fate;
import dev.spanmint.soak.Node;
import dev.spanmint.soak.Turn;
import dev.spanmint.springboot.SpanmintCustomizer;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.trace.SpanProcessor;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import reactor.core.publisher.Flux;

/**
 * A ChatClient's tool loop in a Boot application, blocking or streamed, alone or in an agent of the
 * program's own. A {@code Flux} does nothing unless it is subscribed to, so there is none to drop.
 */
final class SpringAi extends Scenario {
  @EnableAutoConfiguration
  static class Starters {}

  private final StandIn standIn = new StandIn(Format.OPENAI_TOOL_CALL, Format.OPENAI);
  private final ConfigurableApplicationContext application =
      new SpringApplicationBuilder(Starters.class)
          .web(WebApplicationType.NONE)
          .properties(
              "spring.main.banner-mode=off",
              "logging.level.root=off",
              "management.tracing.sampling.probability=1",
              "management.opentelemetry.tracing.export.schedule-delay=10ms",
              "spring.ai.openai.api-key=" + StandIn.KEY,
              "spring.ai.openai.base-url=" + standIn.url(),
              "spring.ai.openai.chat.options.model=m")
          .initializers(
              (GenericApplicationContext beans) -> {
                beans.registerBean(SpanProcessor.class, () -> ledger);
                beans.registerBean(
                    SdkMeterProvider.class, () -> ledger.getCounters().getProvider());
                beans.registerBean(SpanmintCustomizer.class, () -> Turn::configure);
              })
          .run();
  private final Spanmint spanmint = application.getBean(Spanmint.class);
  private final ChatClient client =
      application.getBean(ChatClient.Builder.class).defaultTools(new PaidTool()).build();

  @Override
  void take(long number) {
    Turn turn = new Turn(number, /* canBeAbandoned= */ false);
    boolean ownAgent = turn.flipCoin();
    Node expected =
        turn.expectedAgent(
            ownAgent ? "a" : "chat_client", turn.getFate(), expectedLoop(turn, "chat m"));
    standIn.during(turn, () -> expect(turn, expected, () -> work(turn, ownAgent)));
  }

  /** About every second cancelled stream leaves its OkHttp connection open. */
  @Override
  long bytesKeptByLibrary() {
    return 1_000;
  }

  private void work(Turn turn, boolean ownAgent) {
    var request = client.prompt(StandIn.firstPrompt(turn.getNumber()));
    if (ownAgent && blocks(turn)) {
      turn.agent(spanmint).run(agent -> request.call().content());
    } else if (ownAgent) {
      read(
          ReactorTracing.flux(turn.agent(spanmint), agent -> request.stream().content()),
          turn.getFate());
    } else {
      try (Scope scope = turn.scope(spanmint).makeCurrent()) {
        if (blocks(turn)) {
          request.call().content();
        } else {
          read(request.stream().content(), turn.getFate());
        }
      }
    }
  }

  private static void read(Flux<String> text, Fate fate) {
    (fate == Fate.IS_CANCELLED ? text.take(1, false) : text).blockLast();
  }

  @Override
  public void close() {
    application.close();
    standIn.close();
  }
}
