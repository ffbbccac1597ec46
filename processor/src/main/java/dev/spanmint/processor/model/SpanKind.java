package dev.spanmint.processor.model;

import java.util.List;
import java.util.Optional;

/** The span annotations, each with the elements it has and the attributes that they set. */
public enum SpanKind {
  AGENT(
      "Agent",
      argument("name", "gen_ai.agent.name"),
      option("description", "gen_ai.agent.description"),
      option("id", "gen_ai.agent.id"),
      option("version", "gen_ai.agent.version"),
      option("provider", "gen_ai.provider.name"),
      option("model", "gen_ai.request.model")),
  FLOW("Flow", argument("name", "gen_ai.workflow.name"), option("code", "spanmint.flow.code")),
  STEP(
      "Step", argument("id", "spanmint.flow.node.id"), argument("type", "spanmint.flow.node.type")),
  TOOL(
      "Tool",
      argument("name", "gen_ai.tool.name"),
      option("description", "gen_ai.tool.description"),
      option("type", "gen_ai.tool.type")),
  CHAT(
      "Chat",
      argument("provider", "gen_ai.provider.name"),
      argument("model", "gen_ai.request.model")),
  EMBEDDINGS(
      "Embeddings",
      argument("provider", "gen_ai.provider.name"),
      argument("model", "gen_ai.request.model")),
  RETRIEVAL("Retrieval", argument("dataSource", "gen_ai.data_source.id")),
  GUARDRAIL("Guardrail", new Setting("name", Optional.empty(), true)),
  OPERATION("Operation", argument("value", "gen_ai.operation.name"));

  /**
   * An element of a span annotation.
   *
   * @param key the attribute that it sets, unless it only names the span
   * @param isArgument whether the DSL takes it when the builder is made, or else by its own method
   */
  public record Setting(String element, Optional<String> key, boolean isArgument) {}

  private final String annotation;

  @SuppressWarnings("ImmutableEnumChecker") // Made by List.of, of records of strings.
  private final List<Setting> settings;

  SpanKind(String annotation, Setting... settings) {
    this.annotation = annotation;
    this.settings = List.of(settings);
  }

  /** The annotation's simple name. */
  public String annotation() {
    return annotation;
  }

  /** The annotation's elements, with the DSL's arguments in their order. */
  public List<Setting> settings() {
    return settings;
  }

  /** The elements that default to the name of the method or type. */
  public List<String> namingElements() {
    return switch (this) {
      case AGENT, FLOW, TOOL, GUARDRAIL -> List.of("name");
      case STEP -> List.of("id", "type");
      case CHAT, EMBEDDINGS, RETRIEVAL, OPERATION -> List.of();
    };
  }

  /** The keys that a span of this kind sets whatever its annotation says. */
  public List<String> impliedKeys() {
    return switch (this) {
      case FLOW -> List.of("gen_ai.operation.name", "spanmint.flow.outcome");
      case STEP -> List.of("spanmint.flow.outcome");
      case TOOL -> List.of("gen_ai.operation.name", "gen_ai.tool.type");
      case AGENT, CHAT, EMBEDDINGS, RETRIEVAL, GUARDRAIL, OPERATION ->
          List.of("gen_ai.operation.name");
    };
  }

  /** Whether a span of this kind can be a model call, and so can carry token usage. */
  public boolean takesUsage() {
    return this == CHAT || this == EMBEDDINGS || this == OPERATION;
  }

  private static Setting argument(String element, String key) {
    return new Setting(element, Optional.of(key), true);
  }

  private static Setting option(String element, String key) {
    return new Setting(element, Optional.of(key), false);
  }
}
