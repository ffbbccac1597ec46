package dev.spanmint.processor.model;

import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import java.util.List;

/**
 * Reads attributes off a result.
 *
 * @param type what the readings start from: the value, a future's value or a stream's element
 */
public record ResultReader(
    List<TypeVariableName> typeVariables, TypeName type, List<Reading> readings) {

  /**
   * One attribute.
   *
   * @param steps what follows each dot on the way, such as {@code usage()} or a field's name
   */
  public record Reading(AttributeConstant attribute, List<String> steps) {}
}
