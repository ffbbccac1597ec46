package dev.spanmint.springboot;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_OUTPUT_TOKENS;

import io.micrometer.common.KeyValues;
import io.micrometer.observation.Observation;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.observation.ChatModelObservationContext;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import org.springframework.ai.tool.observation.ToolCallingObservationContext;

/** Makes up for what the observations of Spring AI 1 get wrong. On later releases, does nothing. */
final class SpringAi1 {
  static final boolean IN_USE =
      String.valueOf(ChatResponse.class.getPackage().getImplementationVersion()).startsWith("1.");

  private final Map<AssistantMessage.ToolCall, Usage> byToolCall =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Gives a tool that a stream calls its parent, which is only in the Reactor context. */
  void findParent(Observation.Context context) {
    if (IN_USE
        && context instanceof ToolCallingObservationContext
        && context.getParentObservation() == null) {
      ToolCallReactiveContextHolder.getContext()
          .<Observation>getOrEmpty("micrometer.observation")
          .ifPresent(context::setParentObservation);
    }
  }

  /**
   * Gives a round of a tool loop its own usage. Each reports the loop's running total, so adding
   * them up would count the first round again and again.
   */
  void subtractEarlierRounds(ChatModelObservationContext round) {
    ChatResponse response = round.getResponse();
    if (!IN_USE || response == null) {
      return;
    }
    Usage usage = response.getMetadata().getUsage();
    List<Message> history = round.getRequest().getInstructions();
    int last = history.size() - 1;
    if (last > 0
        && history.get(last) instanceof ToolResponseMessage
        && history.get(last - 1) instanceof AssistantMessage asked
        && asked.hasToolCalls()) {
      Usage earlier = byToolCall.remove(asked.getToolCalls().get(0));
      // The provider's own figures come with its native usage; a sum has none.
      if (earlier != null && usage.getNativeUsage() == null) {
        subtract(round, usage, earlier);
      }
    }
    for (Generation generation : response.getResults()) {
      if (generation.getOutput().hasToolCalls()) {
        byToolCall.put(generation.getOutput().getToolCalls().get(0), usage);
      }
    }
  }

  private static void subtract(ChatModelObservationContext round, Usage sum, Usage earlier) {
    int input = sum.getPromptTokens() - earlier.getPromptTokens();
    int output = sum.getCompletionTokens() - earlier.getCompletionTokens();
    if (input >= 0 && output >= 0) {
      round.addHighCardinalityKeyValues(
          KeyValues.of(
              GEN_AI_USAGE_INPUT_TOKENS.getKey(),
              String.valueOf(input),
              GEN_AI_USAGE_OUTPUT_TOKENS.getKey(),
              String.valueOf(output),
              "gen_ai.usage.total_tokens",
              String.valueOf(input + output)));
    }
  }
}
