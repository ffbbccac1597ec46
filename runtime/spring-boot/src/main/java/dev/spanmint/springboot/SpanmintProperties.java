package dev.spanmint.springboot;

import static java.util.Optional.ofNullable;

import dev.spanmint.ContentCapture;
import dev.spanmint.Conventions;
import dev.spanmint.Profile;
import dev.spanmint.SpanmintBuilder;
import io.opentelemetry.api.common.AttributeKey;
import java.io.File;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code spanmint.*} properties. One that is not set leaves its environment variable in force.
 *
 * @param enabled Whether to trace. When false, the Spanmint bean records nothing and beans are left
 *     as they are.
 * @param captureContent Whether to record prompts, replies, arguments and results.
 * @param contentDestination Where captured content is recorded.
 * @param captureToolDefinitions Whether to record the tools on offer to a model.
 * @param exceptionMessages Whether to record exception messages even when content is not captured.
 * @param maxContentLength Most characters in one captured value.
 * @param metrics Whether to record metrics.
 * @param metricAttributes Inherited attributes, such as a tenant, that also label the metrics of
 *     cost and tokens.
 * @param alwaysCount Whether spend and budgets work even when no telemetry is exported.
 * @param propagateIds Whether to send the conversation, user and inherited attributes to other
 *     services, and accept theirs.
 * @param conventions Edition of the GenAI semantic conventions.
 * @param profiles Backends whose own attributes are added to the spans.
 * @param priceFile File of prices and aliases that override the bundled ones.
 * @param providers Provider that answers at each host or host:port, such as a gateway.
 * @param untracedBeans What to do about a bean whose annotations would have no effect.
 * @param traceFile File to which every span is appended as OTLP JSON, for spanmint-report.
 * @param traceTree Whether to print every trace to standard output as a tree.
 */
@ConfigurationProperties("spanmint")
public record SpanmintProperties(
    @DefaultValue("true") boolean enabled,
    @Nullable Boolean captureContent,
    @DefaultValue("span-only") ContentCapture contentDestination,
    @DefaultValue("false") boolean captureToolDefinitions,
    @DefaultValue("false") boolean exceptionMessages,
    @DefaultValue("32768") int maxContentLength,
    @DefaultValue("true") boolean metrics,
    @DefaultValue List<String> metricAttributes,
    @DefaultValue("false") boolean alwaysCount,
    @DefaultValue("false") boolean propagateIds,
    @Nullable Conventions conventions,
    @DefaultValue List<Profile> profiles,
    @Nullable File priceFile,
    @DefaultValue Map<String, String> providers,
    @DefaultValue("warn") UntracedBeans untracedBeans,
    @DefaultValue("") String traceFile,
    @DefaultValue("off") TraceTree traceTree) {

  /** Whether to print every trace to standard output as a tree. */
  public enum TraceTree {
    /** Print nothing. */
    OFF,
    /** Print a line for each span. */
    ON,
    /** Also print each span's attributes, errors and captured content. */
    VERBOSE
  }

  /** What to do about a bean whose annotations would have no effect. */
  public enum UntracedBeans {
    /** Log a warning with the fix. */
    WARN,
    /** Stop the application from starting. */
    FAIL,
    /** Say nothing. */
    IGNORE
  }

  void applyTo(SpanmintBuilder builder, int attributeLengthLimit) {
    builder
        .captureToolDefinitions(captureToolDefinitions)
        .exceptionMessages(exceptionMessages)
        .alwaysCount(alwaysCount)
        .propagateIds(propagateIds)
        .maxContentLength(Math.min(maxContentLength, attributeLengthLimit))
        .metrics(metrics);
    if (captureContent != null) {
      builder.captureContent(captureContent ? contentDestination : ContentCapture.NO_CONTENT);
    }
    if (!profiles.isEmpty()) {
      builder.profile(profiles.toArray(Profile[]::new));
    }
    metricAttributes.forEach(name -> builder.metricAttribute(AttributeKey.stringKey(name)));
    providers.forEach(builder::provider);
    ofNullable(conventions).ifPresent(builder::conventions);
    ofNullable(priceFile).map(File::toPath).ifPresent(builder::priceFile);
  }
}
