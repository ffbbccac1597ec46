package dev.spanmint.spi.extension;

import dev.spanmint.usage.Usage;
import io.opentelemetry.api.trace.Span;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Repeats what a span records under the keys that a backend reads. Give one to {@code
 * SpanmintBuilder.profile}. It is called only for spans that are recorded, from any thread, and
 * what it throws is logged once.
 */
public interface BackendProfile {
  /** The kinds into which backends sort spans. */
  enum Role {
    /** An agent. */
    AGENT,
    /** A flow, a step, or any span that has no other role. */
    CHAIN,
    /** A call to a model that generates output. */
    MODEL,
    /** An embeddings call. */
    EMBEDDING,
    /** A tool call. */
    TOOL,
    /** A search. */
    RETRIEVER,
    /** A call to a model that ranks documents. */
    RERANKER,
    /** A guardrail. */
    GUARDRAIL
  }

  /**
   * Content that was captured, and so has been redacted, masked and cut.
   *
   * @param key the conventions' key that holds it
   * @param isInput whether it went into the span's work, rather than came out
   * @param taken the content keys that the span has. Leave them: the user may have set one.
   */
  record Content(String key, String text, boolean isInput, Set<String> taken) {}

  /** Takes the span's role as it starts, and again if that has changed by its end. */
  default void onRole(Span span, Role role) {}

  /** Takes the conversation's id. */
  default void onConversation(Span span, String id) {}

  /** Takes the user's id. */
  default void onUser(Span span, String id) {}

  /** Takes the span's input or output, if content is captured. */
  default void onContent(Span span, Content content) {}

  /**
   * Takes the system instructions with the input messages, after {@link #onContent} has had those.
   *
   * @param instructions a JSON array of parts
   * @param messages an empty JSON array if the span has none yet
   */
  default void onInstructions(Span span, String instructions, Content messages) {}

  /** Takes the time at which a streamed reply began. */
  default void onFirstChunk(Span span, Instant time) {}

  /**
   * Takes a model call's figures, on the one span that carries its cost. That may be another
   * library's.
   *
   * @param usage unknown if only other libraries' spans inside this one have it
   * @param dollars NaN if the cost is unknown
   */
  default void onUsage(Span span, @Nullable String provider, Usage usage, double dollars) {}

  /** Takes another library's span that shows usage whose cost is on a different span. */
  default void onCountedElsewhere(Span span) {}

  /** Tells whether each tool result among the input messages must be a message of its own. */
  default boolean needsToolResultsApart() {
    return false;
  }

  /** Tells whether usage must have the keys of edition 1.41, whichever edition is emitted. */
  default boolean needsFirstUsageKeys() {
    return false;
  }
}
