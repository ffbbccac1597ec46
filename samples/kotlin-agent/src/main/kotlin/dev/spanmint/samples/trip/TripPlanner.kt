package dev.spanmint.samples.trip

import com.anthropic.client.AnthropicClientAsync
import dev.spanmint.Spanmint
import dev.spanmint.annotations.Agent
import dev.spanmint.annotations.Tool
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.delay

data class Forecast(val city: String, val degrees: Int)

/** Traced by annotations, in place. */
@Agent(name = "trip-planner")
class TripPlanner(private val spanmint: Spanmint, private val claude: AnthropicClientAsync) {
  suspend fun choose(cities: List<String>): String = coroutineScope {
    val forecasts = cities.map { async(Dispatchers.IO) { forecast(it) } }.awaitAll()
    claude.ask("Which is best for a weekend? Answer in one sentence. $forecasts")
  }

  @Tool(name = "get_weather", description = "The forecast for a city")
  suspend fun forecast(city: String): Forecast {
    delay(150) // Stands for a weather service.
    return Forecast(city, degrees = if (city == "Cairo") 24 else 3)
  }
}
