package dev.spanmint.processor.model;

import dev.spanmint.processor.conventions.KeyType;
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
      option("model", "gen_ai.request.model"),
      budget()),
  FLOW(
      "Flow",
      argument("name", "gen_ai.workflow.name"),
      option("code", "spanmint.flow.code"),
      budget()),
  STEP(
      "Step", argument("id", "spanmint.flow.node.id"), argument("type", "spanmint.flow.node.type")),
  TOOL(
      "Tool",
      argument("name", "gen_ai.tool.name"),
      option("description", "gen_ai.tool.description"),
      option("type", "gen_ai.tool.type"),
      cost()),
  CHAT(
      "Chat",
      argument("provider", "gen_ai.provider.name"),
      argument("model", "gen_ai.request.model"),
      option("prompt", "gen_ai.prompt.name"),
      option("promptVersion", "gen_ai.prompt.version", "prompt")),
  EMBEDDINGS(
      "Embeddings",
      argument("provider", "gen_ai.provider.name"),
      argument("model", "gen_ai.request.model")),
  RETRIEVAL("Retrieval", argument("dataSource", "gen_ai.data_source.id"), cost()),
  GUARDRAIL("Guardrail", new Setting("name", KeyType.STRING, Optional.empty(), Optional.empty())),
  OPERATION("Operation", argument("value", "gen_ai.operation.name"));

  /**
   * An element of a span annotation.
   *
   * @param key the attribute that it sets, if any
   * @param setter the builder's method that takes it, unless the DSL does when the builder is made
   */
  public record Setting(
      String element, KeyType type, Optional<String> key, Optional<String> setter) {
    /** Whether it is an amount of US dollars, or else text. */
    public boolean isDollars() {
      return type == KeyType.DOUBLE;
    }
  }

  private final String annotation;

  @SuppressWarnings("ImmutableEnumChecker") // Made by List.of, of immutable records.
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

  /** Whether a span of this kind can have a cost of its own. */
  public boolean takesCost() {
    return takesUsage() || settings.contains(cost());
  }

  private static Setting argument(String element, String key) {
    return new Setting(element, KeyType.STRING, Optional.of(key), Optional.empty());
  }

  private static Setting option(String element, String key) {
    return option(element, key, element);
  }

  private static Setting option(String element, String key, String setter) {
    return new Setting(element, KeyType.STRING, Optional.of(key), Optional.of(setter));
  }

  private static Setting budget() {
    return new Setting("budgetUsd", KeyType.DOUBLE, Optional.empty(), Optional.of("budgetUsd"));
  }

  private static Setting cost() {
    return new Setting(
        "costUsd", KeyType.DOUBLE, Optional.of("spanmint.cost_usd"), Optional.of("costUsd"));
  }
}
