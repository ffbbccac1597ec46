package com.example.weather

import dev.spanmint.Spanmint
import dev.spanmint.annotations.Agent
import dev.spanmint.annotations.ConversationId
import io.opentelemetry.api.trace.Span
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.withContext

@Agent(name = "weather-assistant")
class WeatherAgent(private val spanmint: Spanmint, private val station: Station) {
  private val model = Model.traced(spanmint)

  suspend fun ask(@ConversationId conversation: String, city: String): String =
    withContext(Dispatchers.IO) {
      Span.current().setAttribute("gen_ai.data_source.id", "stations")
      Span.current().setAttribute("gen_ai.acme.tier", "free")
      Span.current().setAttribute("shop.tenant_id", "t-1")
      model.complete(station.weather(city).text).text
    }
}
