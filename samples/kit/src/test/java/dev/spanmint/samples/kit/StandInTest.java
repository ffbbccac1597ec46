package dev.spanmint.samples.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.anthropic.errors.AnthropicServiceException;
import com.anthropic.helpers.MessageAccumulator;
import com.anthropic.models.messages.Message;
import com.anthropic.models.messages.MessageCreateParams;
import com.anthropic.models.messages.StopReason;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class StandInTest {
  private static final MessageCreateParams HELLO =
      MessageCreateParams.builder().model("m").maxTokens(10).addUserMessage("Hello").build();

  @Test
  void theRealClientReadsTheSameReplyBlockingAndStreamed() throws Exception {
    Reply reply = Reply.text("Let me look.").andToolCall("find", Map.of("q", "x")).usage(12, 3);
    try (Claude claude = Claude.scripted(request -> reply)) {
      MessageAccumulator streamed = MessageAccumulator.create();
      try (var events = claude.client().messages().createStreaming(HELLO)) {
        events.stream().forEach(streamed::accumulate);
      }

      for (Message message :
          List.of(claude.client().messages().create(HELLO), streamed.message())) {
        assertThat(message.content().get(0).asText().text()).isEqualTo("Let me look.");
        assertThat(message.content().get(1).asToolUse()._input().convert(Object.class))
            .isEqualTo(Map.of("q", "x"));
        assertThat(message.stopReason()).contains(StopReason.TOOL_USE);
        assertThat(message.usage().inputTokens()).isEqualTo(12);
        assertThat(message.usage().outputTokens()).isEqualTo(3);
      }
    }
  }

  @Test
  void errorsReachTheClientAndSoDoesTheEndOfTheScript() throws Exception {
    try (Claude claude = Claude.scripted(Script.of(Reply.error(529, "overloaded_error", "Busy")))) {
      assertThatThrownBy(() -> claude.client().messages().create(HELLO))
          .isInstanceOfSatisfying(
              AnthropicServiceException.class, e -> assertThat(e.statusCode()).isEqualTo(529));
      assertThatThrownBy(() -> claude.client().messages().create(HELLO))
          .hasMessageContaining("no more replies");
    }
  }

  @Test
  void theToolLoopTellsTheModelOfResultsAndFailures() throws Exception {
    List<Request> requests = new CopyOnWriteArrayList<>();
    Script script =
        request -> {
          requests.add(request);
          return request.toolResults().isEmpty()
              ? Reply.toolCall("echo", Map.of("word", "hi"))
                  .andToolCall("echo", Map.of())
                  .andToolCall("other", Map.of())
              : Reply.text("Done");
        };
    try (Claude claude = Claude.scripted(script)) {
      ToolLoop loop =
          new ToolLoop(claude.client(), "m").system("Be brief").tool("echo", "word", (id, w) -> w);

      assertThat(loop.answer("Say hi")).isEqualTo("Done");
    }

    List<String> results =
        List.of(
            "hi",
            "java.lang.IllegalArgumentException: echo needs the string word",
            "java.lang.IllegalArgumentException: There is no tool named other");
    assertThat(requests)
        .containsExactly(
            new Request("m", "Be brief", "Say hi", List.of()),
            new Request("m", "Be brief", "Say hi", results));
  }

  @Test
  void theToolLoopGivesUpOnAModelThatNeverAnswers() throws Exception {
    try (Claude claude = Claude.scripted(request -> Reply.toolCall("again", Map.of()))) {
      assertThatThrownBy(() -> new ToolLoop(claude.client(), "m").answer("Go"))
          .hasMessage("No answer after 10 model calls");
    }
  }
}
