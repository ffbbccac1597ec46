package dev.spanmint.langchain4j;

import dev.langchain4j.model.openai.internal.DefaultOpenAiClient;
import dev.langchain4j.model.openai.internal.OpenAiClient;
import dev.langchain4j.model.openai.internal.spi.OpenAiClientBuilderFactory;
import dev.langchain4j.spi.ServiceHelper;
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
    for (var factory : ServiceHelper.loadFactories(OpenAiClientBuilderFactory.class)) {
      // By name, since another class loader may have a copy that would yield to this one.
      if (!factory.getClass().getName().equals(getClass().getName())) {
        return factory.get();
      }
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
