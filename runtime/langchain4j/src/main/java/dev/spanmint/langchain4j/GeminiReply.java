package dev.spanmint.langchain4j;

import dev.langchain4j.model.googleai.GoogleAiGeminiChatResponseMetadata;
import dev.spanmint.ChatSpan;
import dev.spanmint.spi.ReplyReader;
import dev.spanmint.spi.WireFormat;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The reply of Gemini that a thread is parsing. The listener hears of it next, on that thread.
 * Under an HTTP client that mixes streams on a thread or moves them, it may go unrecognised.
 */
final class GeminiReply {
  /** Not a {@code ThreadLocal}, so that a pooled thread holds no class of ours. */
  private static final Map<Thread, GeminiReply> LATEST =
      Collections.synchronizedMap(new WeakHashMap<>());

  private static final Pattern ID = Pattern.compile("\"responseId\"\\s*:\\s*\"([^\"]*)\"");
  private static final Pattern FAILURE = Pattern.compile("\\s*\\{\\s*\"error\"");

  private final boolean streamed = ListenerCaller.mayBeStream();
  private final ReplyReader reader = ReplyReader.of(WireFormat.GEMINI, streamed);
  private boolean grounded;
  private @Nullable String failure;

  private GeminiReply() {}

  /** Takes a whole reply, a chunk, or the JSON of another module that shares the parser. */
  static void see(String json) {
    GeminiReply reply = LATEST.get(Thread.currentThread());
    boolean answers = json.contains("\"candidates\"") || json.contains("\"promptFeedback\"");
    if (answers || json.contains("\"usageMetadata\"")) {
      if (reply == null || !reply.goesOnWith(json, answers)) {
        reply = new GeminiReply();
        LATEST.put(Thread.currentThread(), reply);
      }
      reply.read(json);
    } else if (reply != null && FAILURE.matcher(json).lookingAt()) {
      reply.failure = json;
    }
  }

  /** Drops what a cancelled or untraced call has left on this thread. */
  static void forget() {
    LATEST.remove(Thread.currentThread());
  }

  /** Puts this thread's reply on the span, and tells whether it is the one of this response. */
  static boolean record(ChatSpan span, GoogleAiGeminiChatResponseMetadata response) {
    GeminiReply reply = LATEST.remove(Thread.currentThread());
    if (reply == null
        || (response.id() != null && !response.id().equals(reply.reader.responseId()))
        || (response.groundingMetadata() != null && !reply.grounded)) {
      return false;
    }
    if (reply.failure != null) {
      RawReply.recordFailureWithin(span, WireFormat.GEMINI, reply.failure);
    }
    (reply.streamed ? span.streaming() : span).usage(reply.reader.usage());
    return true;
  }

  private boolean goesOnWith(String json, boolean answers) {
    if (!streamed) {
      return false;
    }
    Matcher id = ID.matcher(json);
    String own = reader.responseId();
    return (own != null && id.find()) ? own.equals(id.group(1)) : !(answers && reader.isComplete());
  }

  private void read(String json) {
    grounded |= json.contains("\"groundingMetadata\"");
    RawReply.read(reader, streamed ? RawReply.event(json) : json);
    // Asking makes the reader parse a whole reply, and so let go of its text.
    reader.isComplete();
  }
}
