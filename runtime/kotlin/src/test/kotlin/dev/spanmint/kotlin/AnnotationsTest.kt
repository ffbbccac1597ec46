package dev.spanmint.kotlin

import dev.spanmint.Spanmint
import dev.spanmint.kotlin.annotated.CardId
import dev.spanmint.kotlin.annotated.CornerShop
import dev.spanmint.kotlin.annotated.Customer
import dev.spanmint.kotlin.annotated.Payment
import dev.spanmint.kotlin.annotated.ShopKeysAttributes
import dev.spanmint.kotlin.annotated.Till
import dev.spanmint.kotlin.annotated.TillSpans
import dev.spanmint.kotlin.annotated.TracedAssistant
import dev.spanmint.kotlin.annotated.TracedHelpdesk
import dev.spanmint.kotlin.annotated.TracedShop
import java.io.IOException
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.CoroutineStart.LAZY
import kotlinx.coroutines.CoroutineStart.UNDISPATCHED
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitCancellation
import kotlinx.coroutines.cancelAndJoin
import kotlinx.coroutines.flow.toList
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.yield
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test

/** The wrappers here are written by kapt in the Maven build. */
class AnnotationsTest : Recording() {
  private val assistant = TracedAssistant(spanmint)

  @Test
  fun `tools that a plain helper calls on another dispatcher are below the suspend agent`() {
    assertThat(runBlocking { assistant.ask("c-1") { twice("Cairo") } }).isEqualTo("sunnysunny")

    val weather = "invoke_agent assistant > execute_tool weather"
    assertSpans(weather, weather, "invoke_agent assistant")
    assertThat(spans.map { it["gen_ai.conversation.id"] }).containsOnly("c-1")
    assertThat(spans.first()[ARGUMENTS]).isEqualTo("""{"city":"Cairo"}""")
    assertThat(spans.first()[RESULT].toString()).contains("sunny")
  }

  @Test
  fun `inherited attributes, budgets, costs and prompts pass through kapt`() {
    runBlocking { TracedHelpdesk(spanmint).help("t-1") }

    assertThat(spans.map { it["desk.tenant"] }).containsExactly("t-1", "t-1", "t-1")
    assertThat(span("execute_tool search")["spanmint.cost_usd"]).isEqualTo(0.75)
    assertThat(span("chat m")["gen_ai.prompt.name"]).isEqualTo("reply")
    assertThat(span("invoke_agent help")["spanmint.budget.exceeded"]).isEqualTo(true)
  }

  @Test
  fun `cancelling ends each span once`() {
    runBlocking {
      launch(start = UNDISPATCHED) { assistant.ask("c-1") { perform { awaitCancellation() } } }
        .cancelAndJoin()
    }

    assertSpans(
      "invoke_agent assistant > execute_tool perform (cancelled)",
      "invoke_agent assistant (cancelled)",
    )
  }

  @Test
  fun `the caller gets the same exception, before a suspension or after one`() {
    val failure = IOException()

    runBlocking {
      for (suspends in listOf(false, true)) {
        val outcome = runCatching {
          assistant.perform<Unit> {
            if (suspends) yield()
            throw failure
          }
        }
        assertThat(outcome.exceptionOrNull()).isSameAs(failure)
      }
    }

    assertThat(outline()).hasSize(2).containsOnly("execute_tool perform (java.io.IOException)")
  }

  @Test
  fun `a function without a result records none`() {
    runBlocking { assistant.discard { "private".also { yield() } } }

    assertThat(spans.single()[RESULT]).isNull()
  }

  @Test
  fun `attributes are read off a suspend function's result`() {
    runBlocking { assistant.complete(12) }

    assertThat(span("chat m")["gen_ai.usage.input_tokens"]).isEqualTo(12L)
  }

  @Test
  fun `a flow has its span while it is collected`() {
    val tour = assistant.tour(listOf("Cairo"))
    assertSpans()

    assertThat(runBlocking { tour.toList() }).containsExactly("sunny")

    assertSpans("invoke_workflow tour > execute_tool weather", "invoke_workflow tour")
  }

  @Test
  fun `a deferred is the same instance, is not started, and ends its span as it ends`() {
    val failing = CompletableDeferred<String>()
    runBlocking {
      val lazy = async(start = LAZY) { "never" }
      assertThat(assistant.later(lazy)).isSameAs(lazy)
      assertThat(assistant.later(failing)).isSameAs(failing)
      assertThat(lazy.isActive).isFalse()
      assertSpans()
      lazy.cancel()
    }
    failing.completeExceptionally(IOException())

    assertSpans("execute_tool later (cancelled)", "execute_tool later (java.io.IOException)")
  }

  @Test
  fun `default arguments and Java's overloads give one span, and null passes through`() {
    assertThat(assistant.greet("a")).isEqualTo("aa")
    assertThat(assistant.greet(null, 1)).isNull()
    val overload = assistant.javaClass.getMethod("greet", String::class.java)
    assertThat(overload.invoke(assistant, "b")).isEqualTo("bb")

    assertThat(spans.map { it[ARGUMENTS] })
      .containsExactly(
        """{"name":"a","times":2}""",
        """{"name":null,"times":1}""",
        """{"name":"b","times":2}""",
      )
  }

  @Test
  fun `names are those of the Kotlin source`() {
    assistant.locate(30.0, 31.2)
    assertThat(with(assistant) { "hi".shout('!') }).isEqualTo("HI!")

    assertThat(span("execute_tool locate")[ARGUMENTS]).isEqualTo("""{"lat":30.0,"long":31.2}""")
    assertThat(span("execute_tool shout")[ARGUMENTS].toString())
      .startsWith("""{"this":"hi","marks":""")
    assertThat(ShopKeysAttributes.TENANT_ID.key).isEqualTo("shop.tenant_id")
  }

  @Test
  fun `a parameter that is nullable or has a default is not required in a tool's schema`() {
    val assistant = TracedAssistant(Spanmint(openTelemetry) { captureToolDefinitions = true })

    runBlocking { assistant.ask("c-1") { "" } }

    assertThat(spans.single()["gen_ai.tool.definitions"].toString())
      .contains(""""times":{"type":"integer"}}}""", """"required":["lat","long"]""")
      .doesNotContain("completion")
  }

  @Test
  fun `an interface's functions are traced with a body or without`() {
    val shop = TracedShop.wrap(spanmint, CornerShop())

    assertThat(runBlocking { shop.stock("private") }).isEqualTo(7)

    assertThat(shop.name).isEqualTo("corner")
    assertThat(span("execute_tool stock")[ARGUMENTS].toString()).doesNotContain("private")
  }

  @Test
  fun `a data class shows what is neither redacted nor hidden from Java`() {
    val payments = listOf(Payment.Cash("EGP"), Payment.Card(CardId("x"), "visa", "x"))
    val customer = Customer("Ada", true, 36, "d", "x", "x", "x", "x", "x", payments)

    runBlocking { TracedShop.wrap(spanmint, CornerShop()).register(customer) }

    assertThat(spans.single()[ARGUMENTS])
      .isEqualTo(
        """{"customer":{"name":"Ada","isMember":true,"age":36,"default":"d",""" +
          """"payments":[{"currency":"EGP"},{"brand":"visa"}]},"tenant":"t-1"}"""
      )
  }

  @Test
  fun `generated helpers run suspending code`() {
    assertThat(runBlocking { TillSpans(spanmint).total(3).trace { Till.total(3) } }).isEqualTo(3)

    assertThat(span("execute_tool total")[ARGUMENTS]).isEqualTo("""{"items":3}""")
  }

  @Test
  fun `with tracing off, the function just runs`() {
    assertThat(
        runBlocking { TracedAssistant(Spanmint.noop(), "Hi").ask("c") { weather(greeting) } }
      )
      .isEqualTo("sunny")
  }

  private companion object {
    const val ARGUMENTS = "gen_ai.tool.call.arguments"
    const val RESULT = "gen_ai.tool.call.result"
  }
}
