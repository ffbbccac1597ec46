package dev.spanmint.springboot.mcp;

import io.micrometer.observation.ObservationHandler;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.support.AbstractAutowireCapableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Traces the clients and servers that Spring AI's MCP starters build. */
@AutoConfiguration
@ConditionalOnClass(name = "org.springframework.ai.mcp.McpToolUtils")
@ConditionalOnBooleanProperty(name = "spanmint.enabled", matchIfMissing = true)
public final class McpAutoConfiguration {
  McpAutoConfiguration() {}

  @Bean
  static BeanFactoryPostProcessor spanmintMcpStarters(Environment environment) {
    return beans -> {
      if (beans instanceof AbstractAutowireCapableBeanFactory factory) {
        factory.setInstantiationStrategy(
            new StarterArguments(factory.getInstantiationStrategy(), beans, environment));
      }
    };
  }

  @Bean
  ObservationHandler<?> spanmintMcpToolCaller() {
    return new ToolCaller();
  }
}
