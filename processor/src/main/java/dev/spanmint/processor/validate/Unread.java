package dev.spanmint.processor.validate;

import dev.spanmint.processor.view.AnnotationView;

/** Why nothing reads an annotation where it stands, and what to do about it. */
public enum Unread {
  NO_SPANS_IN_TYPE("the type declares no span. Add an annotation such as @Tool to a method"),
  JAVA_FIELD(Unread.NO_FIELDS + " Make the class a record"),
  KOTLIN_PROPERTY(Unread.NO_FIELDS + " Make it a constructor property of a data class"),
  VALUE_CLASS(
      "a value class is captured as what it wraps. Make the property private to hide it, put this on the parameters and properties of that type"),
  CONSTRUCTOR("a constructor has no span. Move it to a parameter of a traced method"),
  NO_SPAN(
      "no span is generated for the method in this type. Give the method a span annotation such"
          + " as @Tool, or move this to the declaration that has one"),
  CONTEXT_PARAMETER("a context parameter is not recorded. Make it an ordinary parameter"),
  NO_FUNCTION(
      "an accessor, a lambda or a local function has no span. Move the work to a member or"
          + " top-level function and annotate that");

  private static final String NO_FIELDS =
      "Spanmint reads no fields of a class, and an encoder that you register decides for itself.";

  private final String reasonAndFix;

  Unread(String reasonAndFix) {
    this.reasonAndFix = reasonAndFix;
  }

  /** Says so at the annotation. */
  public void report(AnnotationView use, Problems report) {
    report.add(
        Problem.NO_EFFECT,
        use,
        "%s on %s does nothing: %s, or remove it."
            .formatted(use, use.place().describe(), reasonAndFix));
  }
}
