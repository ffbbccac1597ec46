package suspending

import dev.spanmint.Spanmint
import dev.spanmint.kotlin.*
import io.opentelemetry.api.common.AttributeKey

class Weather {
  suspend fun fetch(city: String) = city
}

fun reply(forecast: String) = forecast

suspend fun design(spanmint: Spanmint, weather: Weather): String =
  spanmint.agent("helper") {
      val forecast = tool("get_weather") { weather.fetch("Cairo") }   // may suspend
      chat("anthropic", "claude-sonnet-5") { inputTokens = 512; outputTokens = 41; reply(forecast) }
  }

class Mistakes(val spanmint: Spanmint, val temperature: Double) {
  suspend fun all() {
    spanmint.chat("a", "m") { inputTokenz = 1 } // error: unresolved reference 'inputTokenz'
    spanmint.chat("a", "m") { inputTokens = "1" } // error: type mismatch
    spanmint.tool("t") { inputTokens = 1 } // error: unresolved reference 'inputTokens'
    spanmint.embeddings("a", "m") { outputTokens = 1 } // error: unresolved reference 'outputTokens'
    spanmint.chat("a", "m") { tool("t") { inputTokens = 1 } } // error: implicit receiver
    spanmint.chat("a", "m") { println(temperature) } // error: can only be set
    spanmint.chat("a", "m") { temperature = this@Mistakes.temperature }
    spanmint.tool("t") { this[AttributeKey.longKey("k")] = "1" } // error: none of the following candidates
    spanmint.tool("t") { span.error(null) } // error: null cannot be a value
    spanmint.agent(null) {} // error: null cannot be a value
  }

  fun plain() = spanmint.tool("t") {} // error: can only be called from a coroutine
}
