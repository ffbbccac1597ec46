package dev.spanmint.processor.check;

import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Names the entries by which later compilations find an {@code @AttributeSet}. A compiler cannot
 * search the class path, so each set leaves a tiny class that names it, in a package named after
 * its namespace.
 */
public final class SetEntries {
  /** The entry's constant, which holds the set's qualified name. */
  public static final String FIELD = "NAME";

  private static final String PREFIX = "Set_";
  private static final Pattern UNDERSCORES = Pattern.compile("_+");
  private static final Pattern ESCAPE = Pattern.compile("u(?!00[0-7])([0-9a-f]{4})");

  private SetEntries() {}

  /** The package that has the entries of a namespace, however that is punctuated. */
  public static String packageOf(String namespace) {
    return "dev.spanmint.sets.of_" + inAscii(Spelling.letters(namespace));
  }

  /** The simple name of a set's entry. */
  public static String nameOf(String set) {
    return PREFIX + inAscii(set.replace("_", "__").replace('.', '_'));
  }

  /** The sets that an entry may stand for, for a compiler that can see only its name. */
  public static List<String> setsOf(String entry) {
    String name = entry.substring(Math.min(PREFIX.length(), entry.length()));
    String unescaped =
        ESCAPE
            .matcher(name)
            .replaceAll(hex -> String.valueOf((char) HexFormat.fromHexDigits(hex.group(1))));
    return Stream.of(name, unescaped)
        .flatMap(each -> Stream.of(withDots(each, ".%s"), withDots(each, "%s.")))
        .distinct()
        .toList();
  }

  /** An odd run of underscores has a dot at one of its ends. */
  private static String withDots(String name, String oddRun) {
    return UNDERSCORES
        .matcher(name)
        .replaceAll(
            run -> {
              String halved = "_".repeat(run.group().length() / 2);
              return run.group().length() % 2 == 0 ? halved : oddRun.formatted(halved);
            });
  }

  /** These names become file names, which not every file system can spell. */
  private static String inAscii(String name) {
    StringBuilder ascii = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      ascii.append(c < 0x80 ? String.valueOf(c) : "u" + HexFormat.of().toHexDigits(c));
    }
    return ascii.toString();
  }
}
