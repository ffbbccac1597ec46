package dev.spanmint.samples.support;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ARGUMENTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.Spanmint;
import dev.spanmint.annotations.Redact;
import dev.spanmint.annotations.Tool;
import dev.spanmint.annotations.ToolCallId;
import dev.spanmint.content.Fields;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The code in docs/content.md. */
class ContentGuideTest {
  @RegisterExtension static final OpenTelemetryExtension OTEL = OpenTelemetryExtension.create();

  private static final Pattern EMAIL = Pattern.compile("[\\w.+-]{1,64}@[\\w.-]+");

  static final class Money {
    final long cents;

    Money(long cents) {
      this.cents = cents;
    }
  }

  record Customer(String email, @Redact String iban) {}

  static class Billing {
    @Tool
    @Redact
    String refund(@ToolCallId String callId, Customer customer, Money amount, @Redact String pin) {
      return "Refunded to " + customer.iban();
    }
  }

  @Test
  void oneTurnIsCapturedWithoutWhatIsRedactedOrMasked() {
    OpenTelemetry openTelemetry = OTEL.getOpenTelemetry();
    Spanmint spanmint =
        Spanmint.builder(openTelemetry)
            .encoder(Money.class, money -> Fields.of("cents", money.cents))
            .masker((key, text) -> EMAIL.matcher(text).replaceAll("<email>"))
            .build();
    Billing billing = new TracedContentGuideTest_Billing(spanmint);
    Customer customer = new Customer("customer@example.com", "the-iban");

    try (Scope turn = spanmint.scope().captureContent(true).makeCurrent()) {
      billing.refund("call-1", customer, new Money(1990), "1234");
    }
    billing.refund("call-2", customer, new Money(1990), "1234");

    assertThat(OTEL.getSpans())
        .noneMatch(span -> span.toString().contains("the-iban"))
        .map(span -> span.getAttributes().get(GEN_AI_TOOL_CALL_ARGUMENTS))
        .containsExactly(
            "{\"customer\":{\"email\":\"<email>\"},\"amount\":{\"cents\":1990}}", null);
  }
}
