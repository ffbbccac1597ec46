package dev.spanmint.samples.trip

import dev.spanmint.Spanmint
import dev.spanmint.anthropic.AnthropicTracing
import dev.spanmint.kotlin.conversation
import dev.spanmint.kotlin.flow
import dev.spanmint.samples.kit.Claude
import dev.spanmint.samples.kit.Reply
import dev.spanmint.samples.kit.Script
import dev.spanmint.samples.kit.Telemetry

private val script =
  Script.of(
    Reply.text("Go to Cairo, where it is 24 degrees.").usage(320, 14).afterMillis(400),
    Reply.text("Pack a hat and light shirts.").usage(210, 11).afterMillis(300),
  )

/** Plans a trip with one agent of each style, and prints the trace and the advice. */
suspend fun main() {
  Telemetry.start("kotlin-agent").use { openTelemetry ->
    Claude.connect(script).use { connection ->
      val spanmint = Spanmint.create(openTelemetry)
      val claude = AnthropicTracing.wrap(spanmint, connection.client().async())
      val planner = TripPlanner(spanmint, claude)
      val packer = Packer(spanmint, claude)

      val advice =
        spanmint.conversation("conversation-1") {
          flow("weekend-trip") {
            val plan = planner.choose(listOf("Cairo", "Oslo"))
            "$plan ${packer.pack(plan)}"
          }
        }
      println(advice)
    }
  }
}
