package dev.spanmint.internal.wire;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A provider's JSON, held as maps, lists, strings, numbers and booleans. Whatever is missing, null
 * or of an unexpected type reads as absent, so no reply can make a reader throw.
 */
public record Tree(@Nullable Object value) {
  /** Nothing. */
  public static final Tree ABSENT = new Tree(null);

  /** Returns a member of this object. */
  public Tree get(String name) {
    return value instanceof Map<?, ?> members ? new Tree(members.get(name)) : ABSENT;
  }

  /** Returns the names of this object's members. */
  Stream<String> names() {
    return value instanceof Map<?, ?> members
        ? members.keySet().stream().map(String::valueOf)
        : Stream.empty();
  }

  /** Returns this, or the other if this is absent. */
  public Tree or(Tree other) {
    return isPresent() ? this : other;
  }

  /** Tells whether this is anything but missing or null. */
  public boolean isPresent() {
    return value != null;
  }

  /** Returns this string. */
  public @Nullable String text() {
    return value instanceof String text ? text : null;
  }

  /** Returns this string, or else the one given. */
  public String text(String otherwise) {
    return value instanceof String text ? text : otherwise;
  }

  /** Returns this string, unless it is empty. */
  public @Nullable String nonEmptyText() {
    return value instanceof String text && !text.isEmpty() ? text : null;
  }

  /** Returns the {@code type} member, by which providers tell variants apart, or "". */
  public String type() {
    return get("type").text("");
  }

  /**
   * Returns this count, or the one given if it is absent. What no call can have used is -1, for
   * unknown: text, a fraction, a negative number, or one of over two billion.
   */
  public long count(long ifAbsent) {
    if (!(value instanceof Number number)) {
      return value == null ? ifAbsent : -1;
    }
    double amount = number.doubleValue();
    boolean possible = amount >= 0 && amount < Integer.MAX_VALUE && amount == Math.rint(amount);
    return possible ? (long) amount : -1;
  }

  /** Returns this number, or NaN. */
  public double number() {
    return value instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  /** Returns a member of a member, given their names with dots between. */
  public Tree at(String path) {
    int dot = path.indexOf('.');
    return dot < 0 || !isPresent()
        ? get(path)
        : get(path.substring(0, dot)).at(path.substring(dot + 1));
  }

  /** Passes on this number as a whole one. */
  public void ifCount(LongConsumer action) {
    if (value instanceof Number number) {
      action.accept(number.longValue());
    }
  }

  /** Passes on this number. */
  public void ifNumber(DoubleConsumer action) {
    if (value instanceof Number number) {
      action.accept(number.doubleValue());
    }
  }

  /** Returns the elements of this array. A lone value counts as an array of one. */
  public List<Tree> items() {
    return map(item -> item);
  }

  /** Returns the strings among the {@link #items}. */
  public List<String> texts() {
    List<String> texts = new ArrayList<>();
    for (Tree item : items()) {
      if (item.value instanceof String text) {
        texts.add(text);
      }
    }
    return texts;
  }

  /** Returns a view of the {@link #items} that translates only those that are read. */
  public <T> List<T> map(Function<Tree, T> translation) {
    List<?> items =
        value instanceof List<?> list ? list : value == null ? List.of() : List.of(value);
    return new AbstractList<>() {
      @Override
      public T get(int index) {
        return translation.apply(new Tree(items.get(index)));
      }

      @Override
      public int size() {
        return items.size();
      }
    };
  }
}
