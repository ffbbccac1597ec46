package dev.spanmint.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Optional;

/**
 * A parameter of a span helper, and what the span does with it.
 *
 * @param label its name in captured content
 * @param isInherited whether the spans below get its attribute too
 * @param isContent whether it is captured when content capture is on
 * @param secrecy how much of it no exception message may quote
 */
public record Argument(
    String name,
    String label,
    TypeName type,
    List<IdKind> ids,
    Optional<AttributeConstant> attribute,
    boolean isInherited,
    boolean isContent,
    Secrecy secrecy) {

  /** How much of a value is redacted. */
  public enum Secrecy {
    NONE("noSecrets"),
    /** It may hold a record with a redacted component. */
    PARTS("anything"),
    WHOLE("hiddenSecrets");

    private final String returns;

    Secrecy(String returns) {
      this.returns = returns;
    }

    /** The method of the runtime's {@code Returns} that says this of a result. */
    public String returns() {
      return returns;
    }
  }
}
