package dev.spanmint.langchain4j;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.model.anthropic.AnthropicChatResponseMetadata;
import dev.langchain4j.model.chat.response.ChatResponseMetadata;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatResponseMetadata;
import dev.langchain4j.model.openai.OpenAiChatResponseMetadata;
import dev.langchain4j.model.openai.OpenAiResponsesChatResponseMetadata;
import dev.spanmint.ChatSpan;
import dev.spanmint.spi.ReplyReader;
import dev.spanmint.spi.WireFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the provider's own reply, which some of LangChain4j's optional modules keep. */
final class RawReply {
  private static final Pattern FAILURE =
      Pattern.compile("\"error\"\\s*:\\s*[{\"]|\"finish_reason\"\\s*:\\s*\"error\"");

  /** On its own, such a code would pass for a refusal, which an accepted stream is not. */
  private static final Pattern STATUS_4XX =
      Pattern.compile("(\"code\"\\s*:\\s*)\"?4\\d\\d\"?(?=\\s*[,}])");

  private RawReply() {}

  /** Puts the reply's figures on the span, and tells whether there was a reply to read. */
  static boolean record(ChatSpan span, ChatResponseMetadata response) {
    // By name, since a test of the type would load a class that may be absent.
    switch (response.getClass().getName()) {
      case "dev.langchain4j.model.openai.OpenAiChatResponseMetadata" -> {
        var kept = (OpenAiChatResponseMetadata) response;
        return record(
            span, WireFormat.OPENAI_CHAT, kept.rawHttpResponse(), kept.rawServerSentEvents());
      }
      case "dev.langchain4j.model.openai.OpenAiResponsesChatResponseMetadata" -> {
        var kept = (OpenAiResponsesChatResponseMetadata) response;
        return record(
            span, WireFormat.OPENAI_RESPONSES, kept.rawHttpResponse(), kept.rawServerSentEvents());
      }
      case "dev.langchain4j.model.anthropic.AnthropicChatResponseMetadata" -> {
        var kept = (AnthropicChatResponseMetadata) response;
        return record(
            span,
            WireFormat.ANTHROPIC_MESSAGES,
            kept.rawHttpResponse(),
            kept.rawServerSentEvents());
      }
      case "dev.langchain4j.model.googleai.GoogleAiGeminiChatResponseMetadata" -> {
        return GeminiReply.record(span, (GoogleAiGeminiChatResponseMetadata) response);
      }
      default -> {
        return false;
      }
    }
  }

  private static boolean record(
      ChatSpan span,
      WireFormat format,
      @Nullable SuccessfulHttpResponse http,
      @Nullable List<ServerSentEvent> events) {
    if (events != null && !events.isEmpty()) {
      recordStream(span, format, events);
      return true;
    }
    String body = http == null ? null : http.body();
    if (body == null || body.isEmpty()) {
      return false;
    }
    recordWhole(span, format, body);
    return true;
  }

  private static void recordStream(ChatSpan span, WireFormat format, List<ServerSentEvent> events) {
    // Apart from the span, which would take each event for a chunk that arrives now.
    ReplyReader reader = ReplyReader.of(format, true);
    String failure = null;
    for (ServerSentEvent event : events) {
      String data = String.valueOf(event.data());
      read(reader, event(data));
      if (failure == null && format == WireFormat.OPENAI_CHAT && reportsFailure(data)) {
        failure = data;
      }
    }
    if (failure != null) {
      recordFailureWithin(span, format, failure);
    }
    span.streaming().usage(reader.usage());
  }

  private static boolean reportsFailure(String data) {
    return data.contains("\"error\"") && FAILURE.matcher(data).find();
  }

  /** LangChain4j passes over a chunk that reports a failure. It reads as a whole reply does. */
  static void recordFailureWithin(ChatSpan span, WireFormat format, String chunk) {
    recordWhole(span, format, STATUS_4XX.matcher(chunk).replaceAll("$1null"));
  }

  private static void recordWhole(ChatSpan span, WireFormat format, String json) {
    ReplyReader reader = ReplyReader.of(format, span, false);
    read(reader, json);
    reader.record();
  }

  /** Returns the server-sent event that has this data. */
  static String event(String data) {
    return "data:" + data.replace("\n", "\ndata:") + "\n\n";
  }

  static void read(ReplyReader reader, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    reader.read(bytes, 0, bytes.length);
  }
}
