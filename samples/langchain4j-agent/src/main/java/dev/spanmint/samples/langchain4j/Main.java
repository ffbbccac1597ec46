package dev.spanmint.samples.langchain4j;

import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.spanmint.Spanmint;
import dev.spanmint.langchain4j.LangChain4jTracing;
import dev.spanmint.samples.kit.Live;
import dev.spanmint.samples.kit.Reply;
import dev.spanmint.samples.kit.Request;
import dev.spanmint.samples.kit.StandIn;
import dev.spanmint.samples.kit.Telemetry;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import java.io.IOException;
import java.util.Map;

/** Asks the concierge one question, and prints the trace and the answer. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    try (OpenTelemetrySdk openTelemetry = Telemetry.start("langchain4j-agent");
        StandIn standIn = StandIn.start(Main::scriptedReply)) {
      Concierge concierge = concierge(Spanmint.create(openTelemetry), claude(standIn));
      System.out.println(
          concierge.ask("conversation-1", "Any room for me and my dog on Friday or Saturday?"));
    }
  }

  static Concierge concierge(
      Spanmint spanmint, AnthropicChatModel.AnthropicChatModelBuilder builder) {
    ChatModel model =
        builder
            .modelName("claude-sonnet-5")
            .listeners(LangChain4jTracing.listener(spanmint))
            .build();
    Concierge concierge =
        LangChain4jTracing.traced(spanmint, AiServices.builder(Concierge.class))
            .chatModel(model)
            .chatMemoryProvider(conversation -> MessageWindowChatMemory.withMaxMessages(20))
            .contentRetriever(query -> Hotel.houseRules())
            .inputGuardrails(new NoCardNumbers())
            .tools(new Hotel())
            .executeToolsConcurrently()
            .toolArgumentsErrorHandler(ToolArgumentsErrorHandler.sendExceptionMessageToLlm())
            .toolExecutionErrorHandler(ToolExecutionErrorHandler.sendExceptionMessageToLlm())
            .build();
    return concierge;
  }

  private static AnthropicChatModel.AnthropicChatModelBuilder claude(StandIn standIn) {
    return Live.key().map(AnthropicChatModel.builder()::apiKey).orElseGet(() -> scripted(standIn));
  }

  static AnthropicChatModel.AnthropicChatModelBuilder scripted(StandIn standIn) {
    return AnthropicChatModel.builder().baseUrl(standIn.baseUrl() + "/v1/").apiKey("stand-in");
  }

  static Reply scriptedReply(Request request) {
    if (request.toolResults().isEmpty()) {
      return Reply.toolCall("free_rooms", Map.of("day", "Friday"))
          .andToolCall("free_rooms", Map.of("day", "Saturday"))
          .usage(540, 86)
          .afterMillis(400);
    }
    return Reply.text(
            request.toolResults().get(0) + " rooms are free on Friday, and dogs are welcome.")
        .usage(690, 24)
        .afterMillis(450);
  }
}
