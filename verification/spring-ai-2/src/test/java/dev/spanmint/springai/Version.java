package dev.spanmint.springai;

import dev.spanmint.fixtures.Row;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.beans.BeanUtils;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.util.ClassUtils;

/** What the tests do differently on each major version of Spring AI, whose module supplies it. */
interface Version {
  char MAJOR = ChatModel.class.getPackage().getImplementationVersion().charAt(0);
  Version IN_USE =
      (Version)
          BeanUtils.instantiateClass(
              ClassUtils.resolveClassName("dev.spanmint.springai.SpringAi" + MAJOR, null));

  void addClients(GenericApplicationContext context, String url);

  /** Returns the names of the model beans that can receive a reply. */
  List<String> modelsFor(Row row);

  ChatOptions options(ChatModel model, String name);

  ChatModel openAiModel(String url, ObservationRegistry registry);
}
