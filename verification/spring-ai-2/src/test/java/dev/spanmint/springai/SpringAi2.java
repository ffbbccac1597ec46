package dev.spanmint.springai;

import dev.spanmint.fixtures.Row;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.context.support.GenericApplicationContext;

final class SpringAi2 implements Version {
  @Override
  public void addClients(GenericApplicationContext context, String url) {}

  @Override
  public List<String> modelsFor(Row row) {
    return switch (row.format()) {
      case "openai-chat" -> List.of("openAiChatModel");
      case "anthropic" -> List.of("anthropicChatModel");
      case "gemini" -> List.of("googleGenAiChatModel");
      default -> List.of();
    };
  }

  @Override
  public ChatOptions options(ChatModel model, String name) {
    return model.getOptions().mutate().model(name).build();
  }

  @Override
  public ChatModel openAiModel(String url, ObservationRegistry registry) {
    return OpenAiChatModel.builder()
        .options(
            OpenAiChatOptions.builder().baseUrl(url).apiKey(Application.KEY).model("gpt-5").build())
        .observationRegistry(registry)
        .build();
  }
}
