package dev.spanmint.internal.settings;

import dev.spanmint.content.Encoder;
import dev.spanmint.content.Masker;
import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.price.Prices;
import dev.spanmint.internal.usage.Estimate;
import dev.spanmint.spi.extension.BackendProfile;
import dev.spanmint.spi.extension.LazyType;
import io.opentelemetry.api.OpenTelemetry;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a {@code SpanmintBuilder} was told. Where a field is null, the environment decides. */
public final class Settings {
  /** A type of result that the application has said how to follow. */
  public record Lazy<T>(Class<T> type, LazyType<T> binding) {}

  public final OpenTelemetry openTelemetry;
  public final Prices.Builder prices = Prices.builder();
  public final Map<Class<?>, Encoder<?>> encoders = new LinkedHashMap<>();
  public final Map<String, String> providers = new LinkedHashMap<>();
  public final List<Lazy<?>> lazyTypes = new ArrayList<>();
  public final Set<String> metricAttributes = new LinkedHashSet<>();
  public List<BackendProfile> profiles = List.of();
  public @Nullable Edition edition;
  public @Nullable CaptureMode capture;
  public boolean captureToolDefinitions;
  public boolean exceptionMessages;
  public boolean propagateIds;
  public boolean alwaysCount;
  public int maxContentLength = 32_768;
  public @Nullable Masker masker;
  public boolean metrics = true;
  public Clock clock = Clock.systemUTC();
  public Estimate.@Nullable Tokenizer tokenizer;
  public @Nullable Path priceFile;

  public Settings(OpenTelemetry openTelemetry) {
    this.openTelemetry = openTelemetry;
  }
}
