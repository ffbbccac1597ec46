package demo

import com.anthropic.client.AnthropicClientAsync
import com.anthropic.client.okhttp.AnthropicOkHttpClientAsync
import com.anthropic.models.messages.MessageCreateParams
import dev.spanmint.Spanmint
import dev.spanmint.annotations.Agent
import dev.spanmint.anthropic.AnthropicTracing
import dev.spanmint.sdk.TraceTreeExporter
import io.opentelemetry.sdk.OpenTelemetrySdk
import io.opentelemetry.sdk.trace.SdkTracerProvider
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor
import kotlinx.coroutines.future.await

@Agent(name = "poet")
suspend fun write(spanmint: Spanmint, claude: AnthropicClientAsync) {
  val request =
    MessageCreateParams.builder()
      .model("claude-sonnet-5")
      .maxTokens(1024)
      .addUserMessage("Write a haiku.")
      .build()
  for (block in claude.messages().create(request).await().content()) {
    block.text().ifPresent { println(it.text()) }
  }
}

suspend fun main() {
  val trees = SimpleSpanProcessor.create(TraceTreeExporter.create())
  val tracing = SdkTracerProvider.builder().addSpanProcessor(trees).build()
  val spanmint = Spanmint.create(OpenTelemetrySdk.builder().setTracerProvider(tracing).build())

  val claude = AnthropicTracing.wrap(spanmint, AnthropicOkHttpClientAsync.fromEnv())
  write(spanmint, claude)
  claude.close()
}
