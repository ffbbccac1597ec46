package dev.spanmint.processor.validate;

import static java.util.stream.Collectors.joining;

import dev.spanmint.processor.model.SpanKind;
import dev.spanmint.processor.view.AnnotationView;
import dev.spanmint.processor.view.DeclarationView;
import dev.spanmint.processor.view.DeclaredSpan;
import dev.spanmint.processor.view.MethodView;
import dev.spanmint.processor.view.Spans;
import java.util.List;
import java.util.Map;

/**
 * Checks that each traced method has exactly one span, and that its annotation's values are valid.
 */
public final class SpanRules {
  private static final Map<String, SpanKind> OPERATIONS_WITH_ANNOTATIONS =
      Map.of(
          "invoke_agent", SpanKind.AGENT,
          "invoke_workflow", SpanKind.FLOW,
          "execute_tool", SpanKind.TOOL,
          "chat", SpanKind.CHAT,
          "embeddings", SpanKind.EMBEDDINGS,
          "retrieval", SpanKind.RETRIEVAL);

  private final Problems report;

  /** Rules that add to the report. */
  public SpanRules(Problems report) {
    this.report = report;
  }

  /** Checks the annotations on a type. */
  public void checkType(
      DeclarationView type, List<Spans.UnclearEntry> unclear, List<Spans.TakenEntry> taken) {
    unclear.forEach(entry -> reportEntry(entry, type));
    taken.forEach(entry -> reportTaken(entry, type));
    type.annotations().forEach(this::checkValues);
  }

  /** Checks a method that the type declares or inherits. */
  public void check(MethodView method, DeclarationView type) {
    method.member().declaration().annotations().forEach(this::checkValues);
    // An inherited annotation may come from a library that was compiled without the processor.
    method.spans().forEach(span -> checkValues(span.annotation()));
    if (method.spans().size() > 1) {
      reportConflict(method, type);
    }
  }

  /**
   * Warns that a method's span would end before its work does.
   *
   * @param suppress the name of the language's annotation that silences a warning
   */
  public void reportEarlyEnd(
      DeclarationView method, String result, boolean isKotlin, String suppress) {
    report.add(
        Problem.ENDS_EARLY,
        method,
        ("%s returns %s, whose work goes on after the call, so its span would end early. Return %s. To"
                + " time the call alone, add @%s(\"spanmint:%s\").")
            .formatted(
                method.describe(),
                result,
                isKotlin
                    ? "a Deferred, or exactly Flow from a function that does not suspend"
                    : "a CompletionStage, or exactly Stream, Iterator, Flow.Publisher, Mono or Flux",
                suppress,
                Problem.ENDS_EARLY.label()));
  }

  private void reportEntry(Spans.UnclearEntry entry, DeclarationView type) {
    String candidates =
        entry.candidates().stream()
            .map(member -> member.declaration().describe())
            .collect(joining(", "));
    String reason =
        candidates.isEmpty()
            ? "has no entry point: there is no public instance method without a span"
            : "could mean any of " + candidates;
    report.add(
        Problem.ENTRY_POINT,
        entry.annotation(),
        "%1$s on %2$s %3$s. Repeat %1$s on the method that starts the work."
            .formatted(entry.annotation(), type.describe(), reason));
  }

  private void reportTaken(Spans.TakenEntry taken, DeclarationView type) {
    report.add(
        Problem.NO_EFFECT,
        taken.annotation(),
        ("%1$s on %2$s does nothing: its entry point %3$s is inherited, and already opens a span."
                + " Put %1$s on a method of this type, or remove it.")
            .formatted(
                taken.annotation(), type.describe(), taken.entry().declaration().describe()));
  }

  private void reportConflict(MethodView method, DeclarationView type) {
    String sources =
        method.spans().stream()
            .map(DeclaredSpan::annotation)
            .map(use -> use + " on " + use.place().describe())
            .collect(joining(" and "));
    DeclarationView declaration = method.member().declaration();
    boolean isInherited = !declaration.declaringClass().equals(type);
    report.add(
        Problem.CONFLICTING_SPANS,
        isInherited && method.member().lineage().size() > 1 ? type : declaration,
        "%s can have one span, but gets %s. Give it exactly one span annotation of its own."
            .formatted(declaration.describe(), sources));
  }

  private void checkValues(AnnotationView use) {
    use.spanKind()
        .ifPresent(kind -> kind.settings().forEach(setting -> checkValue(use, kind, setting)));
  }

  private void checkValue(AnnotationView use, SpanKind kind, SpanKind.Setting setting) {
    if (setting.isDollars()) {
      use.number(setting.element())
          .ifPresent(amount -> checkDollars(use, setting.element(), amount));
    } else {
      checkText(use, kind, setting.element());
    }
  }

  private void checkDollars(AnnotationView use, String element, double amount) {
    if (amount < 0 || !Double.isFinite(amount)) {
      report.add(
          Problem.INVALID_VALUE,
          use,
          element,
          "The %s of %s is %s. Give a finite amount of US dollars, 0 or more, or leave it out."
              .formatted(element, use, amount));
    }
  }

  private void checkText(AnnotationView use, SpanKind kind, String element) {
    String text = use.text(element);
    if (kind == SpanKind.OPERATION) {
      SpanKind proper = OPERATIONS_WITH_ANNOTATIONS.get(text);
      if (text.isBlank()) {
        report.add(
            Problem.INVALID_VALUE, use, element, "@Operation is blank. Name it, such as \"plan\".");
      } else if (proper != null) {
        report.add(
            Problem.INVALID_VALUE,
            use,
            element,
            "The %s operation has an annotation of its own. Use @%s."
                .formatted(text, proper.annotation()));
      }
    } else if (text.isBlank() && !text.isEmpty()) {
      report.add(
          Problem.INVALID_VALUE,
          use,
          element,
          "The %s of %s is blank. Fill it in, or leave it out.".formatted(element, use));
    } else if (element.equals("promptVersion") && !text.isEmpty() && use.text("prompt").isEmpty()) {
      report.add(
          Problem.INVALID_VALUE,
          use,
          element,
          "%s has a promptVersion but no prompt. Add the template's name, as in prompt = \"triage\"."
              .formatted(use));
    }
  }
}
