package dev.spanmint.kotlin

import dev.spanmint.ModelPrice
import dev.spanmint.annotations.Redact
import dev.spanmint.content.Document
import dev.spanmint.content.Message
import dev.spanmint.kotlin.annotated.CardId
import dev.spanmint.kotlin.annotated.Customer
import dev.spanmint.kotlin.annotated.Payment
import io.opentelemetry.api.common.AttributeKey
import java.io.IOException
import java.util.concurrent.CompletableFuture
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.delay
import kotlinx.coroutines.runBlocking
import org.assertj.core.api.Assertions.assertThat
import org.assertj.core.api.Assertions.assertThatIllegalArgumentException
import org.junit.jupiter.api.Test

class BlocksTest : Recording() {
  private class Weather {
    suspend fun fetch(city: String): String {
      delay(1)
      return "sunny in $city"
    }
  }

  private val weather = Weather()

  private fun reply(forecast: String) = "It is $forecast."

  private suspend fun ask(): String =
    spanmint.agent("helper") {
      val forecast = tool("get_weather") { weather.fetch("Cairo") }
      chat("anthropic", "claude-sonnet-5") {
        inputTokens = 512
        outputTokens = 41
        reply(forecast)
      }
    }

  @Test
  fun `blocks nest, return their results and roll up usage`() {
    assertThat(runBlocking { ask() }).isEqualTo("It is sunny in Cairo.")

    assertSpans(
      "invoke_agent helper > execute_tool get_weather",
      "invoke_agent helper > chat claude-sonnet-5",
      "invoke_agent helper",
    )
    assertThat(span("invoke_agent helper")["spanmint.total.input_tokens"]).isEqualTo(512L)
    assertThat(span("execute_tool get_weather")["gen_ai.tool.call.result"].toString())
      .contains("sunny in Cairo")
  }

  @Test
  fun `every block makes its span, on Spanmint and on a receiver`() {
    runBlocking {
      spanmint.flow("f") {
        flow("f") {}
        agent("a") {}
        step("s", "llm") {}
        tool("t") {}
        chat("acme", "c") {}
        embeddings("acme", "e") {}
        retrieval("r") {}
        guardrail("g") {}
        operation("rerank") {}
      }
      spanmint.agent("a") {}
      spanmint.step("s", "llm") {}
      spanmint.tool("t") {}
      spanmint.chat("acme", "c") {}
      spanmint.embeddings("acme", "e") {}
      spanmint.retrieval("r") {}
      spanmint.guardrail("g") {}
      spanmint.operation("rerank") {}
    }

    assertThat(outline()).isEqualTo(EVERY_SPAN.map { "invoke_workflow f > $it" } + EVERY_SPAN)
    assertThat(spans.map { it["gen_ai.tool.call.result"] }).containsOnlyNulls()
  }

  @Test
  fun `a chat's properties are its attributes`() {
    runBlocking {
      spanmint.chat("acme", "c") {
        maxTokens = 1
        temperature = 0.2
        topP = 0.3
        seed = null
        streaming = true
        inputTokens = 100
        cacheReadTokens = 60
        cacheWriteTokens = 30
        outputTokens = 20
        finishReason = "end_turn"
        responseModel = "c-1"
        costUsd = 0.5
        inputMessages = listOf(Message.user("Hello?"))
        this[AttributeKey.longKey("shop.cart.size")] = 3
      }
    }

    val chat = span("chat c")
    val expected =
      mapOf(
        "gen_ai.request.max_tokens" to 1L,
        "gen_ai.request.temperature" to 0.2,
        "gen_ai.request.top_p" to 0.3,
        "gen_ai.request.seed" to null,
        "gen_ai.request.stream" to true,
        "gen_ai.usage.input_tokens" to 100L,
        "gen_ai.usage.cache_read.input_tokens" to 60L,
        "gen_ai.usage.cache_creation.input_tokens" to 30L,
        "gen_ai.usage.output_tokens" to 20L,
        "gen_ai.response.finish_reasons" to listOf("stop"),
        "gen_ai.response.model" to "c-1",
        "spanmint.cost_usd" to 0.5,
        "shop.cart.size" to 3L,
      )
    assertThat(expected.mapValues { chat[it.key] }).isEqualTo(expected)
    assertThat(chat["gen_ai.input.messages"].toString()).contains("Hello?")
  }

  @Test
  fun `the other kinds have properties of their own`() {
    runBlocking {
      spanmint.flow("f") {
        code = "F-1"
        tool("t") {
          callId = "call-1"
          arguments = mapOf("city" to "Cairo")
          toolError = true
        }
        retrieval("r") { documents = listOf(Document("d-1", 0.5)) }
        guardrail("g") { blocked = true }
        embeddings("acme", "e") { dimensions = 8 }
        step("s") { errorType = "no_route" }
      }
    }

    assertThat(span("invoke_workflow f")["spanmint.flow.code"]).isEqualTo("F-1")
    assertThat(span("execute_tool t")["gen_ai.tool.call.id"]).isEqualTo("call-1")
    assertThat(span("execute_tool t")["gen_ai.tool.call.arguments"])
      .isEqualTo("""{"city":"Cairo"}""")
    assertThat(span("execute_tool t")["error.type"]).isEqualTo("tool_error")
    assertThat(span("retrieval r")["gen_ai.retrieval.documents"].toString()).contains("d-1")
    assertThat(span("guardrail g")["spanmint.guardrail.blocked"]).isEqualTo(true)
    assertThat(span("embeddings e")["gen_ai.embeddings.dimension.count"]).isEqualTo(8L)
    assertThat(span("flow.node s")["error.type"]).isEqualTo("no_route")
  }

  @Test
  fun `a conversation reaches the spans inside it, and another takes no user from it`() {
    runBlocking {
      spanmint.conversation("c-1", user = "u-7") {
        delay(1)
        tool("outer") { "shown" }
        conversation("c-2", captureContent = false) { tool("inner") { "hidden" } }
      }
      spanmint.tool("after") {}
    }

    assertThat(spans.map { listOf(it["gen_ai.conversation.id"], it["user.id"]) })
      .containsExactly(listOf("c-1", "u-7"), listOf("c-2", null), listOf(null, null))
    assertThat(spans.map { it["gen_ai.tool.call.result"] != null })
      .containsExactly(true, false, false)
  }

  @Test
  fun `a builder of the Java API can be run across suspensions`() {
    runBlocking {
      spanmint.agent("helper").version("2").trace { agent ->
        delay(1)
        agent.dataSource("wiki")
      }
    }

    assertThat(span("invoke_agent helper")["gen_ai.agent.version"]).isEqualTo("2")
    assertThat(span("invoke_agent helper")["gen_ai.data_source.id"]).isEqualTo("wiki")
  }

  @Test
  fun `numbers of any width can be set`() {
    val tokens: Int = 12
    runBlocking {
      spanmint.chat("acme", "c") {
        inputTokens = tokens
        temperature = 0.7f
        this[AttributeKey.longKey("shop.cart.size")] = tokens
        this[AttributeKey.doubleKey("shop.discount")] = 0.1f
        this[AttributeKey.doubleKey("shop.tax")] = null
      }
    }

    val keys =
      listOf(
        "gen_ai.usage.input_tokens",
        "gen_ai.request.temperature",
        "shop.cart.size",
        "shop.discount",
      )
    assertThat(keys.map { span("chat c")[it] }).containsExactly(12L, 0.7, 12L, 0.1)
  }

  @Test
  fun `a Result is its value or its failure`() {
    val failed = Result.failure<String>(IOException())
    runBlocking {
      assertThat(spanmint.tool("bad") { failed }).isEqualTo(failed)
      spanmint.tool("late") { CompletableDeferred(failed) }
      spanmint.tool("good") { Result.success(listOf(1)) }
    }

    assertSpans(
      "execute_tool bad (java.io.IOException)",
      "execute_tool late (java.io.IOException)",
      "execute_tool good",
    )
    assertThat(span("execute_tool good")["gen_ai.tool.call.result"].toString()).contains("[1]")
  }

  @Test
  fun `a future fails its span with the failure that its Result holds`() {
    val failed = Result.failure<String>(IOException())
    val pending = CompletableFuture<Result<String>>()
    runBlocking {
      val given = spanmint.tool("bad") { pending }
      pending.complete(failed)
      assertThat(given.get()).isEqualTo(failed)
      spanmint.tool("good") { CompletableFuture.completedFuture(Result.success(IOException())) }
    }

    assertSpans("execute_tool bad (java.io.IOException)", "execute_tool good")
  }

  private interface Contact {
    @get:Redact val email: String
  }

  private data class Lead(val name: String, override val email: String) : Contact {
    val note = "in the body"
  }

  private data class Login(val user: String, val password: String) {
    constructor(@Redact password: String) : this("root", password)
  }

  private data class Renamed(@get:Redact @get:JvmName("secret") val password: String)

  @Test
  fun `a data class is its properties, without the redacted and the private`() {
    val card = Payment.Card(CardId("id"), "visa", "4111")
    val customer =
      Customer("Ada", true, 36, "d", "salt", "mail", "phone", "street", "town", listOf(card))
    runBlocking {
      spanmint.tool("t") {
        arguments = customer
        Lead("Bo", "mail")
      }
      spanmint.tool("unclear") { listOf(Login("hunter2"), Renamed("hunter2")) }
    }

    assertThat(span("execute_tool t")["gen_ai.tool.call.arguments"])
      .isEqualTo(
        """{"name":"Ada","isMember":true,"age":36,"default":"d","payments":[{"brand":"visa"}]}"""
      )
    assertThat(span("execute_tool t")["gen_ai.tool.call.result"]).isEqualTo("""{"name":"Bo"}""")
    assertThat(span("execute_tool unclear")["gen_ai.tool.call.result"].toString())
      .contains("Login", "Renamed")
      .doesNotContain("hunter2")
  }

  @Test
  fun `settings reach the builder`() {
    class Order(val id: Int)
    val spanmint =
      Spanmint(openTelemetry) {
        captureContent = true
        price("acme", "acme-llm-9", ModelPrice.perMillionTokens(2.0, 10.0))
        encoder<Order> { mapOf("id" to it.id) }
      }

    runBlocking {
      spanmint.tool("order") { Order(7) }
      spanmint.chat("acme", "acme-llm-9") {
        inputTokens = 1_000_000
        outputTokens = 0
      }
    }

    assertThat(span("execute_tool order")["gen_ai.tool.call.result"]).isEqualTo("""{"id":7}""")
    assertThat(span("chat acme-llm-9")["spanmint.cost_usd"]).isEqualTo(2.0)
    assertThatIllegalArgumentException().isThrownBy {
      Spanmint(openTelemetry) { maxContentLength = 1 }
    }
  }

  companion object {
    val EVERY_SPAN =
      listOf(
        "invoke_workflow f",
        "invoke_agent a",
        "flow.node llm",
        "execute_tool t",
        "chat c",
        "embeddings e",
        "retrieval r",
        "guardrail g",
        "rerank",
      )
  }
}
