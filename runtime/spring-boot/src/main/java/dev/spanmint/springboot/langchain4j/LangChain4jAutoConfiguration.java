package dev.spanmint.springboot.langchain4j;

import dev.spanmint.Spanmint;
import dev.spanmint.langchain4j.LangChain4jBeans;
import dev.spanmint.langchain4j.LangChain4jTracing;
import dev.spanmint.langchain4j.SpanmintModelListener;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.PriorityOrdered;

/**
 * Traces the beans that are LangChain4j's models, AI services or agentic systems.
 *
 * <p>A model bean of the application's own class needs a list of listeners in a field. Otherwise
 * its calls are traced only through services that are beans.
 */
@AutoConfiguration
// The listener cannot be loaded on a release of LangChain4j that lacks one of its interfaces.
@ConditionalOnClass(
    value = LangChain4jTracing.class,
    name = "dev.langchain4j.model.embedding.listener.EmbeddingModelListener")
public final class LangChain4jAutoConfiguration {
  LangChain4jAutoConfiguration() {}

  /** For models that are no beans. */
  @Bean
  @ConditionalOnMissingBean
  SpanmintModelListener spanmintModelListener(Spanmint spanmint) {
    return LangChain4jTracing.listener(spanmint);
  }

  @Bean
  @ConditionalOnBooleanProperty(name = "spanmint.enabled", matchIfMissing = true)
  static Tracing spanmintLangChain4jBeans(ObjectProvider<Spanmint> spanmint) {
    return new Tracing(spanmint);
  }

  /** It has priority so that it sees each bean before a proxy or a wrapper hides it. */
  record Tracing(ObjectProvider<Spanmint> spanmint) implements BeanPostProcessor, PriorityOrdered {
    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
      return LangChain4jBeans.trace(bean, spanmint::getObject);
    }

    @Override
    public int getOrder() {
      return LOWEST_PRECEDENCE;
    }
  }
}
