package dev.spanmint.samples.trip

import dev.spanmint.ModelPrice
import dev.spanmint.anthropic.AnthropicTracing
import dev.spanmint.samples.kit.Claude
import dev.spanmint.samples.kit.Reply
import dev.spanmint.samples.kit.Script
import dev.spanmint.testing.SpanmintAssertions.assertThat
import dev.spanmint.testing.TraceRecorder
import kotlinx.coroutines.runBlocking
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test

@Tag("slow")
class TripPlannerTest {
  @Test
  fun `looks up each city and then asks once`() {
    val price = ModelPrice.perMillionTokens(20.0, 100.0)
    val recorder = TraceRecorder.create { it.price("anthropic", "claude-sonnet-5", price) }

    Claude.scripted(Script.of(Reply.text("Cairo.").usage(320, 14))).use { connection ->
      val claude = AnthropicTracing.wrap(recorder.spanmint(), connection.client().async())
      runBlocking { TripPlanner(recorder.spanmint(), claude).choose(listOf("Cairo", "Oslo")) }
    }

    assertThat(recorder.lastTurn())
      .calledTool("get_weather", mapOf("city" to "Cairo"))
      .calledTool("get_weather", mapOf("city" to "Oslo"))
      .hasModelCalls(1)
      .costs(0.0078)
      .hasNoErrors()
  }
}
