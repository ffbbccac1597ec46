package dev.spanmint.processor.conventions;

/**
 * The type of an attribute's value. The names are those of OpenTelemetry's {@code AttributeType}.
 */
public enum KeyType {
  STRING("string", "String", "stringKey"),
  BOOLEAN("boolean", "Boolean", "booleanKey"),
  LONG("long", "Long", "longKey"),
  DOUBLE("double", "Double", "doubleKey"),
  STRING_ARRAY("string[]", "List<String>", "stringArrayKey"),
  BOOLEAN_ARRAY("boolean[]", "List<Boolean>", "booleanArrayKey"),
  LONG_ARRAY("long[]", "List<Long>", "longArrayKey"),
  DOUBLE_ARRAY("double[]", "List<Double>", "doubleArrayKey"),
  /** A structured value, which may also be given as a string of JSON. */
  VALUE("json", "String", "stringKey");

  private final String label;
  private final String javaType;
  private final String factory;

  KeyType(String label, String javaType, String factory) {
    this.label = label;
    this.javaType = javaType;
    this.factory = factory;
  }

  static KeyType labelled(String label) {
    for (KeyType type : values()) {
      if (type.label.equals(label)) {
        return type;
      }
    }
    throw new IllegalArgumentException("Not an attribute type: " + label);
  }

  /** How data files and messages write the type, such as {@code string[]}. */
  public String label() {
    return label;
  }

  /** The type argument of a constant's {@code AttributeKey}. A structured value is JSON text. */
  public String javaType() {
    return javaType;
  }

  /** The {@code AttributeKey} method that makes such a constant. */
  public String factory() {
    return factory;
  }

  /** The method of the runtime's {@code Values} that converts a user's value to this type. */
  public String conversion() {
    return switch (this) {
      case STRING, VALUE -> "asString";
      case BOOLEAN -> "asBoolean";
      case LONG -> "asLong";
      case DOUBLE -> "asDouble";
      case STRING_ARRAY -> "asStrings";
      case BOOLEAN_ARRAY -> "asBooleans";
      case LONG_ARRAY -> "asLongs";
      case DOUBLE_ARRAY -> "asDoubles";
    };
  }

  /** Whether a key of this type may be set with a value of type {@code given}. */
  public boolean accepts(KeyType given) {
    return given == this || (this == VALUE && given == STRING);
  }
}
