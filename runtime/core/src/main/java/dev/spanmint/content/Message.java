package dev.spanmint.content;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One message to or from a model.
 *
 * @param role {@code system}, {@code user}, {@code assistant}, {@code tool} or a provider's own
 * @param parts not copied, so it may be a lazy view: only the parts that fit the limit are read
 * @param finishReason why the model stopped; recorded on output messages, as {@code stop} if null
 */
public record Message(String role, List<Part> parts, @Nullable String finishReason) {
  /** A text message from the user. */
  public static Message user(String text) {
    return of("user", Part.text(text));
  }

  /** A text message from the model. */
  public static Message assistant(String text) {
    return of("assistant", Part.text(text));
  }

  /** Instructions that are part of the chat history. */
  public static Message system(String text) {
    return of("system", Part.text(text));
  }

  /** A message with any role and parts. */
  public static Message of(String role, List<Part> parts) {
    return new Message(role, parts, null);
  }

  /** A message with any role and parts. */
  public static Message of(String role, Part... parts) {
    return of(role, Arrays.asList(parts));
  }

  /** This message with the reason why the model stopped. */
  public Message withFinishReason(String finishReason) {
    return new Message(role, parts, finishReason);
  }
}
