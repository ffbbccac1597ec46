package dev.spanmint;

/** Where prompts, replies, arguments and results are recorded. */
public enum ContentCapture {
  /** Nowhere: the default. */
  NO_CONTENT,
  /** In span attributes. */
  SPAN_ONLY,
  /** In the log event of each inference call. Tools and agents have no such event. */
  EVENT_ONLY,
  /** In both. */
  SPAN_AND_EVENT;

  boolean onSpans() {
    return this == SPAN_ONLY || this == SPAN_AND_EVENT;
  }

  boolean inEvents() {
    return this == EVENT_ONLY || this == SPAN_AND_EVENT;
  }
}
