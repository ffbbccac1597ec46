package dev.spanmint.samples.trip

import com.anthropic.client.AnthropicClientAsync
import com.anthropic.models.messages.MessageCreateParams
import kotlin.jvm.optionals.getOrNull
import kotlinx.coroutines.future.await

/** An ordinary call. Its `chat` span comes from the wrapped client. */
suspend fun AnthropicClientAsync.ask(prompt: String): String {
  val request =
    MessageCreateParams.builder()
      .model("claude-sonnet-5")
      .maxTokens(256)
      .addUserMessage(prompt)
      .build()
  val reply = messages().create(request).await()
  return reply.content().mapNotNull { it.text().getOrNull()?.text() }.joinToString("")
}
