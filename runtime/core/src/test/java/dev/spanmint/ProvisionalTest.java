package dev.spanmint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.spi.Provisional;
import io.opentelemetry.api.trace.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ProvisionalTest {
  private final Telemetry telemetry = new Telemetry();
  private final Spanmint spanmint = telemetry.spanmint(builder -> builder.captureContent(true));

  @AfterEach
  void close() {
    telemetry.close();
  }

  @Test
  void annotatedToolTakesTheSpanAndAloneRecordsContent() {
    ToolSpan frameworks = spanmint.tool("find").callId("call-1").start();
    Provisional offer = Provisional.of(frameworks);

    spanmint.tool("lookup").knownAs("find").parent(frameworks.context()).start().end();
    frameworks.arguments("a secret").end();
    Span.fromContext(frameworks.context()).setAttribute("team", "blue");
    assertThat(telemetry.spans()).isEmpty();
    offer.release();

    assertThat(offer.isTaken()).isTrue();
    assertThat(telemetry.spans()).hasSize(1);
    assertThat(telemetry.attributes("execute_tool lookup"))
        .containsEntry("gen_ai.tool.call.id", "call-1")
        .containsEntry("team", "blue");
    assertThat(telemetry.everything()).doesNotContain("a secret");
  }

  @Test
  void takingARootSpanGivesOpenTelemetryNoNullToWarnOf() {
    Logger usage = Logger.getLogger("io.opentelemetry.usage");
    List<String> complaints = new ArrayList<>();
    usage.setLevel(Level.FINEST);
    usage.setFilter(complaint -> !complaints.add(complaint.getMessage()));
    try {
      ToolSpan frameworks = spanmint.tool("find").start();
      Provisional offer = Provisional.of(frameworks);
      spanmint.tool("find").parent(frameworks.context()).start().end();
      offer.release();
    } finally {
      usage.setFilter(null);
      usage.setLevel(null);
    }

    assertThat(complaints).isEmpty();
  }

  @Test
  void anotherToolOrAWithdrawnOfferMakesAChild() {
    ToolSpan frameworks = spanmint.tool("find").start();
    Provisional offer = Provisional.of(frameworks);

    spanmint.tool("other").parent(frameworks.context()).start().end();
    offer.withdraw();
    spanmint.tool("find").parent(frameworks.context()).start().end();
    frameworks.end();
    offer.release();

    assertThat(offer.isTaken()).isFalse();
    assertThat(telemetry.spans()).hasSize(3);
  }

  @Test
  void clientsCallCountsOnceThoughTheFrameworkTellsOfItsEndLate() {
    AgentSpan agent = spanmint.agent("a").start();
    ChatSpan frameworks = spanmint.chat(null, "m").parent(agent.context()).start();
    Provisional offer = Provisional.of(frameworks);

    ChatSpan clients = spanmint.chat("openai", "gpt-5").parent(frameworks.context()).start();
    clients.inputTokens(1000).outputTokens(500).end();
    agent.end();
    frameworks.inputTokens(1).outputTokens(1).end();
    offer.release();

    assertThat(telemetry.spans()).hasSize(2);
    assertThat(telemetry.attributes("invoke_agent a"))
        .containsEntry("spanmint.total.cost_usd", 0.00625)
        .doesNotContainKey("spanmint.total.partial");

    assertThat(telemetry.tokens("input")).isEqualTo(1000);
  }

  @Test
  void spanThatOutlivesItsReleaseEndsWithItsWork() {
    ToolSpan frameworks = spanmint.tool("find").start();
    Provisional offer = Provisional.of(frameworks);
    ToolSpan annotated = spanmint.tool("find").parent(frameworks.context()).start();

    offer.release();
    assertThat(telemetry.spans()).isEmpty();
    annotated.end();

    assertThat(telemetry.spans()).hasSize(1);
  }

  @Test
  void parentEndsACallThatIsOver() {
    AgentSpan agent = spanmint.agent("a").start();
    ChatSpan call = spanmint.chat("openai", "gpt-5").parent(agent.context()).start();
    Provisional.of(call).beforeParentEnds(() -> call.inputTokens(1000).outputTokens(500).end());

    agent.end();

    assertThat(telemetry.attributes("invoke_agent a"))
        .containsEntry("spanmint.total.cost_usd", 0.00625);
  }
}
