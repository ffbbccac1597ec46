package dev.spanmint.samples.tenants;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static io.opentelemetry.sdk.testing.assertj.OpenTelemetryAssertions.assertThat;

import dev.spanmint.fixtures.SampleRun;
import dev.spanmint.samples.kit.Claude;
import dev.spanmint.testing.SpanmintExtension;
import dev.spanmint.testing.TraceRecorder;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("slow")
@ExtendWith(SpanmintExtension.class)
class TenantBudgetsTest {
  @Test
  void twoTurnsAreAnsweredAndTheBudgetEndsTheThird() throws Exception {
    SampleRun run =
        SampleRun.of(Main.class, Map.of("SPANMINT_PRICE_FILE", "src/test/resources/prices.json"));

    assertThat(run.exitCode()).as(run.err()).isZero();
    // At $0.009 a call, the fourth passes $0.03.
    String chat = "├─ chat claude-sonnet-5  11,000 in  200 out  $0.009000";
    assertThat(run.untimedLines())
        .containsSubsequence(
            "Customer of acme: Does the K2 kettle work in Norway?",
            "invoke_agent support  16,900 in  70 out  $0.014600",
            "Support: Yes, certainly.",
            "Customer of globex: Kann ich auf Rechnung zahlen?",
            "Support: Yes, certainly.",
            "Customer of initech: Where is my order A-1042?",
            "Support: I am passing this to a colleague.")
        .filteredOn(chat::equals)
        .hasSize(4);
  }

  @Test
  void theTenantReachesEverySpanOfTheSubAgent(TraceRecorder recorder) throws Exception {
    try (Claude claude = Claude.scripted(Dialogue::replyTo)) {
      Main.supportAgent(recorder.openTelemetry(), claude.client()).answer("globex", "Guten Tag");
    }

    assertThat(recorder.lastTurn().spans())
        .hasSize(7)
        .allSatisfy(span -> assertThat(span).hasAttribute(stringKey("tenant.id"), "globex"))
        .anySatisfy(span -> assertThat(span).hasAttribute(GEN_AI_PROMPT_NAME, "detect"));
  }
}
