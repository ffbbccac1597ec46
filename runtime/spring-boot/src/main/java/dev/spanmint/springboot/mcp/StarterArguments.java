package dev.spanmint.springboot.mcp;

import dev.spanmint.Spanmint;
import dev.spanmint.mcp.McpTracing;
import dev.spanmint.spi.Adapter;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanCreationException;
import org.springframework.beans.factory.BeanCurrentlyInCreationException;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.NamedBeanHolder;
import org.springframework.beans.factory.support.InstantiationStrategy;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;

/**
 * Hands traced arguments to the starters' {@code @Bean} methods. The beans themselves stay as they
 * are: routes and the application need a transport by its own class, and a second, primary bean
 * would change what is injected elsewhere.
 */
final class StarterArguments implements InstantiationStrategy {
  private static final String STARTERS = "org.springframework.ai.mcp.";

  /** Spring AI 1.0 has an SDK from before this class, whose transports have other methods. */
  private static final String OF_A_KNOWN_SDK = "io.modelcontextprotocol.json.TypeRef";

  private final InstantiationStrategy plain;
  private final ConfigurableListableBeanFactory beans;
  private final Environment environment;

  StarterArguments(
      InstantiationStrategy plain, ConfigurableListableBeanFactory beans, Environment environment) {
    this.plain = plain;
    this.beans = beans;
    this.environment = environment;
  }

  @Override
  @SuppressWarnings("NullAway") // It does not see that Spring's varargs are nullable too.
  public Object instantiate(
      RootBeanDefinition bean,
      @Nullable String name,
      BeanFactory owner,
      @Nullable Object factoryBean,
      Method method,
      @Nullable Object... arguments) {
    @Nullable Object[] given = arguments;
    if (name != null && method.getDeclaringClass().getName().startsWith(STARTERS)) {
      given = arguments.clone();
      for (int i = 0; i < given.length; i++) {
        given[i] = traced(name, method.getParameterTypes()[i], given[i]);
      }
    }
    return plain.instantiate(bean, name, owner, factoryBean, method, given);
  }

  /** Goes by name, since an application may have the client's starter or the server's alone. */
  private @Nullable Object traced(String bean, Class<?> parameter, @Nullable Object argument) {
    String type = parameter.getSimpleName();
    boolean client = type.matches("Mcp(Sync|Async)ClientConfigurer");
    boolean server = type.matches("McpServerTransportProvider(Base)?|McpStatelessServerTransport");
    if (argument == null || !(client || server)) {
      return argument;
    }
    if (!ClassUtils.isPresent(OF_A_KNOWN_SDK, parameter.getClassLoader())) {
      Adapter.warn(
          "Bean '%s' is not traced: MCP tracing needs Spring AI 1.1 or later.".formatted(bean));
      return argument;
    }
    Spanmint spanmint;
    try {
      spanmint = spanmintFor(bean);
    } catch (BeanCreationException failure) {
      if (!failure.contains(BeanCurrentlyInCreationException.class)) {
        throw failure;
      }
      Adapter.warn(
          "Bean '%s' is not traced, since the Spanmint bean depends on it. Inject the model or tools into your SpanmintCustomizer with @Lazy."
              .formatted(bean));
      return argument;
    }
    if (spanmint.isNoop()) {
      return argument;
    }
    try {
      McpTracing tracing = McpTracing.create(spanmint);
      return client
          ? new Clients(tracing, environment).tracingAfter(argument)
          : Servers.traced(tracing, parameter, argument);
    } catch (RuntimeException | LinkageError unknownVersion) {
      warnUntraced("Bean '" + bean + "'", unknownVersion);
      return argument;
    }
  }

  static void warnUntraced(String subject, Throwable cause) {
    Adapter.warn(
        "%s is not traced, since Spanmint could not reach its MCP transport (%s). Wrap the transport with McpTracing."
            .formatted(subject, cause));
  }

  /** The dependency is registered, so that sessions end before the SDK is shut down. */
  private Spanmint spanmintFor(String bean) {
    NamedBeanHolder<Spanmint> spanmint = beans.resolveNamedBean(Spanmint.class);
    beans.registerDependentBean(spanmint.getBeanName(), bean);
    return spanmint.getBeanInstance();
  }

  @Override
  public Object instantiate(RootBeanDefinition bean, @Nullable String name, BeanFactory owner) {
    return plain.instantiate(bean, name, owner);
  }

  @Override
  public Object instantiate(
      RootBeanDefinition bean,
      @Nullable String name,
      BeanFactory owner,
      Constructor<?> constructor,
      Object... arguments) {
    return plain.instantiate(bean, name, owner, constructor, arguments);
  }

  @Override
  public Class<?> getActualBeanClass(
      RootBeanDefinition bean, @Nullable String name, BeanFactory owner) {
    return plain.getActualBeanClass(bean, name, owner);
  }
}
