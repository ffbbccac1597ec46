package dev.spanmint.testing;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static java.util.Objects.requireNonNullElse;

import io.opentelemetry.sdk.trace.data.SpanData;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractAssert;

/** Assertions on a turn. One on tokens or cost fails if any part of the figure is unknown. */
public final class TurnAssert extends AbstractAssert<TurnAssert, RecordedTurn> {
  TurnAssert(RecordedTurn turn) {
    super(turn, TurnAssert.class);
  }

  /** Checks that the tool was called at least once. */
  public TurnAssert calledTool(String name) {
    return check(tools().contains(name), "call " + name, "it called " + tools());
  }

  /**
   * Checks that a call of the tool had these arguments, and perhaps others. They are compared as
   * JSON: give numbers, booleans, strings, lists and maps. Anything else stands for its text.
   */
  public TurnAssert calledTool(String name, Map<String, ?> arguments) {
    calledTool(name);
    List<String> captured =
        actual.toolCalls().stream()
            .filter(call -> call.name().equals(name) && call.arguments() != null)
            .map(ToolCall::arguments)
            .toList();
    return check(
        captured.stream().anyMatch(json -> Arguments.include(json, arguments)),
        "call " + name + " with " + arguments,
        captured.isEmpty()
            ? "no arguments were captured. Is content capture on?"
            : "its arguments were " + captured);
  }

  /** Checks that these tools were called in this order, with any other calls between them. */
  public TurnAssert calledToolsInOrder(String first, String... later) {
    List<String> expected = listOf(first, later);
    int found = 0;
    for (String tool : tools()) {
      if (found < expected.size() && tool.equals(expected.get(found))) {
        found++;
      }
    }
    return check(
        found == expected.size(), "call " + expected + " in order", "it called " + tools());
  }

  /** Checks that these were all the calls of tools, in this order. */
  public TurnAssert calledToolsExactly(String first, String... later) {
    List<String> expected = listOf(first, later);
    return check(tools().equals(expected), "call exactly " + expected, "it called " + tools());
  }

  /** Checks that the tool was never called. */
  public TurnAssert didNotCallTool(String name) {
    return check(!tools().contains(name), "make no call of " + name, "it called " + tools());
  }

  /** Checks that no tool was called. */
  public TurnAssert calledNoTools() {
    return check(tools().isEmpty(), "call no tools", "it called " + tools());
  }

  /** Checks the number of model calls. Nested spans for one call are one. */
  public TurnAssert hasModelCalls(int count) {
    int made = turn().modelCalls();
    return check(made == count, "make " + count + " model call(s)", "it made " + made);
  }

  /** Checks that there were no more model calls than this. */
  public TurnAssert hasModelCallsAtMost(int count) {
    int made = turn().modelCalls();
    return check(made <= count, "make at most " + count + " model call(s)", "it made " + made);
  }

  /** Checks the input and output tokens of all model calls. */
  public TurnAssert usesTokens(long input, long output) {
    String expected = "use " + input + " tokens in and " + output + " out";
    long in = known(turn().inputTokens(), expected);
    long out = known(turn().outputTokens(), expected);
    return check(in == input && out == output, expected, "it used " + in + " and " + out);
  }

  /** Checks that input and output together are fewer tokens than this. */
  public TurnAssert usesFewerTokensThan(long limit) {
    String expected = "use fewer than " + limit + " tokens";
    long used = known(turn().inputTokens(), expected) + known(turn().outputTokens(), expected);
    return check(used < limit, expected, "it used " + used);
  }

  /** Checks the cost in US dollars, to a billionth of one. */
  public TurnAssert costs(double usd) {
    String expected = "cost " + dollars(usd);
    double cost = known(turn().costUsd(), expected);
    return check(Math.abs(cost - usd) < 1e-9, expected, "it cost " + dollars(cost));
  }

  /** Checks that the cost is less than this many US dollars. */
  public TurnAssert costsLessThan(double usd) {
    String expected = "cost less than " + dollars(usd);
    double cost = known(turn().costUsd(), expected);
    return check(cost < usd, expected, "it cost " + dollars(cost));
  }

  /** Checks that no span failed, even one from which the agent recovered. */
  public TurnAssert hasNoErrors() {
    return check(turn().failedSpans().isEmpty(), "have no errors", "it had " + errors());
  }

  /** Checks that a span failed with exactly this class of exception. */
  public TurnAssert hasError(Class<? extends Throwable> type) {
    return hasError(type.getName());
  }

  /** Checks that a span failed with this {@code error.type}, such as {@code tool_error}. */
  public TurnAssert hasError(String type) {
    return check(
        turn().failedSpans().stream().anyMatch(span -> errorType(span).equals(type)),
        "have the error " + type,
        "it had " + errors());
  }

  /**
   * Checks all spans' names: one to a line, each indented under its parent, in the order that they
   * started.
   */
  public TurnAssert hasShape(String outline) {
    return hasShape(outline, /* anyOrder= */ false);
  }

  private TurnAssert hasShape(String outline, boolean anyOrder) {
    List<Shape> expected = Shape.parse(outline);
    List<Shape> found = turn().shape();
    return check(
        Shape.outline(found, anyOrder).equals(Shape.outline(expected, anyOrder)),
        "have the shape\n" + Shape.outline(expected, false).indent(2),
        "it had\n" + Shape.outline(found, false).indent(2).stripTrailing());
  }

  /** As {@link #hasShape(String)}, with each span's children in any order: for parallel work. */
  public TurnAssert hasShapeInAnyOrder(String outline) {
    return hasShape(outline, /* anyOrder= */ true);
  }

  private RecordedTurn turn() {
    isNotNull();
    return actual;
  }

  private List<String> tools() {
    return turn().toolCalls().stream().map(ToolCall::name).toList();
  }

  private List<String> errors() {
    return turn().failedSpans().stream()
        .map(span -> errorType(span) + " in " + span.getName())
        .toList();
  }

  private long known(OptionalLong tokens, String expected) {
    check(tokens.isPresent(), expected, "the usage of a call is unknown");
    return tokens.orElseThrow();
  }

  private double known(OptionalDouble cost, String expected) {
    check(cost.isPresent(), expected, "its cost is unknown: a call lacks a price or its usage");
    return cost.orElseThrow();
  }

  private TurnAssert check(boolean holds, String expected, String found) {
    if (!holds) {
      String claim = expected.endsWith("\n") ? expected : expected + ", ";
      throw failure(
          "%s%n%n%s", Text.printable("Expected the turn to " + claim + "but " + found), actual);
    }
    return this;
  }

  private static String errorType(SpanData span) {
    return requireNonNullElse(span.getAttributes().get(ERROR_TYPE), "an error");
  }

  private static List<String> listOf(String first, String[] later) {
    return Stream.concat(Stream.of(first), Stream.of(later)).toList();
  }

  private static String dollars(double amount) {
    if (!Double.isFinite(amount)) {
      throw new IllegalArgumentException("Not an amount of dollars: " + amount);
    }
    return "$" + BigDecimal.valueOf(amount).stripTrailingZeros().toPlainString();
  }
}
