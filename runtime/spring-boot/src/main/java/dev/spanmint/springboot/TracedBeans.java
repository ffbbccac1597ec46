package dev.spanmint.springboot;

import static java.util.Objects.requireNonNull;

import dev.spanmint.Spanmint;
import dev.spanmint.generated.Traced;
import dev.spanmint.generated.TracedFunction;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopConfigException;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.scope.ScopedObject;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.NamedBeanHolder;
import org.springframework.beans.factory.config.SmartInstantiationAwareBeanPostProcessor;
import org.springframework.beans.factory.support.AbstractAutowireCapableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Sees to it that each bean with Spanmint's annotations is either traced or reported.
 *
 * <p>A bean that is a JDK proxy of one annotated interface, such as a LangChain4j service, is
 * wrapped here. When a {@code @Bean} method calls {@code wrap} on another bean, the result has only
 * the traced interface, so that Spring starts, injects and closes that bean once. Around an object
 * that is no bean, it keeps the other interfaces.
 */
final class TracedBeans
    implements BeanFactoryPostProcessor, BeanPostProcessor, SmartInitializingSingleton {
  private final Set<Class<?>> beanClasses = ConcurrentHashMap.newKeySet();

  @SuppressWarnings("NullAway.Init") // Spring sets both before it makes any bean.
  private ConfigurableListableBeanFactory beans;

  @SuppressWarnings("NullAway.Init")
  private UntracedReport report;

  @Override
  public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
    this.beans = beans;
    report = new UntracedReport(beans);
    if (beans instanceof AbstractAutowireCapableBeanFactory factory) {
      factory.setInstantiationStrategy(
          new TracingInstantiation(
              factory.getInstantiationStrategy(), this::spanmintFor, this::isBean));
    }
  }

  /** By class, so that no prototype is kept alive. A singleton may also be registered by hand. */
  private boolean isBean(Object object) {
    return AopUtils.isAopProxy(object)
        || beanClasses.contains(object.getClass())
        || Stream.of(beans.getSingletonNames())
            .anyMatch(name -> beans.getSingleton(name) == object);
  }

  /**
   * Boot applies advice such as {@code @Transactional} by subclassing a bean, and what {@code wrap}
   * returns is final. Given a JDK proxy, it goes by interfaces.
   */
  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    return bean instanceof Traced && defeatsAdvice(bean.getClass(), name)
        ? new ProxyFactory(bean).getProxy(bean.getClass().getClassLoader())
        : bean;
  }

  private boolean defeatsAdvice(Class<?> type, String name) {
    if (!Modifier.isFinal(type.getModifiers()) || !(beans instanceof AbstractBeanFactory factory)) {
      return false;
    }
    try {
      for (BeanPostProcessor processor : factory.getBeanPostProcessors()) {
        if (processor instanceof SmartInstantiationAwareBeanPostProcessor proxying) {
          proxying.determineBeanType(type, name);
        }
      }
      return false;
    } catch (AopConfigException cannotSubclass) {
      return true;
    }
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    beanClasses.add(bean.getClass());
    Class<?> type = AopUtils.getTargetClass(bean);
    List<Class<?>> annotated = AnnotatedTypes.of(type);
    if (annotated.isEmpty() || bean instanceof ScopedObject) {
      return bean;
    }
    if (Traced.class.isAssignableFrom(type)
        || Wrappers.isWrapper(type)
        || TracedFunction.tracesInPlace(type, annotated.get(0))) {
      report.traced(name);
      return bean;
    }
    return wrapped(bean, name)
        .orElseGet(
            () -> {
              report.untraced(name, ClassUtils.getUserClass(type), annotated);
              return bean;
            });
  }

  @Override
  public void afterSingletonsInstantiated() {
    report.publish();
  }

  /**
   * A proxy of one interface, such as an AI service, is known by no type that its wrapper lacks.
   */
  private Optional<Object> wrapped(Object bean, String name) {
    Class<?>[] interfaces = bean.getClass().getInterfaces();
    if (!Proxy.isProxyClass(bean.getClass()) || interfaces.length != 1) {
      return Optional.empty();
    }
    return Wrappers.of(interfaces[0])
        .map(wrapper -> ReflectionUtils.findMethod(wrapper, "wrap", Spanmint.class, interfaces[0]))
        .map(wrap -> invoke(wrap, spanmintFor(name), bean));
  }

  private static Object invoke(Method wrap, Spanmint spanmint, Object bean) {
    ReflectionUtils.makeAccessible(wrap);
    return requireNonNull(ReflectionUtils.invokeMethod(wrap, null, spanmint, bean));
  }

  /** The dependency is registered, so that the bean is shut down before the SDK is. */
  private Spanmint spanmintFor(@Nullable String bean) {
    NamedBeanHolder<Spanmint> spanmint = beans.resolveNamedBean(Spanmint.class);
    if (bean != null) {
      beans.registerDependentBean(spanmint.getBeanName(), bean);
    }
    return spanmint.getBeanInstance();
  }
}
