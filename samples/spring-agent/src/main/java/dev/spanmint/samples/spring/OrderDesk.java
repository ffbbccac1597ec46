package dev.spanmint.samples.spring;

import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.ConversationId;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Flux;

@Service
class OrderDesk {
  private final ChatClient chat;

  OrderDesk(ChatClient.Builder chat, OrderTools tools) {
    this.chat = chat.defaultTools(tools).build();
  }

  @Agent(name = "order-desk")
  @Nullable String ask(@ConversationId String conversation, String question) {
    return chat.prompt(question).call().content();
  }

  @Agent(name = "order-desk")
  Flux<String> stream(@ConversationId String conversation, String question) {
    return chat.prompt(question).stream().content();
  }
}
