package dev.spanmint.internal.content;

import dev.spanmint.content.Masker;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The state of encoding one attribute: its limit, its masking and what was lost on the way. */
final class Capture {
  /** How far the masker reads past the end of what is kept, to see a secret whole. */
  static final int MASKER_LOOKAHEAD = 4096;

  private static final int MAX_LABEL = 256;
  private static final String WITHHELD = "<withheld>";

  final int limit;
  private final String key;
  private final @Nullable Masker masker;
  private final BiConsumer<String, Throwable> faults;
  private long parseAllowance;
  private int skipAllowance;
  private boolean lossy;

  Capture(String key, int limit, @Nullable Masker masker, BiConsumer<String, Throwable> faults) {
    this.key = key;
    this.limit = limit;
    this.masker = masker;
    this.faults = faults;
    this.parseAllowance = 4L * parseWindow();
    this.skipAllowance = limit / 8;
  }

  Encoded finish(Node root) {
    root.grow(limit - root.size);
    StringBuilder out = new StringBuilder(root.size);
    root.write(out);
    return new Encoded(out.toString(), lossy || !root.complete);
  }

  boolean masks() {
    return masker != null;
  }

  int lookahead() {
    return masks() ? MASKER_LOOKAHEAD : 0;
  }

  String mask(String text) {
    if (masker == null) {
      return text;
    }
    try {
      return Objects.requireNonNull(masker.mask(key, text), "The masker returned null");
    } catch (Throwable e) {
      fault("Masking", e);
      return WITHHELD;
    }
  }

  /** A name or an id, which is kept whole unless it is absurdly long. */
  String label(@Nullable String name) {
    if (name == null || name.length() <= MAX_LABEL) {
      return name == null ? "" : name;
    }
    lose();
    return name.substring(0, MAX_LABEL) + TextNode.ELLIPSIS;
  }

  /** A label that is users' data, such as a map's key. */
  String maskedLabel(CharSequence name) {
    if (name instanceof String small && small.length() <= MAX_LABEL) {
      return label(mask(small));
    }
    Node text = TextNode.content(name, true, Escaping.NONE, this);
    text.grow(MAX_LABEL - text.size);
    lossy |= !text.complete;
    StringBuilder out = new StringBuilder(text.size);
    text.write(out);
    return out.toString();
  }

  /** How much of one JSON text is parsed: the limit, and some more for white space. */
  int parseWindow() {
    return limit + limit / 4 + 1024 + lookahead();
  }

  /**
   * Whether {@code length} more characters may be parsed. Many texts must not cost a window each.
   */
  boolean mayParse(int length) {
    if (length > parseAllowance) {
      return false;
    }
    parseAllowance -= length;
    return true;
  }

  /** Whether to read on after an element that wrote nothing, which the limit would never stop. */
  boolean maySkip() {
    lose();
    return skipAllowance-- > 0;
  }

  /** Notes that content is missing although no node is left incomplete. */
  void lose() {
    lossy = true;
  }

  void fault(String what, Throwable cause) {
    faults.accept(what, cause);
  }
}
