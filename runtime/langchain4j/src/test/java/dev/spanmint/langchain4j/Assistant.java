package dev.spanmint.langchain4j;

import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.ConversationId;
import java.util.concurrent.CompletableFuture;

interface Assistant {
  @Agent(name = "assistant")
  String ask(@MemoryId @ConversationId String conversation, @UserMessage String question);

  @Agent(name = "assistant")
  TokenStream stream(@MemoryId @ConversationId String conversation, @UserMessage String question);

  @Agent(name = "assistant")
  CompletableFuture<String> askLater(
      @MemoryId @ConversationId String conversation, @UserMessage String question);
}
