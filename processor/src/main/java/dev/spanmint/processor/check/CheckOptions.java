package dev.spanmint.processor.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The build's settings for the check.
 *
 * @param allowed keys that draw nothing; one that ends in {@code *} stands for a prefix
 */
public record CheckOptions(boolean enabled, List<String> allowed) {
  private static final String CHECK = "spanmint.check";
  private static final String ALLOW = "spanmint.allow";

  /** The names of the {@code -A} options, for the processor's supported options. */
  public static final Set<String> NAMES = Set.of(CHECK, ALLOW);

  /** The check is on, and no key is exempt. */
  public static final CheckOptions DEFAULT = new CheckOptions(true, List.of());

  /**
   * Reads {@code -Aspanmint.check=off} and {@code -Aspanmint.allow=a,b.*}.
   *
   * @throws IllegalArgumentException if a value makes no sense
   */
  static CheckOptions ofProcessor(Map<String, String> options) {
    List<String> arguments = new ArrayList<>();
    if (options.containsKey(CHECK)) {
      arguments.add("check=" + valueOf(options, CHECK));
    }
    arguments.add("allow=" + valueOf(options, ALLOW));
    return ofPlugin(arguments);
  }

  /**
   * Reads the arguments of {@code -Xplugin:"Spanmint check=off allow=a,b.*"}.
   *
   * @throws IllegalArgumentException if an argument makes no sense
   */
  public static CheckOptions ofPlugin(List<String> arguments) {
    boolean enabled = true;
    List<String> allowed = new ArrayList<>();
    for (String argument : arguments) {
      String value = argument.substring(argument.indexOf('=') + 1);
      if (argument.startsWith("check=")) {
        enabled = isOn(value);
      } else if (argument.startsWith("allow=")) {
        Arrays.stream(value.split("[,\\s]+")).filter(key -> !key.isEmpty()).forEach(allowed::add);
      } else {
        throw new IllegalArgumentException(
            Finding.quote(argument) + " is not an option. Use check=off or allow=key,prefix.*");
      }
    }
    return new CheckOptions(enabled, List.copyOf(allowed));
  }

  /** The plugin arguments that mean the same. */
  List<String> arguments() {
    return List.of(enabled ? "check=on" : "check=off", "allow=" + String.join(",", allowed));
  }

  /** Whatever either set of options exempts is exempt. */
  CheckOptions and(CheckOptions other) {
    List<String> both = new ArrayList<>(allowed);
    both.addAll(other.allowed);
    return new CheckOptions(enabled && other.enabled, List.copyOf(both));
  }

  boolean exempts(String key) {
    for (String entry : allowed) {
      if (entry.endsWith("*")
          ? key.regionMatches(0, entry, 0, entry.length() - 1)
          : key.equals(entry)) {
        return true;
      }
    }
    return !enabled;
  }

  private static String valueOf(Map<String, String> options, String name) {
    String value = options.get(name);
    return value == null ? "" : value;
  }

  private static boolean isOn(String value) {
    return switch (value.strip().toLowerCase(Locale.ROOT)) {
      case "on", "true" -> true;
      case "off", "false" -> false;
      default ->
          throw new IllegalArgumentException(
              "The check is \"on\" or \"off\", not " + Finding.quote(value) + ".");
    };
  }
}
