package dev.spanmint.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import dev.spanmint.fixtures.Warnings;
import dev.spanmint.samples.kit.Reply;
import dev.spanmint.samples.kit.StandIn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Runs alone, on an old release, from {@code .ci/langchain4j-versions}. */
class UntraceableReleaseTest extends Recorded {
  interface Talker {
    TokenStream talk(String question);
  }

  @Test
  void setUpSaysSoOnceAndTheCallWorks() throws IOException {
    assumeFalse(Releases.has("dev.langchain4j.model.embedding.response.EmbeddingResponse"));
    List<SpanmintModelListener> made = new ArrayList<>();
    List<String> logged = Warnings.during(() -> made.add(LangChain4jTracing.listener(spanmint)));
    SpanmintModelListener listener = made.get(0);

    assertThat(logged).singleElement().asString().contains("Use 1.19 or later");
    try (StandIn server = StandIn.start(request -> Reply.text("Hi"))) {
      assertThat(Warnings.during(() -> assertThat(talk(server, listener)).isEqualTo("Hi")))
          .isEmpty();
    }
    // Spring lists a bean's methods.
    assertThat(listener.getClass().getDeclaredMethods()).isNotEmpty();
  }

  private String talk(StandIn server, SpanmintModelListener listener) {
    Talker talker =
        AiServices.create(
            Talker.class,
            AnthropicStreamingChatModel.builder()
                .baseUrl(server.baseUrl() + "/v1/")
                .apiKey("stand-in")
                .modelName(MODEL)
                .listeners(List.of(listener, LangChain4jTracing.listener(spanmint)))
                .build());
    CompletableFuture<String> answer = new CompletableFuture<>();
    LangChain4jTracing.tokenStream(spanmint.agent("talker"), agent -> talker.talk("Hello"))
        .onCompleteResponse(response -> answer.complete(response.aiMessage().text()))
        .onError(answer::completeExceptionally)
        .start();
    return answer.join();
  }
}
