package dev.spanmint;

import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.edition.Editions;
import java.util.stream.Stream;

/** An edition of OpenTelemetry's GenAI semantic conventions. */
public enum Conventions {
  /** The GenAI part of the core conventions 1.41: the default, since backends read it correctly. */
  V1_41(Editions.V1_41),

  /**
   * Release 0.1.0 of the separate GenAI conventions. Also chosen by {@code
   * OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental}.
   */
  GENAI_0_1(Editions.GENAI_0_1);

  @SuppressWarnings("ImmutableEnumChecker") // Nothing changes its tables.
  final Edition edition;

  Conventions(Edition edition) {
    this.edition = edition;
  }

  static Conventions of(Edition edition) {
    return Stream.of(values())
        .filter(each -> each.edition.schemaUrl().equals(edition.schemaUrl()))
        .findAny()
        .orElseThrow();
  }
}
