package dev.spanmint.samples.trip

import com.anthropic.client.AnthropicClientAsync
import dev.spanmint.Spanmint
import dev.spanmint.kotlin.agent
import dev.spanmint.kotlin.tool
import kotlinx.coroutines.delay

/** Traced by the DSL, which needs no compiler plugin. */
class Packer(private val spanmint: Spanmint, private val claude: AnthropicClientAsync) {
  suspend fun pack(plan: String): String =
    spanmint.agent("packer") {
      val kilograms =
        tool("get_baggage_allowance") {
          arguments = mapOf("fare" to "economy")
          delay(80) // Stands for the airline.
          8
        }
      claude.ask("$plan What do I pack, within $kilograms kg? Answer in one sentence.")
    }
}
