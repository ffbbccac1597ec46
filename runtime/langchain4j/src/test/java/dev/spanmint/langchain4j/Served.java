package dev.spanmint.langchain4j;

import static io.opentelemetry.sdk.testing.assertj.OpenTelemetryAssertions.assertThat;

import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.service.TokenStream;
import dev.spanmint.samples.kit.Reply;
import dev.spanmint.samples.kit.Request;
import dev.spanmint.samples.kit.StandIn;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Real Anthropic models, against a stand-in that asks for the weather in two cities. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class Served extends Recorded {
  static final String ANSWER = "Sunny in Cairo, Sunny in Oslo";
  static final String CHAT = "chat " + MODEL;

  private StandIn server;

  @BeforeEach
  void startServer() throws IOException {
    server = StandIn.start(Served::reply);
  }

  @AfterEach
  void stopServer() {
    server.close();
  }

  private static Reply reply(Request request) {
    String question = request.question().lines().findFirst().orElseThrow();
    if (question.equals("refuse")) {
      return Reply.error(400, "invalid_request_error", "No");
    } else if (question.equals("slow")) {
      return Reply.text("Late").afterMillis(30_000);
    }
    return request.toolResults().isEmpty() && !question.equals("hello")
        ? Reply.toolCall("weather", Map.of("city", question))
            .andToolCall("weather", Map.of("city", "Oslo"))
            .usage(100, 10)
        : Reply.text(
                request.toolResults().isEmpty() ? "Hi" : String.join(", ", request.toolResults()))
            .usage(200, 20);
  }

  ChatModel model() {
    return model(List.of(LangChain4jTracing.listener(spanmint)));
  }

  ChatModel model(List<ChatModelListener> listeners) {
    return AnthropicChatModel.builder()
        .baseUrl(server.baseUrl() + "/v1/")
        .apiKey("stand-in")
        .modelName(MODEL)
        .listeners(listeners)
        .build();
  }

  StreamingChatModel streamingModel() {
    return AnthropicStreamingChatModel.builder()
        .baseUrl(server.baseUrl() + "/v1/")
        .apiKey("stand-in")
        .modelName(MODEL)
        .listeners(List.of(LangChain4jTracing.listener(spanmint)))
        .build();
  }

  static CompletableFuture<String> read(TokenStream stream) {
    StringBuilder text = new StringBuilder();
    CompletableFuture<String> answer = new CompletableFuture<>();
    stream
        .onPartialResponse(text::append)
        .onCompleteResponse(response -> answer.complete(text.toString()))
        .onError(answer::completeExceptionally)
        .start();
    return answer;
  }

  List<SpanData> childrenOf(SpanData parent) {
    return spans("").stream().filter(s -> s.getParentSpanId().equals(parent.getSpanId())).toList();
  }

  List<String> namesBelow(SpanData parent) {
    return childrenOf(parent).stream().map(SpanData::getName).toList();
  }

  void assertOneTrace() {
    assertThat(spans("").stream().map(SpanData::getTraceId).distinct()).hasSize(1);
    assertThat(Context.current()).isSameAs(Context.root());
  }
}
