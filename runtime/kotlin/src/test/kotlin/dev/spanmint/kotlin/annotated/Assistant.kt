package dev.spanmint.kotlin.annotated

import dev.spanmint.annotations.Agent
import dev.spanmint.annotations.Chat
import dev.spanmint.annotations.ConversationId
import dev.spanmint.annotations.ResultAttribute
import dev.spanmint.annotations.Tool
import dev.spanmint.kotlin.Workflow
import java.io.IOException
import kotlinx.coroutines.Deferred
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.withContext

data class Completion(val text: String, val inputTokens: Int)

/** Neither its property nor its internal function could be the entry point. */
@Agent(name = "assistant")
open class Assistant @JvmOverloads constructor(var greeting: String = "Hello") {
  open suspend fun ask(@ConversationId conversation: String, turn: suspend Assistant.() -> String) =
    turn()

  internal suspend fun twice(city: String) =
    withContext(Dispatchers.IO) { weather(city) + weather(city) }

  @Tool
  open suspend fun weather(city: String): String {
    delay(1)
    return "sunny"
  }

  @Tool @Throws(IOException::class) open suspend fun <T> perform(work: suspend () -> T): T = work()

  /** Compiled as a tail call, so its continuation gets what [work] returns. */
  @Tool
  open suspend fun discard(work: suspend () -> String) {
    work()
  }

  @Chat(provider = "acme", model = "m")
  @ResultAttribute(key = "gen_ai.usage.input_tokens", from = "inputTokens")
  open suspend fun complete(tokens: Int): Completion {
    delay(1)
    return Completion("ok", tokens)
  }

  @Workflow
  open fun tour(cities: List<String>): Flow<String> = flow { cities.forEach { emit(weather(it)) } }

  @Tool open fun later(result: Deferred<String>): Deferred<String> = result

  @Tool @JvmOverloads open fun greet(name: String?, times: Int = 2): String? = name?.repeat(times)

  @Tool internal open fun locate(lat: Double, long: Double) = "Cairo"

  @Tool open fun String.shout(vararg marks: Char) = uppercase() + String(marks)
}
