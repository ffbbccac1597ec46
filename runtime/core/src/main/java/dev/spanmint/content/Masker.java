package dev.spanmint.content;

/**
 * Rewrites content before it is recorded, to take out what must not leave the process.
 *
 * <p>A masker sees each string, number and map key on its own, unescaped. Of a text too long to
 * record it sees the start, with 4,096 characters more than are kept, so a secret up to that length
 * is never cut in half first. It may see a text more than once, and is called from many threads. If
 * it throws or returns null, nothing of that text is recorded: it shows as {@code <withheld>}, or
 * as {@code ...} if it was long.
 */
@FunctionalInterface
public interface Masker {
  /**
   * Returns what to record in place of {@code text}.
   *
   * @param key the attribute being recorded, such as {@code gen_ai.input.messages}
   */
  String mask(String key, String text);
}
