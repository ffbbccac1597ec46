package dev.spanmint.samples.support;

import com.anthropic.client.AnthropicClient;
import dev.spanmint.Spanmint;
import dev.spanmint.SpanmintBuilder;
import dev.spanmint.anthropic.AnthropicTracing;
import dev.spanmint.samples.kit.Claude;
import dev.spanmint.samples.kit.Telemetry;
import dev.spanmint.sdk.TraceTreeExporter;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import java.io.IOException;
import java.io.PrintStream;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Holds a conversation of three turns, each a trace, and then says what it cost. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    Ledger ledger = new Ledger();
    try (OpenTelemetrySdk openTelemetry =
            Telemetry.configure("support-flow", TraceTreeExporter.create())
                .addTracerProviderCustomizer((tracing, config) -> tracing.addSpanProcessor(ledger))
                .build()
                .getOpenTelemetrySdk();
        Claude claude = Claude.connect(Dialogue.models())) {
      converse(Spanmint.builder(openTelemetry), claude.client(), System.out);
    }
    ledger.lines().forEach(System.out::println);
  }

  static void converse(SpanmintBuilder settings, AnthropicClient client, PrintStream out) {
    // The masker matters only once content capture is switched on.
    Spanmint spanmint =
        settings
            .masker((key, text) -> SupportFlow.CARD_NUMBER.matcher(text).replaceAll("<card>"))
            .build();
    AnthropicClient claude = AnthropicTracing.wrap(spanmint, client);
    // A wrapped executor carries the current span, and with it the conversation, to its threads.
    ExecutorService pool = Context.taskWrapping(Executors.newCachedThreadPool());
    try {
      OrderAgent orders = new TracedOrderAgent(spanmint, claude, pool);
      SupportAgent agent = new TracedSupportAgent(spanmint, claude, orders);
      SupportFlow flow = new TracedSupportFlow(spanmint, new TracedHelpCentre(spanmint), agent);
      for (String message : Dialogue.CUSTOMER) {
        out.printf("Customer: %s%n%n", message);
        out.printf("Support: %s%n%n", flow.handle("conversation-1", "customer-7", message));
      }
    } finally {
      pool.shutdown();
    }
  }
}
