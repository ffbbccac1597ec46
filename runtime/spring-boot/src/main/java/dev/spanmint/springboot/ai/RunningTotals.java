package dev.spanmint.springboot.ai;

import dev.spanmint.usage.Usage;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;

/**
 * Gives each round of a tool loop its own counts. Spring AI 1 reports the loop's running total, so
 * adding those up would count the first round again and again.
 */
final class RunningTotals {
  private static final boolean IN_USE =
      String.valueOf(ChatResponse.class.getPackage().getImplementationVersion()).startsWith("1.");

  private final Map<AssistantMessage.ToolCall, Usage> byToolCall =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Takes the counts that the response reports, which may be a sum. */
  Usage ofRound(Prompt prompt, ChatResponse response, Usage sum) {
    if (!IN_USE) {
      return sum;
    }
    // The provider's own figures come with its native usage; a sum has none.
    boolean isSum = response.getMetadata().getUsage().getNativeUsage() == null;
    Usage earlier = isSum ? before(prompt.getInstructions()) : null;
    for (Generation choice : response.getResults()) {
      if (choice.getOutput().hasToolCalls()) {
        byToolCall.put(choice.getOutput().getToolCalls().get(0), sum);
      }
    }
    return earlier == null || sum.input() <= earlier.input() || sum.output() < earlier.output()
        ? sum
        : Usage.of(sum.input() - earlier.input(), sum.output() - earlier.output());
  }

  /** Returns the total that the round before this one reported. */
  private @Nullable Usage before(List<Message> history) {
    int last = history.size() - 1;
    return last > 0
            && history.get(last) instanceof ToolResponseMessage
            && history.get(last - 1) instanceof AssistantMessage asked
            && asked.hasToolCalls()
        ? byToolCall.remove(asked.getToolCalls().get(0))
        : null;
  }
}
