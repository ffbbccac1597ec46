package dev.spanmint.internal.wire;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Cuts bytes, however they arrive, into the data of each server-sent event. */
public final class ServerSentEvents {
  private static final String DATA = "data:";
  private static final int OTHER_FIELD = -1;
  private static final byte[] NONE = {};

  private final boolean forContent;
  private final Predicate<JsonBuffer> listener;
  private final Runnable onMoreText;
  private final Consumer<JsonBuffer> onTotals;
  private @Nullable JsonBuffer data;
  private byte previous;

  /** How much of {@link #DATA} the line has begun with. */
  private int matched;

  /** That of the last event, if it brought output that is not kept. */
  private @Nullable EventTemplate template;

  /** The last event that fitted a template with running totals, until it is read. */
  private byte[] unread = NONE;

  /** The start of an event that may fit the template once the rest of it has come. */
  private byte[] begun = NONE;

  private boolean betweenEvents = true;

  /**
   * Starts with no bytes.
   *
   * @param listener takes an event, and tells whether it brought output
   * @param onMoreText takes the place of the listener for an event that differs from the last only
   *     in its text, unless content is wanted
   * @param onTotals takes the last of a run of those after all, if they have running totals
   */
  public ServerSentEvents(
      boolean forContent,
      Predicate<JsonBuffer> listener,
      Runnable onMoreText,
      Consumer<JsonBuffer> onTotals) {
    this.forContent = forContent;
    this.listener = listener;
    this.onMoreText = onMoreText;
    this.onTotals = onTotals;
  }

  public void take(byte[] bytes, int offset, int length) {
    if (begun.length == 0) {
      takeEvents(bytes, offset, offset + length);
    } else {
      byte[] joined =
          ByteBuffer.allocate(begun.length + length).put(begun).put(bytes, offset, length).array();
      begun = NONE;
      takeEvents(joined, 0, joined.length);
    }
  }

  private void takeEvents(byte[] bytes, int start, int end) {
    for (int at = start; at < end; ) {
      int repeated = template == null ? -1 : template.match(bytes, at, end);
      if (template != null && repeated >= 0) {
        unread = template.hasTotals() ? Arrays.copyOfRange(bytes, at, repeated) : NONE;
        onMoreText.run();
        at = repeated;
      } else if (template != null
          && end - at < EventTemplate.MAX_BYTES
          && !hasBlankLine(bytes, at, end)) {
        begun = Arrays.copyOfRange(bytes, at, end);
        at = end;
      } else {
        at = takeEvent(bytes, at, end);
      }
    }
  }

  private static boolean hasBlankLine(byte[] bytes, int start, int end) {
    for (int i = start + 1; i < end; i++) {
      boolean afterLine = bytes[i - 1] == '\n' || (bytes[i - 1] == '\r' && bytes[i] != '\n');
      if (afterLine && (bytes[i] == '\n' || bytes[i] == '\r')) {
        return true;
      }
    }
    return false;
  }

  /** Brings the running totals up to date. */
  public void catchUp() {
    byte[] last = unread;
    unread = NONE;
    for (byte next : last) {
      JsonBuffer event = take(next);
      if (event != null) {
        onTotals.accept(event);
      }
    }
  }

  /** Takes bytes until an event has ended or they have, and returns how far it got. */
  private int takeEvent(byte[] bytes, int start, int end) {
    catchUp();
    boolean whole = betweenEvents;
    betweenEvents = false;
    template = null;
    for (int i = start; i < end; ) {
      JsonBuffer event = take(bytes[i++]);
      if (event != null) {
        // The line feed of a CRLF belongs to this event, if it has come.
        if (previous == '\r' && i < end && bytes[i] == '\n') {
          previous = bytes[i++];
        }
        betweenEvents = true;
        if (listener.test(event) && whole && !forContent) {
          template = EventTemplate.of(bytes, start, i);
        }
        return i;
      }
    }
    return end;
  }

  /** Returns the event that a byte ends, if any. */
  private @Nullable JsonBuffer take(byte next) {
    boolean endsLine = next == '\r' || (next == '\n' && previous != '\r');
    previous = next;
    if (!endsLine && next != '\n') {
      continueLine(next);
    }
    return endsLine ? endLine() : null;
  }

  private void continueLine(byte next) {
    if (matched == DATA.length()) {
      data = data != null ? data : new JsonBuffer(Set.of(), forContent);
      data.write(next);
    } else if (matched != OTHER_FIELD) {
      matched = next == DATA.charAt(matched) ? matched + 1 : OTHER_FIELD;
    }
  }

  private @Nullable JsonBuffer endLine() {
    JsonBuffer event = data;
    boolean blank = matched == 0;
    matched = 0;
    if (event != null && blank) {
      data = null;
      return event;
    } else if (event != null) {
      event.write('\n');
    }
    return null;
  }
}
