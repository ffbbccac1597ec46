package dev.spanmint.samples.kit;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One answer in a {@link Script}. Immutable.
 *
 * <pre>{@code
 * Reply.toolCall("get_weather", Map.of("city", "Cairo")).usage(512, 41).afterMillis(900)
 * }</pre>
 */
public final class Reply {
  record Call(String tool, Map<String, ?> arguments) {}

  record Failure(int status, String type, String message) {}

  record Usage(long input, long output, long cacheRead) {}

  private static final Usage NO_USAGE = new Usage(0, 0, 0);

  final String text;
  final List<Call> calls;
  final @Nullable Failure failure;
  final Usage usage;
  final Duration delay;

  private Reply(
      String text, List<Call> calls, @Nullable Failure failure, Usage usage, Duration delay) {
    this.text = text;
    this.calls = List.copyOf(calls);
    this.failure = failure;
    this.usage = usage;
    this.delay = delay;
  }

  /** The model says this. */
  public static Reply text(String text) {
    return new Reply(text, List.of(), null, NO_USAGE, Duration.ZERO);
  }

  /** The model asks for a tool. */
  public static Reply toolCall(String tool, Map<String, ?> arguments) {
    return text("").andToolCall(tool, arguments);
  }

  /** The API refuses, for example with 529 and {@code overloaded_error}. */
  public static Reply error(int status, String type, String message) {
    return new Reply("", List.of(), new Failure(status, type, message), NO_USAGE, Duration.ZERO);
  }

  /** This reply with one more tool call. */
  public Reply andToolCall(String tool, Map<String, ?> arguments) {
    List<Call> more = new ArrayList<>(calls);
    more.add(new Call(tool, arguments));
    return new Reply(text, more, failure, usage, delay);
  }

  /** This reply with these token counts. */
  public Reply usage(long inputTokens, long outputTokens) {
    Usage counts = new Usage(inputTokens, outputTokens, usage.cacheRead());
    return new Reply(text, calls, failure, counts, delay);
  }

  /** This reply with these further input tokens, read from the prompt cache. */
  public Reply cacheRead(long tokens) {
    return new Reply(text, calls, failure, new Usage(usage.input(), usage.output(), tokens), delay);
  }

  /** This reply, sent after the time that a model would take. */
  public Reply afterMillis(long millis) {
    return new Reply(text, calls, failure, usage, Duration.ofMillis(millis));
  }
}
