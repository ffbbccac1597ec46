package dev.spanmint.soak.adapters;

import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.spanmint.Spanmint;
import dev.spanmint.langchain4j.LangChain4jTracing;
import dev.spanmint.soak.Fate;
import dev.spanmint.soak.Node;
import dev.spanmint.soak.Turn;
import io.opentelemetry.context.Scope;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** An AI service's tool loop, blocking or streamed, alone or in an agent of the program's own. */
final class LangChain4j extends Scenario {
  interface Assistant {
    String ask(String question);

    TokenStream stream(String question);
  }

  private final Spanmint spanmint = ledger.getSpanmint();
  private final StandIn standIn = new StandIn(Format.OPENAI_TOOL_CALL, Format.OPENAI);
  private final Assistant assistant =
      LangChain4jTracing.traced(spanmint, AiServices.builder(Assistant.class))
          .chatModel(
              OpenAiChatModel.builder()
                  .baseUrl(standIn.url())
                  .apiKey(StandIn.KEY)
                  .modelName("m")
                  .listeners(LangChain4jTracing.listener(spanmint))
                  .build())
          .streamingChatModel(
              OpenAiStreamingChatModel.builder()
                  .baseUrl(standIn.url())
                  .apiKey(StandIn.KEY)
                  .modelName("m")
                  .listeners(LangChain4jTracing.listener(spanmint))
                  .build())
          .tools(new PaidTool())
          .executeToolsConcurrently()
          .toolArgumentsErrorHandler(ToolArgumentsErrorHandler.sendExceptionMessageToLlm())
          .toolExecutionErrorHandler(ToolExecutionErrorHandler.sendExceptionMessageToLlm())
          .build();

  @Override
  void take(long number) {
    Turn turn = new Turn(number, /* canBeAbandoned= */ true);
    boolean ownAgent = turn.flipCoin();
    // A stream is abandoned by never being started.
    List<Node> loop =
        turn.getFate() == Fate.IS_ABANDONED ? List.of() : expectedLoop(turn, "chat m");
    Node expected = turn.expectedAgent(ownAgent ? "a" : "Assistant", turn.getFate(), loop);
    standIn.during(turn, () -> expect(turn, expected, () -> work(turn, ownAgent)));
  }

  private void work(Turn turn, boolean ownAgent) {
    String prompt = StandIn.firstPrompt(turn.getNumber());
    if (ownAgent && blocks(turn)) {
      turn.agent(spanmint).run(agent -> assistant.ask(prompt));
    } else if (ownAgent) {
      read(
          LangChain4jTracing.tokenStream(turn.agent(spanmint), agent -> assistant.stream(prompt)),
          turn.getFate());
    } else {
      try (Scope scope = turn.scope(spanmint).makeCurrent()) {
        if (blocks(turn)) {
          assistant.ask(prompt);
        } else {
          read(assistant.stream(prompt), turn.getFate());
        }
      }
    }
  }

  private static void read(TokenStream stream, Fate fate) {
    if (fate == Fate.IS_ABANDONED) {
      return;
    }
    CompletableFuture<Void> done = new CompletableFuture<>();
    stream
        .onPartialResponseWithContext(
            (text, context) -> {
              if (fate == Fate.IS_CANCELLED) {
                context.streamingHandle().cancel();
                done.complete(null);
              }
            })
        .onCompleteResponse(response -> done.complete(null))
        .onError(done::completeExceptionally)
        .start();
    done.join();
  }

  @Override
  public void close() {
    standIn.close();
  }
}
