package dev.spanmint.internal.profile;

import static dev.spanmint.semconv.CoreAttributes.SESSION_ID;

import dev.spanmint.spi.extension.BackendProfile;
import dev.spanmint.usage.Usage;
import io.opentelemetry.api.trace.Span;
import org.jspecify.annotations.Nullable;

/**
 * The keys that Phoenix and MLflow read. The user's id needs none: theirs is {@code user.id} too.
 *
 * @param showsReasoning whether to add the only key under which Phoenix reads reasoning tokens
 */
public record OpenInference(boolean showsReasoning) implements BackendProfile {
  @Override
  public void onRole(Span span, Role role) {
    span.setAttribute("openinference.span.kind", role == Role.MODEL ? "LLM" : role.name());
  }

  @Override
  public void onConversation(Span span, String id) {
    span.setAttribute(SESSION_ID, id);
  }

  @Override
  public void onContent(Span span, Content content) {
    String side = content.isInput() ? "input" : "output";
    if (!content.taken().contains(side + ".value")) {
      span.setAttribute(side + ".value", content.text());
      span.setAttribute(
          side + ".mime_type", content.key().endsWith(".text") ? "text/plain" : "application/json");
    }
  }

  @Override
  public void onUsage(Span span, @Nullable String provider, Usage usage, double dollars) {
    if (!Double.isNaN(dollars)) {
      span.setAttribute("llm.cost.total", dollars);
    }
    long reasoning = usage.get(Usage.Count.REASONING);
    if (showsReasoning && reasoning > 0) {
      span.setAttribute("llm.token_count.completion_details.reasoning", reasoning);
    }
  }

  /** Phoenix reads one result from a message, and nothing else of it. */
  @Override
  public boolean needsToolResultsApart() {
    return true;
  }

  /** Phoenix does not know the keys that edition 0.1 added. */
  @Override
  public boolean needsFirstUsageKeys() {
    return true;
  }
}
