package dev.spanmint.processor.model;

/** The parameter annotations that give a span an id. Such a parameter is not content. */
public enum IdKind {
  CONVERSATION("ConversationId", "gen_ai.conversation.id", "conversation"),
  USER("UserId", "user.id", "user"),
  TOOL_CALL("ToolCallId", "gen_ai.tool.call.id", "callId");

  private final String annotation;
  private final String key;
  private final String setter;

  IdKind(String annotation, String key, String setter) {
    this.annotation = annotation;
    this.key = key;
    this.setter = setter;
  }

  /** The annotation's simple name. */
  public String annotation() {
    return annotation;
  }

  /** The attribute that carries the id. */
  public String key() {
    return key;
  }

  /** The span builder's method that takes the id. */
  public String setter() {
    return setter;
  }
}
