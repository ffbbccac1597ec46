package dev.spanmint.report;

import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file's text, one OTLP record at a time, so that a broken record spoils no other. Line ends
 * cannot divide them: a record may be pretty-printed, or follow a cut one on its line. So a record
 * is known by its first key, which cannot occur in a string, where quotes are escaped.
 */
final class Records extends Reader {
  private static final Pattern START =
      Pattern.compile("\\{\\s*\"(resource(Spans|Logs|Metrics)?|scope(Spans|Logs|Metrics))\"");
  private static final int LOOKAHEAD = 64;
  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private final Reader source;
  private final char[] buffer = new char[1 << 16];
  private final Matcher start = START.matcher(CharBuffer.wrap(buffer));
  private int position;
  private int limit;
  private boolean exhausted;
  private boolean endsEarly;
  private long line = 1;
  private boolean atLineStart = true;
  private boolean ended = true;

  /** Whether this record is known to be one resource's part, and so holds no other. */
  private boolean bare;

  // The first and last characters of this record that are not blank, or 0 before there is one.
  private char first;
  private char last;

  private long openBraces;
  private long lineWithNoStart;

  Records(Reader source) {
    this.source = source;
  }

  /** Skips what is left of this record, and tells whether there is another. */
  boolean next() throws IOException {
    skip(Long.MAX_VALUE);
    ended = false;
    first = 0;
    last = 0;
    openBraces = 0;
    lineWithNoStart = 0;
    fill();
    bare = atFirstKey() && !atWrapper();
    return position < limit;
  }

  long line() {
    return line;
  }

  /**
   * Skips what is left of this record. Returns its last line that closes a brace which nothing
   * opened, as the tail of a record does and a logger's text does not, or 0 if there is none.
   */
  long lineWithNoStart() throws IOException {
    skip(Long.MAX_VALUE);
    return lineWithNoStart;
  }

  /** Whether the compressed data broke off. */
  boolean endsEarly() {
    return endsEarly;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    int count = 0;
    while (count < length && !ended) {
      fill();
      if (position == limit || (buffer[position] == '{' && startsAnother())) {
        ended = true;
      } else {
        into[offset + count++] = take();
        count += takePlain(into, offset + count, length - count);
      }
    }
    return count == 0 && ended ? -1 : count;
  }

  /** Copies at one go up to the next brace or line end, and returns how much that was. */
  private int takePlain(char[] into, int offset, int length) {
    if (first == 0 || atLineStart) {
      return 0;
    }
    int from = position;
    int to = from;
    int most = Math.min(limit, from + length);
    while (to < most && buffer[to] != '{' && buffer[to] != '}' && buffer[to] != '\n') {
      to++;
    }
    for (int i = to - 1; i >= from; i--) {
      if (buffer[i] > ' ') {
        last = buffer[i];
        break;
      }
    }
    System.arraycopy(buffer, from, into, offset, to - from);
    position = to;
    return to - from;
  }

  private char take() {
    char next = buffer[position++];
    if (next == BYTE_ORDER_MARK && atLineStart) {
      return ' ';
    }
    countBraces(next);
    atLineStart = next == '\n';
    if (atLineStart) {
      line++;
    } else if (next > ' ') {
      first = first == 0 ? next : first;
      last = next;
    }
    return next;
  }

  /** Starts afresh on a line that continues no other, since braces in strings need not match. */
  private void countBraces(char next) {
    if (atLineStart && next > ' ' && next != '}') {
      openBraces = 0;
    }
    if (next == '{') {
      openBraces++;
    } else if (next == '}' && openBraces > 0) {
      openBraces--;
    } else if (next == '}') {
      lineWithNoStart = line;
    }
  }

  private boolean startsAnother() {
    if (first == 0 || !atFirstKey()) {
      return false;
    }
    boolean listed = first == '[' || (!bare && !atWrapper() && !atLineStart);
    return !(listed && (last == '[' || last == ','));
  }

  private boolean atFirstKey() {
    return mayStart() && start.region(position, limit).lookingAt();
  }

  private boolean atWrapper() {
    return start.group(2) != null;
  }

  /** Spares nearly all objects the pattern. */
  private boolean mayStart() {
    return position + 3 < limit
        && (buffer[position + 1] != '"' || isAt(2, 'r', 'e') || isAt(2, 's', 'c'));
  }

  private boolean isAt(int ahead, char one, char next) {
    return buffer[position + ahead] == one && buffer[position + ahead + 1] == next;
  }

  private void fill() throws IOException {
    while (limit - position < LOOKAHEAD && !exhausted) {
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      limit -= position;
      position = 0;
      try {
        int count = source.read(buffer, limit, buffer.length - limit);
        exhausted = count < 0;
        limit += Math.max(count, 0);
      } catch (EOFException cut) {
        exhausted = true;
        endsEarly = true;
      }
    }
  }

  @Override
  public void close() {
    // Each record's parser closes this, but the file goes on.
  }
}
