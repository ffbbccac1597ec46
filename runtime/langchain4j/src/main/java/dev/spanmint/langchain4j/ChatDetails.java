package dev.spanmint.langchain4j;

import static java.util.Optional.ofNullable;

import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.spanmint.ChatSpan;
import dev.spanmint.usage.Usage;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Puts a request and its response on a span. */
final class ChatDetails {
  private ChatDetails() {}

  static void request(ChatSpan span, ChatRequest request) {
    ofNullable(request.maxOutputTokens()).ifPresent(span::maxTokens);
    ofNullable(request.temperature()).ifPresent(span::temperature);
    ofNullable(request.topP()).ifPresent(span::topP);
    ofNullable(request.topK()).ifPresent(span::topK);
    ofNullable(request.frequencyPenalty()).ifPresent(span::frequencyPenalty);
    ofNullable(request.presencePenalty()).ifPresent(span::presencePenalty);
    ofNullable(request.stopSequences()).ifPresent(span::stopSequences);
    ofNullable(request.responseFormat()).ifPresent(f -> span.outputType(lowerCase(f.type())));
    if (span.wantsContent()) {
      span.inputMessages(Messages.all(request.messages()));
    }
    if (span.wantsToolDefinitions() && !request.toolSpecifications().isEmpty()) {
      span.toolDefinitions(request.toolSpecifications().stream().map(Messages::tool).toList());
    }
  }

  /** Takes the usage that a hook in the client has read, which may be unknown. */
  static void usage(
      ChatSpan span, @Nullable ModelProvider provider, Usage tapped, ChatResponse response) {
    if (tapped.isKnown()) {
      span.usage(tapped);
    } else if (!RawReply.record(span, response.metadata()) && response.tokenUsage() != null) {
      span.usage(TokenCounts.of(provider, response.tokenUsage()));
    }
  }

  static void response(ChatSpan span, ChatResponse response) {
    // The AWS SDK has this word for a reply without an id.
    span.responseId("UNKNOWN".equals(response.id()) ? null : response.id())
        .responseModel(response.modelName());
    ofNullable(response.finishReason()).ifPresent(reason -> span.finishReason(lowerCase(reason)));
    if (span.wantsContent()) {
      span.outputMessages(List.of(Messages.of(response.aiMessage())));
    }
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
