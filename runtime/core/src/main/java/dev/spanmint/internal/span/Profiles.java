package dev.spanmint.internal.span;

import static dev.spanmint.semconv.CoreAttributes.USER_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;

import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.edition.Editions;
import dev.spanmint.internal.faults.Faults;
import dev.spanmint.internal.price.Quote;
import dev.spanmint.spi.extension.BackendProfile;
import dev.spanmint.usage.Usage;
import io.opentelemetry.api.trace.Span;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows what a span records to the chosen backend profiles. No method throws. */
public final class Profiles {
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

  void onContent(Span span, String key, String text, Set<String> written) {
    Boolean isInput = areShown(span) ? isInput(key) : null;
    if (isInput != null) {
      BackendProfile.Content content =
          new BackendProfile.Content(key, text, isInput, Set.copyOf(written));
      each(profile -> profile.onContent(span, content));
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
      case "gen_ai.input.messages",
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
