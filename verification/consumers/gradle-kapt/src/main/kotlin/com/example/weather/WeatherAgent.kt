package com.example.weather

import dev.spanmint.annotations.Agent
import dev.spanmint.annotations.Attribute
import dev.spanmint.annotations.Chat
import dev.spanmint.annotations.ConversationId
import dev.spanmint.annotations.ResultAttribute
import dev.spanmint.annotations.Tool
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.withContext

data class Reply(val text: String, val inputTokens: Int, val outputTokens: Int)

@Agent(name = "weather-assistant")
class WeatherAgent {
  suspend fun ask(@ConversationId conversation: String, city: String): String =
    withContext(Dispatchers.IO) { complete("claude-sonnet-5", weather(city)).text }

  @Tool(name = "get_weather", description = "Current weather in a city")
  fun weather(city: String): String = "Sunny in $city"

  /** Stands in for a call to a model. */
  @Chat(provider = "anthropic")
  @ResultAttribute(key = "gen_ai.usage.input_tokens", from = "inputTokens")
  @ResultAttribute(key = "gen_ai.usage.output_tokens", from = "outputTokens")
  suspend fun complete(@Attribute("gen_ai.request.model") model: String, prompt: String): Reply =
    Reply(prompt, 512, 41)
}
