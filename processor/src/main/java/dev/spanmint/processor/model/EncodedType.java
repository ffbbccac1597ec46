package dev.spanmint.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;

/** A type that captured content shows as a JSON object of its unredacted properties. */
public record EncodedType(TypeName type, List<Property> properties) {

  /** A member of the JSON object, and the method that gives its value. */
  public record Property(String name, String accessor) {}
}
