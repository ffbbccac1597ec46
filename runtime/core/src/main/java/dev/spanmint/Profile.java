package dev.spanmint;

import dev.spanmint.internal.profile.LangSmith;
import dev.spanmint.internal.profile.Langfuse;
import dev.spanmint.internal.profile.OpenInference;
import dev.spanmint.spi.extension.BackendProfile;
import java.util.Set;

/**
 * The attributes that a family of backends needs beyond {@code gen_ai.*}: each span's kind, its
 * session and user, its input and output, and its cost. Profiles can be combined, and {@link
 * BackendProfile} is the way to add another.
 *
 * <p>Input and output repeat captured content, so they obey the capture setting, the masker, {@code
 * Redact} and the limits. No profile makes a backend count a token twice.
 *
 * <p>An input or output that you set yourself is kept. A profile's key for the cost goes on the one
 * span that has {@code spanmint.cost_usd}.
 */
public enum Profile {
  /**
   * For Phoenix, MLflow and others that read OpenInference's keys. MLflow finds the session only
   * with this profile.
   *
   * <p>Each tool result becomes a {@code tool} message of its own, since Phoenix reads only one
   * from a message. Reasoning tokens are repeated in {@code
   * llm.token_count.completion_details.reasoning}, unless {@link #LANGFUSE} is on too, since
   * Langfuse might add them to the output. Usage has the keys of edition 1.41, whichever edition is
   * chosen.
   */
  OPENINFERENCE,
  /**
   * For Langfuse.
   *
   * <p>The system instructions come first in the input, as a {@code system} message. They and the
   * messages are each cut to the limit by themselves. A stream has {@code
   * langfuse.observation.completion_start_time}.
   *
   * <p>Langfuse prices any span with a model and usage, so such a span gets a cost of 0 where
   * another has the call's cost. Usage has the keys of edition 1.41, whichever edition is chosen,
   * since Langfuse would count the newer ones on top of the input.
   */
  LANGFUSE,
  /** For LangSmith. The provider is repeated in {@code gen_ai.system}. */
  LANGSMITH;

  BackendProfile among(Set<Profile> chosen) {
    return switch (this) {
      // Langfuse might take OpenInference's count of reasoning for more tokens.
      case OPENINFERENCE -> new OpenInference(/* showsReasoning= */ !chosen.contains(LANGFUSE));
      case LANGFUSE -> new Langfuse();
      case LANGSMITH -> new LangSmith();
    };
  }
}
