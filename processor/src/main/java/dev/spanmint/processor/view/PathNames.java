package dev.spanmint.processor.view;

import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The names that a {@code @ResultAttribute}'s path can use, in either language. */
public final class PathNames {
  private static final Pattern GETTER = Pattern.compile("(?:get|is)\\p{Lu}.*");
  private static final Set<String> OF_OBJECT = Set.of("getClass", "hashCode", "toString");

  private PathNames() {}

  /** As in JavaBeans: {@code getUrl} reads {@code url}, and {@code getURL} reads {@code URL}. */
  public static Optional<String> propertyOf(String method) {
    if (!GETTER.matcher(method).matches()) {
      return Optional.empty();
    }
    String name = method.replaceFirst("get|is", "");
    boolean isAcronym = name.length() > 1 && Character.isUpperCase(name.charAt(1));
    return Optional.of(
        isAcronym ? name : Character.toLowerCase(name.charAt(0)) + name.substring(1));
  }

  /** Whether every object has the method, which no path may call. */
  public static boolean isOfObject(String method) {
    return OF_OBJECT.contains(method);
  }

  /** The end of a path at a name that is not readable. A getter is offered as its property. */
  public static ReadingView.DeadEnd deadEnd(String name, Collection<String> readable) {
    return new ReadingView.DeadEnd(
        name, readable.stream().filter(each -> propertyOf(each).isEmpty()).sorted().toList());
  }
}
