package dev.spanmint;

/**
 * The attributes that a family of backends needs beyond {@code gen_ai.*}: each span's kind, its
 * session and user, its input and output, and its cost. Profiles can be combined.
 *
 * <p>Input and output repeat captured content, so they obey the capture setting, the masker, {@code
 * Redact} and the limits. No profile makes a backend count a token twice.
 */
public enum Profile {
  /** For Phoenix, MLflow and others that read OpenInference's keys. */
  OPENINFERENCE,

  /** For Langfuse. */
  LANGFUSE,

  /** For LangSmith. */
  LANGSMITH
}
