package dev.spanmint.langchain4j;

import dev.langchain4j.model.anthropic.internal.client.AnthropicClient;
import dev.langchain4j.model.anthropic.internal.client.AnthropicClientBuilderFactory;
import dev.langchain4j.model.anthropic.internal.client.DefaultAnthropicClient;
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
    var other = Factories.otherThan(this, AnthropicClientBuilderFactory.class);
    if (other.isPresent()) {
      return other.get().get();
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
