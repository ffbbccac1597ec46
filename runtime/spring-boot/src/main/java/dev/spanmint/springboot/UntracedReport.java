package dev.spanmint.springboot;

import static java.util.stream.Collectors.joining;

import dev.spanmint.spi.Adapter;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.KotlinDetector;

/** Tells of the beans whose annotations have no effect: all at start-up, and lazy ones later. */
final class UntracedReport {
  private record Finding(Class<?> type, List<Class<?>> annotated) {}

  private final ConfigurableListableBeanFactory beans;
  private final Map<String, Finding> findings = new LinkedHashMap<>();
  private final Set<String> traced = new HashSet<>();
  private final Set<String> told = new HashSet<>();
  private volatile boolean started;

  UntracedReport(ConfigurableListableBeanFactory beans) {
    this.beans = beans;
  }

  synchronized void traced(String bean) {
    traced.add(bean);
  }

  void untraced(String bean, Class<?> type, List<Class<?>> annotated) {
    synchronized (this) {
      if (told.add(bean)) {
        findings.put(bean, new Finding(type, annotated));
      }
    }
    if (started) {
      publish();
    }
  }

  void publish() {
    boolean atStartUp = !started;
    started = true;
    String text = takeFindings();
    if (text.isEmpty()) {
      return;
    }
    SpanmintProperties.UntracedBeans policy =
        beans.getBean(SpanmintProperties.class).untracedBeans();
    if (policy == SpanmintProperties.UntracedBeans.FAIL && atStartUp) {
      throw new IllegalStateException(text);
    }
    if (policy != SpanmintProperties.UntracedBeans.IGNORE) {
      Adapter.warn(text);
    }
  }

  private synchronized String takeFindings() {
    String text =
        findings.entrySet().stream()
            .filter(finding -> !isDecorated(finding.getKey(), finding.getValue()))
            .map(finding -> describe(finding.getKey(), finding.getValue()))
            .collect(joining("\n"));
    findings.clear();
    return text;
  }

  /** Tells whether the bean is the delegate of a bean that was made by {@code wrap}. */
  private boolean isDecorated(String bean, Finding finding) {
    Class<?> nearest = finding.annotated().get(0);
    return nearest.isInterface()
        && Stream.of(beans.getDependentBeans(bean))
            .anyMatch(user -> traced.contains(user) && beans.isTypeMatch(user, nearest));
  }

  private String describe(String bean, Finding finding) {
    return "Bean '%s' (%s) has Spanmint annotations but records no spans. %s"
        .formatted(bean, finding.type().getName(), fix(bean, finding));
  }

  private String fix(String bean, Finding finding) {
    Class<?> origin = finding.annotated().get(0);
    String wrapper = Wrappers.simpleNameFor(origin);
    if (Wrappers.of(origin).isEmpty()) {
      if (KotlinDetector.isKotlinType(finding.type())) {
        return "Add Spanmint's Kotlin compiler plugin to the build that compiles it.";
      }
      return "%s was not generated: put spanmint-processor on the annotation processor path of the build that compiles %s."
          .formatted(wrapper, origin.getSimpleName());
    }
    if (origin.isInterface()) {
      return "Return %s.wrap(spanmint, ...) from a @Bean method, or repeat the annotations on the class."
          .formatted(wrapper);
    }
    if (!origin.equals(finding.type())) {
      return "It only inherits them from %s: repeat one on %s, so that it gets a traced subclass of its own."
          .formatted(origin.getSimpleName(), finding.type().getSimpleName());
    }
    boolean hasFactoryMethod =
        beans.containsBeanDefinition(bean)
            && beans.getBeanDefinition(bean).getFactoryMethodName() != null;
    return (hasFactoryMethod
            ? "In its @Bean method, return new %s(spanmint, ...), or make the class a @Component."
            : "Spring could not construct its subclass: return new %s(spanmint, ...) from a @Bean method.")
        .formatted(wrapper);
  }
}
