package demo;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.okhttp.AnthropicOkHttpClient;
import com.anthropic.models.messages.MessageCreateParams;
import dev.spanmint.Spanmint;
import dev.spanmint.annotations.Agent;
import dev.spanmint.anthropic.AnthropicTracing;
import dev.spanmint.sdk.TraceTreeExporter;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;

public class Poet {
  @Agent(name = "poet")
  void write(AnthropicClient claude) {
    var request =
        MessageCreateParams.builder()
            .model("claude-sonnet-5")
            .maxTokens(1024)
            .addUserMessage("Write a haiku.")
            .build();
    for (var block : claude.messages().create(request).content()) {
      block.text().ifPresent(text -> System.out.println(text.text()));
    }
  }

  public static void main(String[] args) {
    var trees = SimpleSpanProcessor.create(TraceTreeExporter.create());
    var tracing = SdkTracerProvider.builder().addSpanProcessor(trees).build();
    var spanmint = Spanmint.create(OpenTelemetrySdk.builder().setTracerProvider(tracing).build());

    var claude = AnthropicTracing.wrap(spanmint, AnthropicOkHttpClient.fromEnv());
    new TracedPoet(spanmint).write(claude);
    claude.close();
  }
}
