package dev.spanmint.content;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable JSON object: names in order, with values that may be null. */
public final class Fields {
  private static final Fields EMPTY = new Fields();

  private final @Nullable Object[] namesAndValues;

  private Fields(@Nullable Object... namesAndValues) {
    this.namesAndValues = namesAndValues;
  }

  /** No fields. */
  public static Fields of() {
    return EMPTY;
  }

  /** One field. */
  public static Fields of(String name, @Nullable Object value) {
    return new Fields(name, value);
  }

  /** Two fields. */
  public static Fields of(String n1, @Nullable Object v1, String n2, @Nullable Object v2) {
    return new Fields(n1, v1, n2, v2);
  }

  /** Three fields. */
  public static Fields of(
      String n1,
      @Nullable Object v1,
      String n2,
      @Nullable Object v2,
      String n3,
      @Nullable Object v3) {
    return new Fields(n1, v1, n2, v2, n3, v3);
  }

  /** Four fields. */
  public static Fields of(
      String n1,
      @Nullable Object v1,
      String n2,
      @Nullable Object v2,
      String n3,
      @Nullable Object v3,
      String n4,
      @Nullable Object v4) {
    return new Fields(n1, v1, n2, v2, n3, v3, n4, v4);
  }

  /** Five fields. For more, use {@link #builder()}. */
  public static Fields of(
      String n1,
      @Nullable Object v1,
      String n2,
      @Nullable Object v2,
      String n3,
      @Nullable Object v3,
      String n4,
      @Nullable Object v4,
      String n5,
      @Nullable Object v5) {
    return new Fields(n1, v1, n2, v2, n3, v3, n4, v4, n5, v5);
  }

  /** Starts an object with any number of fields. */
  public static Builder builder() {
    return new Builder();
  }

  /** The number of fields. */
  public int size() {
    return namesAndValues.length / 2;
  }

  /** The name of the field at {@code index}. */
  public String name(int index) {
    return (String) Objects.requireNonNull(namesAndValues[2 * index], "name");
  }

  /** The value of the field at {@code index}. */
  public @Nullable Object value(int index) {
    return namesAndValues[2 * index + 1];
  }

  /** Collects fields in order. */
  public static final class Builder {
    private final List<@Nullable Object> namesAndValues = new ArrayList<>();

    private Builder() {}

    /** Appends a field. */
    public Builder add(String name, @Nullable Object value) {
      namesAndValues.add(name);
      namesAndValues.add(value);
      return this;
    }

    /** The fields added so far. */
    public Fields build() {
      return new Fields(namesAndValues.toArray());
    }
  }
}
