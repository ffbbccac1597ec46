package dev.spanmint.internal.span;

import static dev.spanmint.semconv.CoreAttributes.USER_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static java.util.Objects.requireNonNull;

import dev.spanmint.content.Message;
import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.edition.Editions;
import dev.spanmint.internal.faults.Faults;
import dev.spanmint.internal.price.Quote;
import dev.spanmint.internal.profile.ToolResults;
import dev.spanmint.spi.extension.BackendProfile;
import dev.spanmint.usage.Usage;
import io.opentelemetry.api.trace.Span;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows what a span records to the chosen backend profiles. No method throws. */
public final class Profiles {
  private static final String INPUT = "gen_ai.input.messages";
  private static final String INSTRUCTIONS = "gen_ai.system_instructions";

  private final List<BackendProfile> chosen;
  private final Faults faults;

  Profiles(List<BackendProfile> chosen, Faults faults) {
    this.chosen = chosen;
    this.faults = faults;
  }

  /** Returns the edition whose usage keys are written. */
  Edition usageEdition(Edition emitted) {
    for (BackendProfile profile : chosen) {
      if (profile.needsFirstUsageKeys()) {
        return Editions.V1_41;
      }
    }
    return emitted;
  }

  void onStarted(LiveSpan span) {
    if (areShown(span.otelSpan())) {
      Turn turn = span.turn();
      onRole(span.otelSpan(), span.role());
      onSet(span.otelSpan(), GEN_AI_CONVERSATION_ID.getKey(), turn.conversation());
      onSet(span.otelSpan(), USER_ID.getKey(), turn.user());
    }
  }

  public void onRole(Span span, BackendProfile.Role role) {
    if (areShown(span)) {
      each(profile -> profile.onRole(span, role));
    }
  }

  void onSet(Span span, String key, @Nullable Object value) {
    if (value == null || !areShown(span)) {
      return;
    }
    if (key.equals(GEN_AI_CONVERSATION_ID.getKey())) {
      each(profile -> profile.onConversation(span, value.toString()));
    } else if (key.equals(USER_ID.getKey())) {
      each(profile -> profile.onUser(span, value.toString()));
    }
  }

  /** Returns input messages in the shape that the backends can read. */
  List<Message> readable(List<Message> messages) {
    return chosen.stream().anyMatch(BackendProfile::needsToolResultsApart)
        ? ToolResults.apart(messages)
        : messages;
  }

  /** Takes the key that was just written, and all the span's content by key. */
  void onContent(Span span, String key, Map<String, String> written) {
    if (!areShown(span)) {
      return;
    }
    Set<String> taken = Set.copyOf(written.keySet());
    Boolean isInput = isInput(key);
    if (isInput != null) {
      var content =
          new BackendProfile.Content(key, requireNonNull(written.get(key)), isInput, taken);
      each(profile -> profile.onContent(span, content));
    }
    String instructions = written.get(INSTRUCTIONS);
    if (instructions != null && (key.equals(INSTRUCTIONS) || key.equals(INPUT))) {
      var messages =
          new BackendProfile.Content(INPUT, written.getOrDefault(INPUT, "[]"), true, taken);
      each(profile -> profile.onInstructions(span, instructions, messages));
    }
  }

  void onFirstChunk(Span span) {
    if (areShown(span)) {
      Instant now = Instant.now();
      each(profile -> profile.onFirstChunk(span, now));
    }
  }

  public void onCountedElsewhere(Span span) {
    if (areShown(span)) {
      each(profile -> profile.onCountedElsewhere(span));
    }
  }

  public void onUsage(Span span, @Nullable String provider, Usage usage, Quote quote) {
    if (areShown(span)) {
      each(profile -> profile.onUsage(span, provider, usage, quote.dollars()));
    }
  }

  private boolean areShown(Span span) {
    return !chosen.isEmpty() && span.isRecording();
  }

  private void each(Consumer<BackendProfile> news) {
    chosen.forEach(profile -> faults.guard("A backend profile", () -> news.accept(profile)));
  }

  /** Returns null for content that is neither the input nor the output. */
  private static @Nullable Boolean isInput(String contentKey) {
    return switch (contentKey) {
      case INPUT,
          "gen_ai.tool.call.arguments",
          "gen_ai.retrieval.query.text",
          "gen_ai.memory.query.text" ->
          true;
      case "gen_ai.output.messages",
          "gen_ai.tool.call.result",
          "gen_ai.retrieval.documents",
          "gen_ai.memory.records" ->
          false;
      default -> null;
    };
  }
}
