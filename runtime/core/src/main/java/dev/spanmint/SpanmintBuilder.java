package dev.spanmint;

import static java.util.Objects.requireNonNull;

import dev.spanmint.content.Encoder;
import dev.spanmint.content.Masker;
import dev.spanmint.internal.content.ContentEncoder;
import dev.spanmint.internal.settings.Settings;
import dev.spanmint.internal.span.Inheritance;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.wire.Hosts;
import dev.spanmint.spi.extension.BackendProfile;
import dev.spanmint.spi.extension.LazyType;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/** The settings of a {@link Spanmint}. They win over the environment, and a bad one throws. */
public final class SpanmintBuilder {
  private final Settings settings;
  private final Set<Profile> profiles = EnumSet.noneOf(Profile.class);
  private final List<BackendProfile> ownProfiles = new ArrayList<>();

  SpanmintBuilder(OpenTelemetry openTelemetry) {
    settings = new Settings(openTelemetry);
  }

  /** Chooses the edition of the conventions. The default is {@link Conventions#V1_41}. */
  public SpanmintBuilder conventions(Conventions conventions) {
    settings.edition = requireNonNull(conventions, "conventions").edition;
    return this;
  }

  /** Adds the attributes that some backends need beyond the conventions. None by default. */
  public SpanmintBuilder profile(Profile... profiles) {
    for (Profile profile : profiles) {
      this.profiles.add(requireNonNull(profile, "profile"));
    }
    return this;
  }

  /** Adds the attributes that a backend of your own needs. */
  public SpanmintBuilder profile(BackendProfile profile) {
    ownProfiles.add(requireNonNull(profile, "profile"));
    return this;
  }

  /**
   * Labels the cost, token, unpriced and budget metrics with an inherited attribute, as text. After
   * 1,000 values of a key, or 1,800 labelled series of a metric, new ones share {@code _other}.
   *
   * @throws IllegalArgumentException if the key is one that cannot be inherited
   */
  public SpanmintBuilder metricAttribute(AttributeKey<?> key) {
    String name = requireNonNull(key, "key").getKey();
    String refusal = name.isBlank() ? "it has no name" : Inheritance.refusal(name);
    if (refusal != null) {
      throw new IllegalArgumentException(
          "\"" + name + "\" cannot label metrics: it cannot be inherited, since " + refusal + ".");
    }
    settings.metricAttributes.add(name);
    return this;
  }

  /**
   * Keeps a span open for as long as a result of this type, which traced code returns, is at work.
   */
  public <T> SpanmintBuilder lazyType(Class<T> type, LazyType<T> binding) {
    settings.lazyTypes.add(
        new Settings.Lazy<>(requireNonNull(type, "type"), requireNonNull(binding, "binding")));
    return this;
  }

  /** Records prompts, replies, arguments and results on spans. Off by default. */
  public SpanmintBuilder captureContent(boolean capture) {
    return captureContent(capture ? ContentCapture.SPAN_ONLY : ContentCapture.NO_CONTENT);
  }

  /** Chooses where prompts, replies, arguments and results are recorded. */
  public SpanmintBuilder captureContent(ContentCapture capture) {
    settings.capture = requireNonNull(capture, "capture").mode();
    return this;
  }

  /** Records the tools on offer to a model, whether or not content is captured. Off by default. */
  public SpanmintBuilder captureToolDefinitions(boolean capture) {
    settings.captureToolDefinitions = capture;
    return this;
  }

  /**
   * Records exception messages even with capture off. They often quote prompts and arguments.
   *
   * <p>The messages of causes and suppressed exceptions are included, and all lose what can hold a
   * credential. An address is cut to its scheme, host and port. Unless quotes or brackets enclose
   * it, the rest of its line keeps only plain words and short numbers, since a password or a query
   * can hold spaces. A path after {@code GET} or {@code path:} is kept from the API's version on,
   * as far as it is made of lower-case words.
   */
  public SpanmintBuilder exceptionMessages(boolean record) {
    settings.exceptionMessages = record;
    return this;
  }

  /**
   * Limits each captured value to this many characters: at least 64, and 32,768 by default.
   *
   * <p>A text that is cut ends in {@code ...}. A value is read only as far as it is recorded, so
   * text after a data URL longer than the limit is lost. JSON text set on {@code
   * gen_ai.input.messages} is scanned from its end for the newest messages, over 16,777,216
   * characters or about 2.5 times the limit, whichever is more. Messages that start before that are
   * lost.
   */
  public SpanmintBuilder maxContentLength(int characters) {
    if (characters < ContentEncoder.MIN_LIMIT) {
      throw new IllegalArgumentException(
          "maxContentLength must be at least " + ContentEncoder.MIN_LIMIT + ", not " + characters);
    }
    settings.maxContentLength = characters;
    return this;
  }

  /** Passes every captured text and exception message through a hook before it is recorded. */
  public SpanmintBuilder masker(Masker masker) {
    settings.masker = requireNonNull(masker, "masker");
    return this;
  }

  /** Says how captured values of a type are written. Without one, they show as the type's name. */
  public <T> SpanmintBuilder encoder(Class<T> type, Encoder<? super T> encoder) {
    settings.encoders.put(requireNonNull(type, "type"), requireNonNull(encoder, "encoder"));
    return this;
  }

  /** Turns metrics on, as they are by default, or off. */
  public SpanmintBuilder metrics(boolean record) {
    settings.metrics = record;
    return this;
  }

  /**
   * Sends the conversation, the user and inherited attributes to other services as baggage, and
   * accepts theirs. They are kept out of model calls. Off by default: any caller can claim any id.
   *
   * <p>Under the OpenTelemetry Java agent, a request to a model does carry the ids if its model
   * span is never made current, unless one of Spanmint's adapters sends it.
   */
  public SpanmintBuilder propagateIds(boolean propagate) {
    settings.propagateIds = propagate;
    return this;
  }

  /**
   * Keeps {@code spend()} and budgets working with an {@code OpenTelemetry} that records nothing,
   * with which Spanmint otherwise does no work at all. Off by default.
   */
  public SpanmintBuilder alwaysCount(boolean count) {
    settings.alwaysCount = count;
    return this;
  }

  /** Sets the clock that dates a call for its price. Spans keep the SDK's own clock. */
  public SpanmintBuilder clock(Clock clock) {
    settings.clock = requireNonNull(clock, "clock");
    return this;
  }

  /** Estimates the usage of calls that report none, and marks them as estimated. Off by default. */
  public SpanmintBuilder estimator(TokenEstimator estimator) {
    settings.tokenizer = requireNonNull(estimator, "estimator")::estimate;
    return this;
  }

  /**
   * Names the provider that answers at a host, such as a gateway or a server of your own, for every
   * adapter and for other libraries' spans. Its calls are then priced as that provider's.
   *
   * @param host a name or an address in any case, or {@code host:port} for that port alone
   * @param name a {@code gen_ai.provider.name}, such as {@code openai}, or one of your own
   */
  public SpanmintBuilder provider(String host, String name) {
    String key = Hosts.key(requireNonNull(host, "host"));
    if (requireNonNull(name, "name").isBlank()) {
      throw new IllegalArgumentException("The name of the provider at " + host + " is blank");
    }
    settings.providers.put(key, name.strip());
    return this;
  }

  /** Adds a model's price, or overrides the one in the price file or the bundled table. */
  public SpanmintBuilder price(String provider, String model, ModelPrice price) {
    settings.prices.price(provider, model, requireNonNull(price, "price").listed());
    return this;
  }

  /**
   * Prices a name such as a deployment or an ARN as the model that it stands for.
   *
   * <p>If that model has no price, the calls have no cost and one warning is logged. An alias may
   * name another, up to 32 deep.
   */
  public SpanmintBuilder alias(String provider, String alias, String model) {
    settings.prices.alias(provider, alias, model);
    return this;
  }

  /**
   * Reads prices and aliases from this file, in place of the one in {@code SPANMINT_PRICE_FILE}.
   *
   * <p>The file is JSON of up to 8 MB, with at most 1,000 prices for a model. 4 MB can be read in a
   * heap of 64 MB, and 8 MB in 128 MB. It may have comments, trailing commas, a free-text {@code
   * source}, numbers such as {@code "$2.50"} or {@code "200k"}, and dates such as {@code 1 June
   * 2026}. A key whose value is {@code null} counts as absent. A region such as {@code eu} also
   * covers AWS's {@code eu-west-1}.
   */
  public SpanmintBuilder priceFile(Path file) {
    settings.priceFile = requireNonNull(file, "file");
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
    List<BackendProfile> all = new ArrayList<>();
    for (Profile profile : profiles) {
      all.add(profile.among(profiles));
    }
    all.addAll(ownProfiles);
    settings.profiles = all;
    return new Spanmint(new Recorder(settings, variables, properties));
  }
}
