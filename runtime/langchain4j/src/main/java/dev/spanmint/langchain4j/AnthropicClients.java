package dev.spanmint.langchain4j;

import dev.langchain4j.model.anthropic.internal.client.AnthropicClient;
import dev.langchain4j.model.anthropic.internal.client.AnthropicClientBuilderFactory;
import dev.langchain4j.model.anthropic.internal.client.DefaultAnthropicClient;
import dev.langchain4j.spi.ServiceHelper;
import dev.spanmint.spi.WireFormat;

/**
 * Makes LangChain4j's own Anthropic client tell the listener where it sends a call. LangChain4j
 * finds it as a service. It yields to any other factory.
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
    return Release.isTraceable() ? new Announcing() : DefaultAnthropicClient.builder();
  }

  private static final class Announcing extends DefaultAnthropicClient.Builder {
    @Override
    public DefaultAnthropicClient build() {
      Faults.quietly(
          () ->
              customHeaders(
                  Destination.announcing(
                      WireFormat.ANTHROPIC_MESSAGES, baseUrl, customHeadersSupplier)));
      return super.build();
    }
  }
}
