package dev.spanmint.samples.support;

import static dev.spanmint.semconv.CoreAttributes.USER_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_INPUT_MESSAGES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RETRIEVAL_DOCUMENTS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ARGUMENTS;
import static dev.spanmint.testing.SpanmintAssertions.assertThat;
import static io.opentelemetry.sdk.testing.assertj.OpenTelemetryAssertions.assertThat;

import dev.spanmint.Conventions;
import dev.spanmint.Spanmint;
import dev.spanmint.fixtures.SampleRun;
import dev.spanmint.samples.kit.Claude;
import dev.spanmint.testing.RecordedTurn;
import dev.spanmint.testing.SpanmintExtension;
import dev.spanmint.testing.TraceRecorder;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("slow")
@ExtendWith(SpanmintExtension.class)
class SupportFlowTest {
  @Test
  void printsATreeForEachTurnAndThenTheConversationsCost() throws Exception {

    SampleRun run = SampleRun.of(Main.class, Map.of());

    assertThat(run.exitCode()).as(run.err()).isZero();
    // The two parallel tools may start in either order.
    String printed =
        String.join("\n", run.untimedLines())
            .replaceAll("(.*track_parcel.*\n)(.*get_order.*\n)", "$2$1");
    assertThat(printed)
        .isEqualTo(
            """
            Customer: How long do I have to return an item?

            invoke_workflow support  640 in  14 out  $0.014200
            ├─ guardrail card-numbers
            ├─ flow.node research
            │  └─ retrieval help-centre
            │     └─ rerank
            └─ flow.node reply
               └─ invoke_agent support-agent  640 in  14 out  $0.014200
                  └─ chat claude-sonnet-5  640 in  14 out  $0.014200

            Support: You have 30 days from delivery.

            Customer: Where is my order A-1042?

            invoke_workflow support  2,497 in  182 out  $0.052990
            ├─ guardrail card-numbers
            ├─ flow.node research
            │  └─ retrieval help-centre
            │     └─ rerank
            └─ flow.node reply
               └─ invoke_agent support-agent  2,497 in  182 out  $0.052990
                  ├─ chat claude-sonnet-5  712 in  48 out  $0.019040
                  ├─ execute_tool check_order
                  │  └─ invoke_agent order-agent  980 in  107 out  $0.015150
                  │     ├─ chat claude-haiku-4-5  420 in  85 out  $0.008450
                  │     ├─ execute_tool get_order
                  │     ├─ execute_tool track_parcel  ✗ java.io.UncheckedIOException
                  │     └─ chat claude-haiku-4-5  560 in  22 out  $0.006700
                  └─ chat claude-sonnet-5  805 in  27 out  $0.018800

            Support: It left our warehouse on Monday, but I cannot reach the carrier just now.

            Customer: Just refund it to 4111 1111 1111 1111.

            invoke_workflow support
            └─ guardrail card-numbers  (blocked)

            Support: Please never send card numbers here. Refunds go to the card that you paid with.

            conversation-1: 3 turns, 3,137 in, 196 out, $0.067190\
            """);
  }

  @Test
  void everySpanHasItsConversationAndCapturedContentHasNoCardNumber(TraceRecorder recorder)
      throws Exception {
    try (Claude claude = Claude.scripted(Dialogue.models())) {
      Main.converse(
          Spanmint.builder(recorder.openTelemetry())
              .conventions(Conventions.V1_41)
              .captureContent(true),
          claude.client(),
          new PrintStream(OutputStream.nullOutputStream()));
    }

    List<RecordedTurn> turns = recorder.turns();
    assertThat(turns).hasSize(3);
    assertThat(turns.get(0)).calledNoTools().hasModelCalls(1).hasNoErrors();
    assertThat(turns.get(1))
        .calledToolsInOrder("check_order", "get_order")
        .calledTool("track_parcel", Map.of("order", "A-1042"))
        .hasError(UncheckedIOException.class)
        .hasModelCalls(4)
        .usesTokens(2497, 182);
    assertThat(turns.get(2)).hasModelCalls(0).costs(0);
    List<SpanData> spans = turns.stream().flatMap(turn -> turn.spans().stream()).toList();
    assertThat(spans)
        .hasSize(25)
        .allSatisfy(
            span ->
                assertThat(span)
                    .hasAttribute(GEN_AI_CONVERSATION_ID, "conversation-1")
                    .hasAttribute(USER_ID, "customer-7"))
        .noneMatch(span -> span.toString().contains("4111 1111"));
    assertThat(values(spans, GEN_AI_INPUT_MESSAGES))
        .anyMatch(text -> text.contains("refund it to <card>."));
    assertThat(values(spans, GEN_AI_TOOL_CALL_ARGUMENTS))
        .hasSize(3)
        .containsOnly("{\"order\":\"A-1042\"}");
    assertThat(values(spans, GEN_AI_RETRIEVAL_DOCUMENTS).get(0))
        .startsWith("[{\"id\":\"returns\",\"score\":");
  }

  private static List<String> values(List<SpanData> spans, AttributeKey<String> key) {
    return spans.stream()
        .map(span -> span.getAttributes().get(key))
        .filter(Objects::nonNull)
        .toList();
  }
}
