package dev.spanmint.internal.profile;

import static dev.spanmint.semconv.CoreAttributes.SESSION_ID;

import dev.spanmint.spi.extension.BackendProfile;
import dev.spanmint.usage.Usage;
import io.opentelemetry.api.trace.Span;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The keys that Langfuse reads. */
public final class Langfuse implements BackendProfile {
  private static final String COST = "langfuse.observation.cost_details";

  @Override
  public void onRole(Span span, Role role) {
    span.setAttribute(
        "langfuse.observation.type",
        switch (role) {
          case MODEL -> "generation";
          case RERANKER -> "retriever";
          default -> role.name().toLowerCase(Locale.ROOT);
        });
  }

  @Override
  public void onConversation(Span span, String id) {
    span.setAttribute(SESSION_ID, id).setAttribute("langfuse.session.id", id);
  }

  @Override
  public void onUser(Span span, String id) {
    span.setAttribute("langfuse.user.id", id);
  }

  @Override
  public void onContent(Span span, Content content) {
    String key = content.isInput() ? "langfuse.observation.input" : "langfuse.observation.output";
    if (!content.taken().contains(key)) {
      span.setAttribute(key, content.text());
    }
  }

  /** Langfuse reads no other input once it has its own key, so the instructions go in there. */
  @Override
  public void onInstructions(Span span, String instructions, Content messages) {
    if (messages.text().startsWith("[")) {
      String rest = messages.text().substring(1);
      String all =
          "[{\"role\":\"system\",\"parts\":"
              + instructions
              + (rest.equals("]") ? "}" : "},")
              + rest;
      onContent(span, new Content(messages.key(), all, true, messages.taken()));
    }
  }

  @Override
  public void onFirstChunk(Span span, Instant time) {
    span.setAttribute("langfuse.observation.completion_start_time", time.toString());
  }

  /** Langfuse prices any span that has a model and usage, unless it is given a cost. */
  @Override
  public void onCountedElsewhere(Span span) {
    span.setAttribute(COST, "{\"total\":0}");
  }

  @Override
  public void onUsage(Span span, @Nullable String provider, Usage usage, double dollars) {
    if (!Double.isNaN(dollars)) {
      span.setAttribute(COST, "{\"total\":" + dollars + "}");
    }
  }

  /** Langfuse counts the keys that edition 0.1 added on top of the totals that include them. */
  @Override
  public boolean needsFirstUsageKeys() {
    return true;
  }
}
