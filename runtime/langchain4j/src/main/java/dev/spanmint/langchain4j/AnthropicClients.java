package dev.spanmint.langchain4j;

import dev.langchain4j.model.anthropic.internal.client.AnthropicClient;
import dev.langchain4j.model.anthropic.internal.client.AnthropicClientBuilderFactory;
import dev.langchain4j.model.anthropic.internal.client.DefaultAnthropicClient;
import dev.langchain4j.spi.ServiceHelper;
import dev.spanmint.spi.WireFormat;

/**
 * Makes LangChain4j's own Anthropic client send through an {@link HttpTap}. LangChain4j finds it as
 * a service. It yields to any other factory.
 */
public final class AnthropicClients implements AnthropicClientBuilderFactory {
  /** For {@link java.util.ServiceLoader}. */
  public AnthropicClients() {}

  @Override
  public AnthropicClient.Builder<?, ?> get() {
    for (var factory : ServiceHelper.loadFactories(AnthropicClientBuilderFactory.class)) {
      // By name, since another class loader may have a copy that would yield to this one.
      if (!factory.getClass().getName().equals(getClass().getName())) {
        return factory.get();
      }
    }
    return Release.isTraceable() ? new Tapped() : DefaultAnthropicClient.builder();
  }

  private static final class Tapped extends DefaultAnthropicClient.Builder {
    @Override
    public DefaultAnthropicClient build() {
      httpClientBuilder(HttpTap.builder(httpClientBuilder, WireFormat.ANTHROPIC_MESSAGES));
      return super.build();
    }
  }
}
