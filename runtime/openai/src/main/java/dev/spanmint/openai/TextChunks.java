package dev.spanmint.openai;

import com.openai.models.chat.completions.ChatCompletionChunk;
import com.openai.models.chat.completions.ChatCompletionChunk.Choice;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Recognises a chunk that differs from the one before only in its text, as nearly all of a stream's
 * do. That is far quicker than turning it back into JSON.
 */
final class TextChunks {
  private @Nullable Text last;

  boolean repeatsLast(Object element) {
    Text before = last;
    last = element instanceof ChatCompletionChunk chunk ? Text.in(chunk) : null;
    return last != null && before != null && last.isLike(before);
  }

  private record Text(ChatCompletionChunk chunk, Choice choice, Choice.Delta delta) {
    static @Nullable Text in(ChatCompletionChunk chunk) {
      List<Choice> choices = chunk._choices().asKnown().orElse(List.of());
      Choice choice = choices.size() == 1 ? choices.get(0) : null;
      Choice.Delta delta = choice == null ? null : choice._delta().asKnown().orElse(null);
      return choice == null || delta == null || delta._content().asKnown().orElse("").isEmpty()
          ? null
          : new Text(chunk, choice, delta);
    }

    /** Compares all else that the reader looks at. */
    @SuppressWarnings("deprecation") // Older versions have only _additionalProperties().
    boolean isLike(Text other) {
      return chunk._id().equals(other.chunk._id())
          && chunk._model().equals(other.chunk._model())
          && chunk._serviceTier().equals(other.chunk._serviceTier())
          && chunk._systemFingerprint().equals(other.chunk._systemFingerprint())
          && chunk._usage().equals(other.chunk._usage())
          && choice._index().equals(other.choice._index())
          && choice._finishReason().equals(other.choice._finishReason())
          && delta._toolCalls().equals(other.delta._toolCalls())
          && alike(chunk._additionalProperties(), other.chunk._additionalProperties())
          && alike(choice._additionalProperties(), other.choice._additionalProperties())
          && alike(delta._additionalProperties(), other.delta._additionalProperties());
    }

    /** The obfuscation is padding, which differs each time. */
    private static boolean alike(Map<String, ?> members, Map<String, ?> others) {
      for (String name : members.keySet()) {
        if (!others.containsKey(name)
            || !(name.equals("obfuscation")
                || Objects.equals(members.get(name), others.get(name)))) {
          return false;
        }
      }
      return members.size() == others.size();
    }
  }
}
