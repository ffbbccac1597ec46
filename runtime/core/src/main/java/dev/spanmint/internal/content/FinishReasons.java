package dev.spanmint.internal.content;

import dev.spanmint.content.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Brings providers' reasons for stopping to the conventions' five. Others pass through. */
public final class FinishReasons {
  /** The reasons of a call that ended without giving one. */
  public static final List<String> NEVER_CAME = List.of("error");

  private FinishReasons() {}

  public static List<String> normalised(Object reasons) {
    if (!(reasons instanceof List<?> list)) {
      return List.of(normalise(reasons.toString()));
    }
    String[] normalised = new String[list.size()];
    for (int i = 0; i < normalised.length; i++) {
      Object reason = list.get(i);
      normalised[i] = reason == null ? "error" : normalise(reason.toString());
    }
    return List.of(normalised);
  }

  /** Gives each message its own reason, normalised, or else the call's. */
  public static List<Message> on(List<Message> messages, @Nullable String otherwise) {
    List<Message> finished = new ArrayList<>();
    for (Message message : messages) {
      String reason = message.finishReason() != null ? message.finishReason() : otherwise;
      finished.add(reason == null ? message : message.withFinishReason(normalise(reason)));
    }
    return finished;
  }

  private static String normalise(String reason) {
    return switch (reason.toLowerCase(Locale.ROOT)) {
      case "stop", "end_turn", "stop_sequence", "complete", "completed" -> "stop";
      case "length",
          "max_tokens",
          "max_output_tokens",
          "model_context_window_exceeded",
          "model_length" ->
          "length";
      case "tool_call", "tool_calls", "tool_use", "function_call", "tool_execution" -> "tool_call";
      case "content_filter", "content_filtered", "refusal", "safety", "guardrail_intervened" ->
          "content_filter";
      case "error", "failed" -> "error";
      default -> reason;
    };
  }
}
