package dev.spanmint.springboot.ai;

import dev.spanmint.spi.Scopes;
import org.springframework.http.HttpHeaders;

/** Spring's clients write their headers before a tap can start the model's span. */
final class ProviderHeaders {
  private static final String BAGGAGE = "baggage";

  private ProviderHeaders() {}

  static boolean haveIds(HttpHeaders headers) {
    String baggage = headers.getFirst(BAGGAGE);
    return baggage != null && baggage.contains(Scopes.IDS_BAGGAGE_KEY);
  }

  static void removeIds(HttpHeaders headers) {
    if (haveIds(headers)) {
      String rest = Scopes.withoutIds(String.join(",", headers.getOrEmpty(BAGGAGE)));
      if (rest == null) {
        headers.remove(BAGGAGE);
      } else {
        headers.set(BAGGAGE, rest);
      }
    }
  }
}
