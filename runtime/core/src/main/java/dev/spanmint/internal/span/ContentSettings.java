package dev.spanmint.internal.span;

import dev.spanmint.content.Encoder;
import dev.spanmint.content.Masker;
import dev.spanmint.internal.content.ContentEncoder;
import dev.spanmint.internal.content.RecentSecrets;
import dev.spanmint.internal.faults.Faults;
import dev.spanmint.internal.settings.CaptureMode;
import dev.spanmint.internal.settings.Environment;
import dev.spanmint.internal.settings.Settings;
import io.opentelemetry.api.OpenTelemetry;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Whether content is recorded, and how it is encoded. */
public final class ContentSettings {

  private static final int MAX_STACK_TRACE_LENGTH = 32_768;

  public final CaptureMode capture;
  final boolean toolDefinitions;
  final boolean exceptionMessages;
  final RecentSecrets recentSecrets = new RecentSecrets();

  private final OpenTelemetry openTelemetry;
  private final Map<Class<?>, Encoder<?>> encoders;
  private final @Nullable Masker masker;
  private final Faults faults;
  private final int maxLength;
  private final int environmentLimit;

  // Both are made on first use, which most programs never reach. A race only makes them twice.
  private volatile @Nullable ContentEncoder encoder;
  private volatile int attributeLimit;

  ContentSettings(Settings settings, Environment environment, Faults faults) {
    capture = settings.capture != null ? settings.capture : environment.capture();
    toolDefinitions = settings.captureToolDefinitions;
    exceptionMessages = settings.exceptionMessages;
    openTelemetry = settings.openTelemetry;
    encoders = new LinkedHashMap<>(settings.encoders);
    masker = settings.masker;
    maxLength = settings.maxContentLength;
    environmentLimit = environment.attributeLengthLimit();
    this.faults = faults;
  }

  public ContentEncoder encoder() {
    ContentEncoder existing = encoder;
    if (existing == null) {
      existing = new ContentEncoder(limit(), encoders, masker, faults::report);
      encoder = existing;
    }
    return existing;
  }

  int limit() {
    return Math.min(maxLength, attributeLimit());
  }

  int stackTraceLimit() {
    return Math.min(MAX_STACK_TRACE_LENGTH, attributeLimit());
  }

  /** Past this length the SDK would cut a value blindly, and leave its JSON invalid. */
  private int attributeLimit() {
    if (attributeLimit == 0) {
      // The API has no way to ask, but the SDK describes its limits.
      Matcher described =
          Pattern.compile("maxAttributeValueLength=(\\d{1,9})\\b")
              .matcher(openTelemetry.toString());
      int limit = environmentLimit;
      while (described.find()) {
        limit = Math.min(limit, Integer.parseInt(described.group(1)));
      }
      attributeLimit = Math.max(ContentEncoder.MIN_LIMIT, limit);
    }
    return attributeLimit;
  }
}
