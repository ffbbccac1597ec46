package dev.spanmint.springboot;

import dev.spanmint.sdk.TraceFileExporter;
import dev.spanmint.sdk.TraceTreeExporter;
import dev.spanmint.sdk.internal.RecordOnly;
import dev.spanmint.springboot.SpanmintProperties.TraceTree;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.data.LinkData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import io.opentelemetry.sdk.trace.samplers.SamplingDecision;
import io.opentelemetry.sdk.trace.samplers.SamplingResult;
import java.nio.file.Path;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;

/**
 * The trace file and the console tree. They get every trace, since a report on Boot's one in ten
 * would show a tenth of the cost. What a backend gets is unchanged.
 */
@ConditionalOnBooleanProperty(name = "spanmint.enabled", matchIfMissing = true)
final class LocalTraces {
  @Bean
  @ConditionalOnProperty("spanmint.trace-file")
  SpanProcessor spanmintTraceFile(SpanmintProperties properties) {
    String file = properties.traceFile();
    return file.isBlank()
        ? SpanProcessor.composite()
        : everySpanTo(TraceFileExporter.create(Path.of(file)));
  }

  @Bean
  @ConditionalOnProperty("spanmint.trace-tree")
  SpanProcessor spanmintTraceTree(SpanmintProperties properties) {
    return switch (properties.traceTree()) {
      case OFF -> SpanProcessor.composite();
      case ON -> everySpanTo(TraceTreeExporter.create());
      case VERBOSE -> everySpanTo(TraceTreeExporter.create().verbose());
    };
  }

  @Bean
  static BeanPostProcessor spanmintLocalSampling(ObjectProvider<SpanmintProperties> properties) {
    return new BootSampler(
        sampler -> areWanted(properties.getObject()) ? new RecordingAll(sampler) : sampler);
  }

  private static boolean areWanted(SpanmintProperties properties) {
    return !properties.traceFile().isBlank() || properties.traceTree() != TraceTree.OFF;
  }

  private static SpanProcessor everySpanTo(SpanExporter exporter) {
    return SimpleSpanProcessor.builder(exporter).setExportUnsampledSpans(true).build();
  }

  private record RecordingAll(Sampler sampler) implements Sampler {
    @Override
    public SamplingResult shouldSample(
        Context parent,
        String traceId,
        String name,
        SpanKind kind,
        Attributes attributes,
        List<LinkData> links) {
      SamplingResult result = sampler.shouldSample(parent, traceId, name, kind, attributes, links);
      return result.getDecision() == SamplingDecision.DROP ? new RecordOnly(result) : result;
    }

    @Override
    public String getDescription() {
      return "RecordingAll{" + sampler.getDescription() + "}";
    }
  }
}
