package dev.spanmint.processor.validate;

import static dev.spanmint.processor.read.Mirrors.describe;
import static java.util.stream.Collectors.joining;

import dev.spanmint.processor.model.SpanKind;
import dev.spanmint.processor.read.AnnotationUse;
import dev.spanmint.processor.read.Declarations;
import dev.spanmint.processor.read.DeclaredMethod;
import dev.spanmint.processor.read.DeclaredSpan;
import java.util.Map;
import javax.lang.model.element.TypeElement;

/**
 * Checks that each traced method has exactly one span, and that its annotation's values are valid.
 */
final class SpanRules {
  private static final Map<String, SpanKind> OPERATIONS_WITH_ANNOTATIONS =
      Map.of(
          "invoke_agent", SpanKind.AGENT,
          "invoke_workflow", SpanKind.FLOW,
          "execute_tool", SpanKind.TOOL,
          "chat", SpanKind.CHAT,
          "embeddings", SpanKind.EMBEDDINGS,
          "retrieval", SpanKind.RETRIEVAL);

  private final Report report;

  SpanRules(Report report) {
    this.report = report;
  }

  void check(Declarations declarations) {
    declarations.unclearEntries().forEach(entry -> reportEntry(entry, declarations.type()));
    declarations.takenEntries().forEach(entry -> reportTaken(entry, declarations.type()));
    AnnotationUse.ours(declarations.type()).forEach(this::checkValues);
    for (DeclaredMethod method : declarations.methods()) {
      AnnotationUse.ours(method.member().method()).forEach(this::checkValues);
      // An inherited annotation may come from a library that was compiled without the processor.
      method.spans().forEach(span -> checkValues(span.annotation()));
      if (method.spans().size() > 1) {
        reportConflict(method, declarations.type());
      }
    }
  }

  private void reportEntry(Declarations.UnclearEntry entry, TypeElement type) {
    String candidates =
        entry.candidates().stream().map(member -> describe(member.method())).collect(joining(", "));
    String reason =
        candidates.isEmpty()
            ? "has no entry point: there is no public instance method without a span"
            : "could mean any of " + candidates;
    report.add(
        Problem.ENTRY_POINT,
        entry.annotation(),
        "%1$s on %2$s %3$s. Repeat %1$s on the method that starts the work."
            .formatted(entry.annotation(), describe(type), reason));
  }

  private void reportTaken(Declarations.TakenEntry taken, TypeElement type) {
    report.add(
        Problem.NO_EFFECT,
        taken.annotation(),
        ("%1$s on %2$s does nothing: its entry point %3$s is inherited, and already opens a span."
                + " Put %1$s on a method of this type, or remove it.")
            .formatted(taken.annotation(), describe(type), describe(taken.entry().method())));
  }

  private void reportConflict(DeclaredMethod method, TypeElement type) {
    String sources =
        method.spans().stream()
            .map(DeclaredSpan::annotation)
            .map(use -> use + " on " + describe(use.element()))
            .collect(joining(" and "));
    boolean isInherited = !method.member().owner().equals(type);
    report.add(
        Problem.CONFLICTING_SPANS,
        isInherited && method.member().declarations().size() > 1 ? type : method.member().method(),
        "%s can have one span, but gets %s. Give it exactly one span annotation of its own."
            .formatted(describe(method.member().method()), sources));
  }

  private void checkValues(AnnotationUse use) {
    use.spanKind()
        .ifPresent(kind -> kind.settings().forEach(setting -> checkValue(use, kind, setting)));
  }

  private void checkValue(AnnotationUse use, SpanKind kind, SpanKind.Setting setting) {
    if (setting.isDollars()) {
      use.number(setting.element())
          .ifPresent(amount -> checkDollars(use, setting.element(), amount));
    } else {
      checkText(use, kind, setting.element());
    }
  }

  private void checkDollars(AnnotationUse use, String element, double amount) {
    if (amount < 0 || !Double.isFinite(amount)) {
      report.add(
          Problem.INVALID_VALUE,
          use,
          element,
          "The %s of %s is %s. Give a finite amount of US dollars, 0 or more, or leave it out."
              .formatted(element, use, amount));
    }
  }

  private void checkText(AnnotationUse use, SpanKind kind, String element) {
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
