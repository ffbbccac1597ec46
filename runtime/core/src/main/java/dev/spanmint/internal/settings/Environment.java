package dev.spanmint.internal.settings;

import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.edition.Editions;
import dev.spanmint.internal.faults.Faults;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Reads settings from environment variables and from the system properties of the same names. */
public final class Environment {
  private static final String CAPTURE_PREFIX = "OTEL_INSTRUMENTATION_GENAI_CAP";
  private static final String CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_CONTENT";
  private static final String CAPTURE_MESSAGE =
      "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT";
  private static final String STABILITY = "OTEL_SEMCONV_STABILITY_OPT_IN";
  private static final String LATEST = "gen_ai_latest_experimental";
  private static final String EXCEPTION_SIGNAL = "OTEL_SEMCONV_EXCEPTION_SIGNAL_OPT_IN";

  private final Map<String, String> settings = new HashMap<>();
  private final Faults faults;

  public Environment(Map<String, String> variables, Properties properties, Faults faults) {
    this.faults = faults;
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      add(variable.getKey(), variable.getValue());
    }
    for (String name : properties.stringPropertyNames()) {
      add(name, properties.getProperty(name, ""));
    }
  }

  private void add(String name, String value) {
    boolean ours =
        name.regionMatches(true, 0, "OTEL", 0, 4) || name.regionMatches(true, 0, "SPANMINT", 0, 8);
    if (ours && !value.isBlank()) {
      settings.put(name.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_'), value);
    }
  }

  public CaptureMode capture() {
    for (String name : settings.keySet()) {
      if (name.startsWith(CAPTURE_PREFIX)
          && !name.equals(CAPTURE)
          && !name.equals(CAPTURE_MESSAGE)) {
        faults.warn(name + " is no setting, and is ignored. Did you mean " + CAPTURE + "?");
      }
    }
    String name = settings.containsKey(CAPTURE) ? CAPTURE : CAPTURE_MESSAGE;
    String value = settings.getOrDefault(name, "false");
    CaptureMode capture =
        switch (normalised(value)) {
          case "false", "no_content" -> CaptureMode.NO_CONTENT;
          case "true", "span_only" -> CaptureMode.SPAN_ONLY;
          case "event_only" -> CaptureMode.EVENT_ONLY;
          case "span_and_event" -> CaptureMode.SPAN_AND_EVENT;
          default -> null;
        };
    if (capture == null) {
      warn(
          name,
          value,
          "is not true, false, NO_CONTENT, SPAN_ONLY, EVENT_ONLY or SPAN_AND_EVENT, so content capture stays off");
      return CaptureMode.NO_CONTENT;
    }
    warnIfUntidy(name, value);
    return capture;
  }

  public Edition edition() {
    for (String entry : settings.getOrDefault(STABILITY, "").split(",", -1)) {
      String option = normalised(entry);
      if (option.equals(LATEST)) {
        warnIfUntidy(STABILITY, entry);
        return Editions.GENAI_0_1;
      }
      // The list also holds other instrumentations' options, which are not ours to judge.
      if (option.startsWith("gen") || option.contains("_ai_")) {
        warn(STABILITY, entry, "is not " + LATEST + ", so the conventions stay at 1.41");
      }
    }
    return Editions.V1_41;
  }

  public ExceptionSignal exceptionSignal(Edition edition) {
    String value = settings.getOrDefault(EXCEPTION_SIGNAL, "");
    switch (normalised(value)) {
      case "logs", "logs/dup" -> {
        warnIfUntidy(EXCEPTION_SIGNAL, value);
        return normalised(value).equals("logs") ? ExceptionSignal.LOG : ExceptionSignal.BOTH;
      }
      case "" -> {}
      default -> warn(EXCEPTION_SIGNAL, value, "is not logs or logs/dup, and is ignored");
    }
    return edition.has(Edition.Trait.EXCEPTIONS_AS_LOGS)
        ? ExceptionSignal.LOG
        : ExceptionSignal.SPAN_EVENT;
  }

  public @Nullable Path priceFile() {
    String file = settings.get("SPANMINT_PRICE_FILE");
    return file == null ? null : Path.of(file.strip());
  }

  /** Returns the lowest limit that the SDK's variables put on an attribute's length. */
  public int attributeLengthLimit() {
    String general = settings.get("OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT");
    return Math.min(
        lengthLimit(settings.getOrDefault("OTEL_SPAN_ATTRIBUTE_VALUE_LENGTH_LIMIT", general)),
        lengthLimit(settings.getOrDefault("OTEL_LOGRECORD_ATTRIBUTE_VALUE_LENGTH_LIMIT", general)));
  }

  private int lengthLimit(@Nullable String value) {
    try {
      return value == null ? Integer.MAX_VALUE : Integer.parseInt(value.strip());
    } catch (NumberFormatException notANumber) {
      warn("The attribute length limit", value, "is not a number, and is ignored");
      return Integer.MAX_VALUE;
    }
  }

  private static String normalised(String value) {
    return value.strip().toLowerCase(Locale.ROOT);
  }

  private void warnIfUntidy(String name, String value) {
    String tidy = normalised(value);
    if (!value.equals(tidy) && !value.equals(tidy.toUpperCase(Locale.ROOT))) {
      warn(name, value, "is read as " + tidy);
    }
  }

  private void warn(String name, @Nullable String value, String consequence) {
    String shown = String.valueOf(value).replaceAll("\\p{Cc}", "?");
    faults.warn("%s \"%s\" %s.".formatted(name, shown, consequence));
  }
}
