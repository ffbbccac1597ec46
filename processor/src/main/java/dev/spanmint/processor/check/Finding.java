package dev.spanmint.processor.check;

/** One mistake, not yet tied to a place in the source. */
public record Finding(Tag tag, String text) {
  private static final int LONGEST_QUOTE = 120;

  /** The whole diagnostic, starting with its tag. */
  public String message() {
    return "[" + tag.label() + "] " + text;
  }

  /** Reports an instance that should have been made by its wrapper's constructor. */
  public static Finding ofUntraced(String type, String constructor) {
    return new Finding(
        Tag.UNTRACED_INSTANCE,
        "This %s records no spans. Use %s(spanmint, ...).".formatted(type, constructor));
  }

  /** Reports a bug in the check itself. */
  static Finding ofFault(Throwable fault, String place) {
    StackTraceElement[] frames = fault.getStackTrace();
    return new Finding(
        Tag.CHECK_FAILED,
        ("Spanmint could not check %s: %s%s. This is a bug in Spanmint; please report it. To"
                + " switch the check off, pass -Aspanmint.check=off, or \"-Xplugin:Spanmint"
                + " check=off\" where no processor runs, or give the Kotlin plugin check=off.")
            .formatted(place, fault, frames.length == 0 ? "" : " at " + frames[0]));
  }

  /** The user's text in quotes, on one line, with whatever is invisible or a look-alike escaped. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < Math.min(text.length(), LONGEST_QUOTE); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~') {
        quoted.append(String.format("\\u%04x", (int) c));
      } else {
        quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
      }
    }
    return quoted.append(text.length() > LONGEST_QUOTE ? "...\"" : "\"").toString();
  }
}
