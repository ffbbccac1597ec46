package dev.spanmint.benchmarks

import dev.spanmint.Spanmint
import dev.spanmint.annotations.Agent
import dev.spanmint.annotations.Chat
import dev.spanmint.annotations.ConversationId
import dev.spanmint.annotations.ResultAttribute
import dev.spanmint.annotations.Tool

/** [Assistant], for the compiler plugin to trace. */
class KotlinAssistant(private val spanmint: Spanmint) : Assistance {
  private val reply = Assistant.Reply("Sunny.", 512, 41)

  @Agent(name = "assistant")
  override fun ask(@ConversationId conversation: String, question: String): String =
    chat(weather(chat(question).text)).text

  @Chat(provider = "anthropic", model = "claude-sonnet-5")
  @ResultAttribute(key = "gen_ai.usage.input_tokens", from = "inputTokens")
  @ResultAttribute(key = "gen_ai.usage.output_tokens", from = "outputTokens")
  override fun chat(prompt: String): Assistant.Reply = reply

  @Tool(name = "get_weather") override fun weather(city: String): String = reply.text
}
