package dev.spanmint.internal.content;

import java.net.URI;
import java.net.URL;
import java.nio.CharBuffer;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The redacted values that one tree of spans has met, to tell whether a message quotes one. A value
 * can be passed down, returned or thrown up, so the whole tree shares this. Where a value's text is
 * not known, every message is taken to quote it. No method throws.
 */
public final class Secrets {
  private static final int MAX_CHARACTERS = 1 << 20;

  /** How the {@code toString()} of a record or a Kotlin data class starts. */
  private static final Pattern RECORD = Pattern.compile("\\w[\\[(]\\w++=");

  private volatile boolean watched;
  private volatile boolean someUnknown;
  private volatile boolean someUnopened;
  private volatile @Nullable Runs runs;

  /** Notes that a span of the tree records messages. Until then it learns no value's text. */
  public void watch() {
    watched = true;
  }

  public boolean isWatched() {
    return watched;
  }

  /** Notes a value that went by unread. */
  public void addUnknown() {
    someUnknown = true;
  }

  /** Notes an object that may hold a record with a redacted component. */
  public void addUnopened() {
    someUnopened = true;
  }

  /** Adds a value here and to the recent ones. It is asked for only if either has a use for it. */
  public void add(Supplier<?> source, RecentSecrets recent) {
    boolean known = false;
    try {
      // Read first: another thread may start to watch while the value is half read.
      boolean forTree = watched;
      known =
          (forTree || recent.isWatched())
              && Redacted.visit(source.get(), new Reader(forTree, recent))
              && forTree;
    } catch (Throwable unreadable) {
      // It stays unknown.
    }
    if (!known) {
      addUnknown();
    }
  }

  /**
   * Whether the message shares a run of characters with a value, as it stands or unescaped, or
   * spells out a record that may have come from an object that was not opened.
   */
  public boolean areQuotedIn(String message) {
    Runs known = runs;
    return someUnknown
        || (someUnopened && RECORD.matcher(message).find())
        || (known != null && Escapes.readings(message).stream().anyMatch(known::anyIn));
  }

  /**
   * Marks the exceptions that quote a secret, for the other trees that they pass through, as they
   * do by way of a future on a pool that passes no context on. There the secret's text is not
   * known.
   *
   * @param chain an exception, with its causes and those that it suppressed
   */
  public void follow(List<Throwable> chain) {
    for (Throwable exception : chain) {
      Secrets quoted = Carriers.secretsOf(exception);
      if (quoted != null && quoted != this) {
        addUnknown();
      }
    }
    for (Throwable exception : chain) {
      if (someUnknown || ((runs != null || (watched && someUnopened)) && isQuotedBy(exception))) {
        Carriers.put(exception, this);
      }
    }
  }

  private boolean isQuotedBy(Throwable exception) {
    try {
      String message = exception.getMessage();
      return message != null && (message.length() > MAX_CHARACTERS || areQuotedIn(message));
    } catch (Throwable unreadable) {
      return true;
    }
  }

  private synchronized Runs runs() {
    Runs existing = runs;
    if (existing == null) {
      existing = new Runs();
      runs = existing;
    }
    return existing;
  }

  /** Adds the text of each value. One that has none that is known does not hide the others. */
  private final class Reader implements Redacted.Visitor {
    private final boolean forTree;
    private final RecentSecrets recent;
    private int room = MAX_CHARACTERS;

    Reader(boolean forTree, RecentSecrets recent) {
      this.forTree = forTree;
      this.recent = recent;
    }

    @Override
    public boolean visit(Object value) {
      if (value == Redacted.UNOPENED) {
        addUnopened();
      } else if (!Redacted.isContainer(value)) {
        read(text(value));
      }
      return room > 0;
    }

    private void read(@Nullable CharSequence text) {
      if (text == null) {
        addUnknown();
        return;
      }
      String start = Redacted.copy(text, Math.min(text.length(), room));
      room -= start.length();
      recent.add(start);
      if (forTree && !someUnknown && room > 0) {
        runs().add(start);
      }
    }

    private static @Nullable CharSequence text(Object value) {
      if (value instanceof CharSequence text) {
        return text;
      } else if (value instanceof char[] password) {
        return CharBuffer.wrap(password);
      } else if (value instanceof URI || value instanceof URL) {
        return value + " " + Escapes.undo(value.toString());
      } else if (value instanceof Date || value instanceof Map.Entry) {
        return null;
      }
      Object simple = JdkValues.simplify(value);
      return simple instanceof Literal literal
          ? literal.json()
          : simple instanceof String text ? text : null;
    }
  }
}
