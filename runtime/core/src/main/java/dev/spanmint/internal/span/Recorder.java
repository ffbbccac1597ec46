package dev.spanmint.internal.span;

import static java.util.Objects.requireNonNull;

import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.faults.Faults;
import dev.spanmint.internal.faults.Headroom;
import dev.spanmint.internal.price.Prices;
import dev.spanmint.internal.settings.Environment;
import dev.spanmint.internal.settings.ExceptionSignal;
import dev.spanmint.internal.settings.Settings;
import dev.spanmint.internal.signals.Events;
import dev.spanmint.internal.signals.InstrumentationScope;
import dev.spanmint.internal.signals.Metrics;
import dev.spanmint.internal.usage.Estimate;
import dev.spanmint.internal.usage.Ledger;
import dev.spanmint.internal.usage.OperationKind;
import dev.spanmint.internal.wire.Providers;
import dev.spanmint.semconv.CoreAttributes;
import dev.spanmint.semconv.GenAiAttributes;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.TracerProvider;
import io.opentelemetry.context.Context;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** What all spans of one {@code Spanmint} share: its settings and its OpenTelemetry handles. */
public final class Recorder {
  private static final Set<Recorder> RECORDING = Collections.newSetFromMap(new WeakHashMap<>());

  /** Backs the spans that {@code current()} gives when there is none. */
  public static final Recorder NOOP =
      new Recorder(new Settings(OpenTelemetry.noop()), Map.of(), new Properties());

  /**
   * What {@code Spanmint} extends, so that the SPI can reach its recorder and applications cannot.
   */
  public abstract static class Holder {
    protected final Recorder recorder;

    protected Holder(Recorder recorder) {
      this.recorder = recorder;
      recorder.holder = this;
      (recorder.noop ? ANY_OFF : ANY_ON).set(true);
    }
  }

  private static final AtomicBoolean ANY_OFF = new AtomicBoolean();
  private static final AtomicBoolean ANY_ON = new AtomicBoolean();

  public final OpenTelemetry openTelemetry;
  public final Edition edition;
  public final Profiles profiles;
  public final Faults faults;
  public final SpanNames names = new SpanNames();
  public final @Nullable Metrics metrics;
  public final @Nullable Events events;
  public final ContentSettings content;
  public final Prices prices;
  public final Providers providers;
  public final Ledger ledger;
  public final List<Settings.Lazy<?>> lazyTypes;
  public final boolean noop;
  final Tracer tracer;
  final boolean propagatesIds;
  final Edition usageEdition;
  final ExceptionSignal exceptionSignal;
  final Estimate.@Nullable Tokenizer tokenizer;
  private final Clock clock;
  private volatile @Nullable Holder holder;

  public Recorder(Settings settings, Map<String, String> variables, Properties properties) {
    faults = new Faults();
    Environment environment = new Environment(variables, properties, faults);
    openTelemetry = settings.openTelemetry;
    edition = settings.edition != null ? settings.edition : environment.edition();
    profiles = new Profiles(settings.profiles, faults);
    usageEdition = profiles.usageEdition(edition);
    tracer =
        openTelemetry
            .tracerBuilder(InstrumentationScope.NAME)
            .setInstrumentationVersion(InstrumentationScope.VERSION)
            .setSchemaUrl(edition.schemaUrl())
            .build();
    metrics =
        settings.metrics
            ? Metrics.of(openTelemetry, edition, settings.metricAttributes, faults)
            : null;
    events = Events.of(openTelemetry, edition);
    content = new ContentSettings(settings, environment, faults);
    exceptionSignal = environment.exceptionSignal(edition);
    Path priceFile = settings.priceFile != null ? settings.priceFile : environment.priceFile();
    if (priceFile != null) {
      settings.prices.file(priceFile);
    }
    prices = settings.prices.build();
    providers = new Providers(settings.providers);
    ledger = new Ledger(prices, metrics == null ? null : metrics::cost, faults);
    propagatesIds = settings.propagateIds;
    clock = settings.clock;
    tokenizer = settings.tokenizer;
    lazyTypes = List.copyOf(settings.lazyTypes);
    noop =
        !settings.alwaysCount
            && metrics == null
            && events == null
            && tracer == TracerProvider.noop().get(InstrumentationScope.NAME);
    if (!noop) {
      // A first call may come with the stack nearly full, and needs these to find that out.
      requireNonNull(Context.current());
      Headroom.initialise(
          MethodHandles.lookup(),
          SpanPlan.class,
          Ending.class,
          LiveSpan.class,
          GenAiAttributes.class,
          CoreAttributes.class);
      Integrations.install(faults);
      synchronized (RECORDING) {
        RECORDING.add(this);
      }
    }
  }

  /** Returns the application's instance, or null if it has none or several. */
  public static @Nullable Recorder sole() {
    synchronized (RECORDING) {
      List<Recorder> all = RECORDING.stream().limit(2).toList();
      return all.size() == 1 ? all.get(0) : null;
    }
  }

  /** Tells whether the application has made instances, and none that records. */
  public static boolean areAllOff() {
    return ANY_OFF.get() && !ANY_ON.get();
  }

  /** Returns the {@code Spanmint} that this records for. */
  public @Nullable Holder holder() {
    return holder;
  }

  /** Returns a turn's values for the keys that label metrics. Only an inference has a prompt. */
  public Attributes labelsOf(Turn turn, OperationKind kind) {
    if (metrics == null || metrics.labels.isEmpty()) {
      return Attributes.empty();
    }
    return metrics.labels.read(
        key ->
            kind != OperationKind.INFERENCE && Inheritance.isPrompt(key)
                ? null
                : turn.valueOf(key));
  }

  /** Returns the time that dates a call for its price, in epoch milliseconds. */
  public long now() {
    try {
      return clock.millis();
    } catch (RuntimeException fault) {
      faults.report("Reading the clock", fault);
      return System.currentTimeMillis();
    }
  }
}
