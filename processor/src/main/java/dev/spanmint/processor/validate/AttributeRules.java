package dev.spanmint.processor.validate;

import static dev.spanmint.processor.check.Finding.quote;

import dev.spanmint.annotations.Redact;
import dev.spanmint.processor.conventions.KeyType;
import dev.spanmint.processor.model.IdKind;
import dev.spanmint.processor.model.SpanKind;
import dev.spanmint.processor.view.AnnotationView;
import dev.spanmint.processor.view.DeclarationView;
import dev.spanmint.processor.view.DeclaredAttribute;
import dev.spanmint.processor.view.MethodView;
import dev.spanmint.processor.view.ParameterView;
import dev.spanmint.processor.view.ReadingView;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks that a span can record what a method's parameters and result give to it. */
public final class AttributeRules {
  /** What attributes can hold, for messages. */
  static final String HOLDABLE =
      "text, an enum, a UUID, a boolean, a primitive or boxed number, or an array, a Collection or"
          + " an Optional of one of them";

  private static final int MOST_NAMES_LISTED = 20;
  private static final Set<String> COMPUTED =
      Set.of("gen_ai.operation.name", "spanmint.flow.outcome", "spanmint.budget.exceeded");

  private final Problems report;

  /** Rules that add to the report. */
  public AttributeRules(Problems report) {
    this.report = report;
  }

  /** Checks one method. */
  public void check(MethodView method) {
    Map<String, AnnotationView> setters = new HashMap<>();
    for (ParameterView parameter : method.parameters()) {
      parameter.ids().forEach((id, use) -> checkId(id, use, parameter, method, setters));
      parameter.attribute().ifPresent(attribute -> checkAttribute(attribute, method, setters));
      parameter.redaction().ifPresent(redaction -> checkRedaction(redaction, parameter));
    }
    for (ReadingView reading : method.readings()) {
      if (method.isVoid()) {
        reportNoResult(reading.attribute().annotation(), method);
      } else if (checkPath(reading)) {
        checkRedactedResult(reading, method);
        checkAttribute(reading.attribute(), method, setters);
      }
    }
    if (method.isVoid()) {
      method.redaction().ifPresent(redaction -> reportNoResult(redaction, method));
    }
  }

  private void checkId(
      IdKind id,
      AnnotationView use,
      ParameterView parameter,
      MethodView method,
      Map<String, AnnotationView> setters) {
    checkOnce(id.key(), use, setters);
    if (id == IdKind.TOOL_CALL && method.span().kind() != SpanKind.TOOL) {
      report.add(
          Problem.NO_EFFECT,
          use,
          "@ToolCallId is for a @Tool, but %s has %s. Remove it, or move it to the tool."
              .formatted(method.member().declaration().describe(), method.span().annotation()));
    }
    if (parameter
        .value()
        .keyType()
        .filter(Set.of(KeyType.STRING, KeyType.LONG)::contains)
        .isEmpty()) {
      report.add(
          Problem.ATTRIBUTE_TYPE,
          use,
          "%s takes text, a UUID, an enum or a whole number, not %s. Pass the id itself."
              .formatted(use, parameter.value().describe()));
    }
  }

  private void checkAttribute(
      DeclaredAttribute attribute, MethodView method, Map<String, AnnotationView> setters) {
    String key = attribute.key();
    checkOnce(key, attribute.annotation(), setters);
    if (key.isBlank()) {
      reportKey(
          Problem.INVALID_VALUE, attribute, "is blank. Give a key, such as \"shop.order.id\".");
    } else if (COMPUTED.contains(key) || key.startsWith("spanmint.total.")) {
      reportKey(Problem.NO_EFFECT, attribute, "is set by Spanmint itself. Remove the annotation.");
    } else if (key.startsWith("gen_ai.usage.") && !method.span().kind().takesUsage()) {
      reportKey(
          Problem.NO_EFFECT,
          attribute,
          ("belongs on a model call, and would be counted twice on a span of %s. Record it on a"
                  + " @Chat, @Embeddings or @Operation method; agents and flows add it up.")
              .formatted(method.span().annotation()));
    } else if (key.equals("spanmint.cost_usd") && !method.span().kind().takesCost()) {
      reportKey(
          Problem.NO_EFFECT,
          attribute,
          ("is the cost of one call, and is not counted on a span of %s. Record it on a @Chat,"
                  + " @Embeddings, @Operation, @Tool or @Retrieval method; agents and flows add it up.")
              .formatted(method.span().annotation()));
    } else if (attribute.type().isEmpty()) {
      reportKey(
          Problem.ATTRIBUTE_TYPE,
          attribute,
          "cannot hold %s. Give it %s.".formatted(attribute.valueType().describe(), HOLDABLE));
    }
  }

  private void reportKey(Problem problem, DeclaredAttribute attribute, String predicate) {
    report.add(
        problem,
        attribute.annotation(),
        attribute.keyElement(),
        quote(attribute.key()) + " " + predicate);
  }

  private void checkOnce(String key, AnnotationView use, Map<String, AnnotationView> setters) {
    AnnotationView first = setters.putIfAbsent(key, use);
    if (first != null) {
      report.add(
          Problem.DUPLICATE_ATTRIBUTE,
          use,
          "%s is already set by %s on %s. Remove one of the two."
              .formatted(quote(key), first, first.place().describe()));
    }
  }

  private void checkRedaction(AnnotationView redaction, ParameterView parameter) {
    parameter
        .attribute()
        .map(DeclaredAttribute::annotation)
        .or(() -> parameter.ids().values().stream().findFirst())
        .ifPresent(
            recorder ->
                report.add(
                    Problem.REDACTED_ATTRIBUTE,
                    redaction,
                    "@Redact hides %s, but %s would record it on every span. Remove one of the two."
                        .formatted(parameter.lineage().get(0).describe(), recorder)));
  }

  private void checkRedactedResult(ReadingView reading, MethodView method) {
    AnnotationView use = reading.attribute().annotation();
    if (method.redaction().isPresent() && use.text("from").isEmpty()) {
      report.add(
          Problem.REDACTED_ATTRIBUTE,
          use,
          "key",
          "@Redact hides the result of %s, but %s would record it on every span. Remove one of the two."
              .formatted(method.member().declaration().describe(), use));
    }
  }

  /** Tells whether the path arrives at a value. */
  private boolean checkPath(ReadingView reading) {
    AnnotationView use = reading.attribute().annotation();
    for (DeclarationView step : reading.redactedSteps()) {
      report.add(
          Problem.REDACTED_ATTRIBUTE,
          use,
          "from",
          "@Redact hides %s, but this path would record it on every span. Remove one of the two."
              .formatted(step.describe()));
    }
    for (DeclarationView step : reading.doubtfulSteps()) {
      report.add(
          Problem.REDACTED_ATTRIBUTE,
          use,
          "from",
          ("This path would record %s on every span, but its constructor parameter may have @Redact:"
                  + " Java cannot read the annotations of a constructor that takes a value class."
                  + " Remove the attribute, or the parameter's annotations.")
              .formatted(step.describe()));
    }
    reading
        .deadEnd()
        .ifPresent(
            end ->
                report.add(
                    Problem.RESULT_PATH,
                    use,
                    "from",
                    "%s has no accessor, getter or field %s that generated code can read. %s"
                        .formatted(
                            reading.attribute().valueType().describe(),
                            quote(end.name()),
                            advice(end.available()))));
    return reading.deadEnd().isEmpty();
  }

  private static String advice(List<String> names) {
    if (names.isEmpty()) {
      return "End the path there, or make the type and its member visible in this package.";
    }
    int shown = Math.min(names.size(), MOST_NAMES_LISTED);
    return "It has "
        + String.join(", ", names.subList(0, shown))
        + (shown < names.size() ? " and more." : ".");
  }

  private void reportNoResult(AnnotationView use, MethodView method) {
    report.add(
        Problem.NO_EFFECT,
        use,
        "%s is about the result, but %s gives none. Remove it%s."
            .formatted(
                use,
                method.member().declaration().describe(),
                use.is(Redact.class) ? ", or put it on the parameters to hide" : ""));
  }
}
