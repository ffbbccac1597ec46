package dev.spanmint.openai;

import com.openai.models.chat.completions.ChatCompletionChunk;
import com.openai.models.chat.completions.ChatCompletionChunk.Choice;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Recognises a chunk that differs from the one before only in its text, as nearly all of a stream's
 * do. That is far quicker than turning it back into JSON.
 */
final class TextChunks {
  private @Nullable List<Object> last;

  boolean repeatsLast(Object element) {
    List<Object> before = last;
    last = element instanceof ChatCompletionChunk chunk ? withoutText(chunk) : null;
    return last != null && last.equals(before);
  }

  /** Returns all else that the reader looks at, or null if the chunk has no text. */
  @SuppressWarnings("deprecation") // Older versions have only _additionalProperties().
  private static @Nullable List<Object> withoutText(ChatCompletionChunk chunk) {
    List<Choice> choices = chunk._choices().asKnown().orElse(List.of());
    Choice choice = choices.size() == 1 ? choices.get(0) : null;
    Choice.Delta delta = choice == null ? null : choice._delta().asKnown().orElse(null);
    if (choice == null || delta == null || delta._content().asKnown().orElse("").isEmpty()) {
      return null;
    }
    Map<String, ?> others = new HashMap<>(chunk._additionalProperties());
    others.remove("obfuscation"); // Padding, which differs each time.
    return List.of(
        chunk._id(),
        chunk._model(),
        chunk._serviceTier(),
        chunk._usage(),
        others,
        choice._index(),
        choice._finishReason(),
        choice._additionalProperties(),
        delta._toolCalls(),
        delta._additionalProperties());
  }
}
