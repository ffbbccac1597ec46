package dev.spanmint.langchain4j;

import dev.langchain4j.model.openai.internal.DefaultOpenAiClient;
import dev.langchain4j.model.openai.internal.OpenAiClient;
import dev.langchain4j.model.openai.internal.spi.OpenAiClientBuilderFactory;
import dev.spanmint.spi.WireFormat;

/**
 * Makes LangChain4j's own OpenAI client send through an {@link HttpTap}. LangChain4j finds it as a
 * service. It yields to any other factory.
 */
public final class OpenAiClients implements OpenAiClientBuilderFactory {
  /** For {@link java.util.ServiceLoader}. */
  public OpenAiClients() {}

  @Override
  public OpenAiClient.Builder<?, ?> get() {
    var other = Factories.otherThan(this, OpenAiClientBuilderFactory.class);
    if (other.isPresent()) {
      return other.get().get();
    }
    return Release.isTraceable() ? new Tapped() : DefaultOpenAiClient.builder();
  }

  private static final class Tapped extends DefaultOpenAiClient.Builder {
    @Override
    public DefaultOpenAiClient build() {
      httpClientBuilder(HttpTap.builder(httpClientBuilder, WireFormat.OPENAI_CHAT));
      return super.build();
    }
  }
}
