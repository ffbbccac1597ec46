package dev.spanmint.springboot.metrics;

import dev.spanmint.semconv.GenAiMetric;
import org.springframework.util.ClassUtils;

/**
 * Names a metric as the conventions do, unless a framework has a meter of that name. Two meters
 * would then be added together, or the second refused, so ours begins with {@code spanmint}. The
 * class path decides, so that the name does not depend on which is registered first.
 */
final class MeterNames {
  private static final boolean SPRING_AI =
      isPresent("org.springframework.ai.chat.observation.ChatModelMeterObservationHandler");
  private static final boolean LANGCHAIN4J =
      isPresent("dev.langchain4j.micrometer.metrics.listeners.MicrometerMetricsChatModelListener");

  private MeterNames() {}

  static String of(GenAiMetric metric) {
    boolean taken =
        switch (metric) {
          case GEN_AI_CLIENT_TOKEN_USAGE -> SPRING_AI || LANGCHAIN4J;
          case GEN_AI_CLIENT_OPERATION_DURATION -> LANGCHAIN4J;
          default -> false;
        };
    return taken ? metric.metricName().replace("gen_ai.", "spanmint.") : metric.metricName();
  }

  private static boolean isPresent(String type) {
    return ClassUtils.isPresent(type, MeterNames.class.getClassLoader());
  }
}
