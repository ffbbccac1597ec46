package dev.spanmint;

import static java.util.Objects.requireNonNull;

import dev.spanmint.content.Encoder;
import dev.spanmint.content.Masker;
import dev.spanmint.internal.price.Prices;
import io.opentelemetry.api.OpenTelemetry;
import java.nio.file.Path;
import java.time.Clock;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link Spanmint}. They win over the environment, and a bad one throws. */
public final class SpanmintBuilder {
  private static final int DEFAULT_CONTENT_LENGTH = 32_768;

  final OpenTelemetry openTelemetry;
  final Prices.Builder prices = Prices.builder();
  final Map<Class<?>, Encoder<?>> encoders = new LinkedHashMap<>();
  final Set<Profile> profiles = EnumSet.noneOf(Profile.class);
  @Nullable Conventions conventions;
  @Nullable ContentCapture capture;
  boolean captureToolDefinitions;
  boolean exceptionMessages;
  int maxContentLength = DEFAULT_CONTENT_LENGTH;
  @Nullable Masker masker;
  boolean metrics = true;
  Clock clock = Clock.systemUTC();
  @Nullable TokenEstimator estimator;
  @Nullable Path priceFile;

  SpanmintBuilder(OpenTelemetry openTelemetry) {
    this.openTelemetry = openTelemetry;
  }

  /** Chooses the edition of the conventions. The default is {@link Conventions#V1_41}. */
  public SpanmintBuilder conventions(Conventions conventions) {
    this.conventions = requireNonNull(conventions, "conventions");
    return this;
  }

  /** Adds the attributes that some backends need beyond the conventions. None by default. */
  public SpanmintBuilder profile(Profile... profiles) {
    for (Profile profile : profiles) {
      this.profiles.add(requireNonNull(profile, "profile"));
    }
    return this;
  }

  /** Records prompts, replies, arguments and results on spans. Off by default. */
  public SpanmintBuilder captureContent(boolean capture) {
    return captureContent(capture ? ContentCapture.SPAN_ONLY : ContentCapture.NO_CONTENT);
  }

  /** Chooses where prompts, replies, arguments and results are recorded. */
  public SpanmintBuilder captureContent(ContentCapture capture) {
    this.capture = requireNonNull(capture, "capture");
    return this;
  }

  /** Records the tools on offer to a model, whether or not content is captured. Off by default. */
  public SpanmintBuilder captureToolDefinitions(boolean capture) {
    this.captureToolDefinitions = capture;
    return this;
  }

  /** Records exception messages even with capture off. They often quote prompts and arguments. */
  public SpanmintBuilder exceptionMessages(boolean record) {
    this.exceptionMessages = record;
    return this;
  }

  /** Limits each captured value to this many characters: at least 64, and 32,768 by default. */
  public SpanmintBuilder maxContentLength(int characters) {
    if (characters < ContentSettings.MIN_LENGTH) {
      throw new IllegalArgumentException(
          "maxContentLength must be at least "
              + ContentSettings.MIN_LENGTH
              + ", not "
              + characters);
    }
    this.maxContentLength = characters;
    return this;
  }

  /** Passes every captured text and exception message through a hook before it is recorded. */
  public SpanmintBuilder masker(Masker masker) {
    this.masker = requireNonNull(masker, "masker");
    return this;
  }

  /** Says how captured values of a type are written. Without one, they show as the type's name. */
  public <T> SpanmintBuilder encoder(Class<T> type, Encoder<? super T> encoder) {
    encoders.put(requireNonNull(type, "type"), requireNonNull(encoder, "encoder"));
    return this;
  }

  /** Turns metrics on, as they are by default, or off. */
  public SpanmintBuilder metrics(boolean record) {
    this.metrics = record;
    return this;
  }

  /** Sets the clock that dates a call for its price. Spans keep the SDK's own clock. */
  public SpanmintBuilder clock(Clock clock) {
    this.clock = requireNonNull(clock, "clock");
    return this;
  }

  /** Estimates the usage of calls that report none, and marks them as estimated. Off by default. */
  public SpanmintBuilder estimator(TokenEstimator estimator) {
    this.estimator = requireNonNull(estimator, "estimator");
    return this;
  }

  /** Adds a model's price, or overrides the one in the price file or the bundled table. */
  public SpanmintBuilder price(String provider, String model, ModelPrice price) {
    prices.price(provider, model, price);
    return this;
  }

  /** Prices a name such as a deployment or an ARN as the model that it stands for. */
  public SpanmintBuilder alias(String provider, String alias, String model) {
    prices.alias(provider, alias, model);
    return this;
  }

  /**
   * Reads prices and aliases from this file, in place of the one in {@code SPANMINT_PRICE_FILE}.
   */
  public SpanmintBuilder priceFile(Path file) {
    this.priceFile = requireNonNull(file, "file");
    return this;
  }

  /**
   * Returns the configured instance.
   *
   * @throws IllegalArgumentException if the price file cannot be read, with its line and the cause
   */
  public Spanmint build() {
    return build(System.getenv(), System.getProperties());
  }

  Spanmint build(Map<String, String> variables, Properties properties) {
    Faults faults = new Faults();
    return new Spanmint(new Recorder(this, new Environment(variables, properties, faults), faults));
  }
}
