package plain

import dev.spanmint.Spanmint
import dev.spanmint.kotlin.blocking.*
import kotlinx.coroutines.delay

class Weather {
  fun fetch(city: String) = city
}

fun reply(forecast: String) = forecast

fun design(spanmint: Spanmint, weather: Weather): String =
  spanmint.agent("helper") {
      val forecast = tool("get_weather") { weather.fetch("Cairo") }   // may suspend
      chat("anthropic", "claude-sonnet-5") { inputTokens = 512; outputTokens = 41; reply(forecast) }
  }
