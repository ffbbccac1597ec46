package dev.spanmint.processor.check;

import java.util.Arrays;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;

/** The diagnostics of the attribute check. */
public enum Tag {
  UNKNOWN_ATTRIBUTE("UnknownAttribute", Diagnostic.Kind.ERROR),
  ATTRIBUTE_TYPE("AttributeType", Diagnostic.Kind.ERROR),
  NOT_INHERITABLE("NotInheritable", Diagnostic.Kind.ERROR),
  /** A redacted value in a call that makes it inherited. The processor uses this tag too. */
  REDACTED_ATTRIBUTE("RedactedAttribute", Diagnostic.Kind.ERROR),
  RETIRED_ATTRIBUTE("RetiredAttribute", Diagnostic.Kind.WARNING),
  SUSPECT_ATTRIBUTE("SuspectAttribute", Diagnostic.Kind.WARNING),
  UNTRACED_INSTANCE("UntracedInstance", Diagnostic.Kind.WARNING),
  /** An annotation inside a body, where no processor sees it. The processor uses this tag too. */
  NO_EFFECT("NoEffect", Diagnostic.Kind.ERROR),
  /** A fault of ours, not of the user's code. */
  CHECK_FAILED("CheckFailed", Diagnostic.Kind.WARNING),
  CHECK_OPTION("CheckOption", Diagnostic.Kind.ERROR);

  private final String label;
  private final Diagnostic.Kind level;

  Tag(String label, Diagnostic.Kind level) {
    this.label = label;
    this.level = level;
  }

  /** What stands in brackets at the start of a message. */
  public String label() {
    return label;
  }

  /** Error or warning. */
  public Diagnostic.Kind level() {
    return level;
  }

  /** Whether this very declaration has {@code @SuppressWarnings("spanmint:Label")}. */
  boolean isSuppressedOn(Element declaration) {
    SuppressWarnings suppressed = declaration.getAnnotation(SuppressWarnings.class);
    return suppressed != null && Arrays.asList(suppressed.value()).contains("spanmint:" + label);
  }

  /** Whether the declaration, or one around it, suppresses this diagnostic. */
  boolean isSuppressedAt(Element declaration) {
    for (Element e = declaration; e != null; e = e.getEnclosingElement()) {
      if (isSuppressedOn(e)) {
        return true;
      }
    }
    return false;
  }
}
