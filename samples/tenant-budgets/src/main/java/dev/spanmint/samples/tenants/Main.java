package dev.spanmint.samples.tenants;

import com.anthropic.client.AnthropicClient;
import dev.spanmint.Spanmint;
import dev.spanmint.anthropic.AnthropicTracing;
import dev.spanmint.samples.kit.Claude;
import dev.spanmint.samples.kit.Telemetry;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import java.io.IOException;

/** Answers one customer of each tenant. The last turn loops until its budget ends it. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    try (OpenTelemetrySdk openTelemetry = Telemetry.start("tenant-budgets");
        Claude claude = Claude.connect(Dialogue::replyTo)) {
      SupportAgent agent = supportAgent(openTelemetry, claude.client());
      for (Dialogue.Question question : Dialogue.QUESTIONS) {
        System.out.printf("Customer of %s: %s%n%n", question.tenant(), question.text());
        System.out.printf("Support: %s%n%n", agent.answer(question.tenant(), question.text()));
      }
      if ("prometheus".equals(System.getenv("OTEL_METRICS_EXPORTER"))) {
        System.err.println("Serving metrics to Prometheus until Ctrl-C.");
        Thread.currentThread().join();
      }
    }
  }

  static SupportAgent supportAgent(OpenTelemetry openTelemetry, AnthropicClient client) {
    AttributeKey<String> tenant = AttributeKey.stringKey(SupportAgent.TENANT);
    Spanmint spanmint = Spanmint.builder(openTelemetry).metricAttribute(tenant).build();
    AnthropicClient claude = AnthropicTracing.wrap(spanmint, client);
    return new TracedSupportAgent(spanmint, claude, new TracedTranslator(spanmint, claude));
  }
}
