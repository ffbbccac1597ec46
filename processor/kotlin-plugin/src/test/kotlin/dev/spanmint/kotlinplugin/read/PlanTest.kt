package dev.spanmint.kotlinplugin.read

import dev.spanmint.kotlinplugin.Source
import dev.spanmint.kotlinplugin.compile
import dev.spanmint.kotlinplugin.read.PlanProbe.Companion.plansOf
import dev.spanmint.processor.conventions.KeyType
import dev.spanmint.processor.model.Argument.Secrecy
import dev.spanmint.processor.model.IdKind
import dev.spanmint.processor.model.ResultShape
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test

@Tag("slow")
class PlanTest {
  @Test
  fun `functions of every kind get their span`() {
    val plans =
      plansOf(
        kotlin(
          """
          const val MODEL = "claude"
          @Agent(budgetUsd = 0.5) object Desk {
            fun ask() {}
            @Tool(costUsd = 1.0 / 4) private fun find(id: Id, limit: Int = 3, tags: List<Size>?) = 1
            val open = true
          }
          @Agent data class Clerk(val name: String) { fun serve() {} }
          @JvmInline value class Id(val raw: String) { @Step fun check() {} }
          enum class Size { S, L }
          @Chat(model = MODEL + "-5", prompt = "triage") fun String.reply() = this
          @ManualSpans class ByHand { @Tool fun find() {} }
          """
        )
      )

    assertThat(plans.mapValues { it.value.span.values() })
      .isEqualTo(
        mapOf(
          "Desk.ask" to mapOf("name" to "Desk", "budgetUsd" to "0.5"),
          "Desk.find" to mapOf("name" to "find", "costUsd" to "0.25"),
          "Clerk.serve" to mapOf("name" to "Clerk"),
          "Id.check" to mapOf("id" to "check", "type" to "check"),
          "reply" to mapOf("model" to "claude-5", "prompt" to "triage"),
        )
      )
    assertThat(plans.getValue("reply").parameters.map { it.index to it.label })
      .containsExactly(Plan.RECEIVER to "this")
    assertThat(plans.getValue("Desk.ask").tools.single().parameters())
      .isEqualTo(
        """{"type":"object","properties":{"id":{"type":"string"},"limit":{"type":"integer"},""" +
          """"tags":{"type":"array","items":{"type":"string","enum":["S","L"]}}},"required":["id"]}"""
      )
  }

  @Test
  fun `a tool's arguments have Kotlin's own scalars, and none of the coroutine's machinery`() {
    val source =
      """
      import kotlinx.coroutines.*
      @Agent fun ask() {}
      @Tool fun CoroutineScope.wait(time: kotlin.time.Duration, n: UInt, out: kotlinx.coroutines.flow.FlowCollector<Int>) {}
      """

    val plans = plansOf(kotlin(source))

    assertThat(plans.getValue("wait").parameters.filter { it.isContent }.map { it.label })
      .containsExactly("time", "n")
    assertThat(plans.getValue("ask").tools.single().parameters())
      .contains("""{"time":{"type":"string"},"n":{"type":"integer"}}""")
  }

  @Test
  fun `a schema tells apart type arguments that share a simple name`() {
    val source =
      """
      data class Box<T>(val held: T)
      object Shop { data class Item(val price: Int) }
      object Menu { data class Item(val dish: String) }
      @Agent fun ask() {}
      @Tool fun pack(a: Box<Shop.Item>, b: Box<Menu.Item>) {}
      """

    assertThat(plansOf(kotlin(source)).getValue("ask").tools.single().parameters())
      .contains("price", "dish")
  }

  @Test
  fun `overrides inherit from Kotlin and Java, in source and in a library`() {
    val supertypes =
      arrayOf(
        kotlin(
          """
          interface K<T : CharSequence> {
            @Tool(name = "look")
            @ResultAttribute(key = "shop.n", from = "length")
            @ResultAttribute(key = "shop.all")
            fun find(@UserId user: T, @Attribute("shop.tier", inherited = true) tier: Int, @Redact pin: String): String
          }
          """,
          "K.kt",
        ),
        Source(
          "J.java",
          """
          import dev.spanmint.annotations.*;
          public interface J<T extends CharSequence> {
            String NAME = "look";
            @Tool(name = NAME)
            @ResultAttribute(key = "shop.n", from = "length")
            @ResultAttribute(key = "shop.all")
            String find(@UserId T user, @Attribute(value = "shop.tier", inherited = true) int tier, @Redact String pin);
          }
          """,
        ),
      )
    val overrides =
      kotlin(
        """
        class A : K<String> { override fun find(user: String, tier: Int, pin: String) = "" }
        class B : J<String> { override fun find(user: String, tier: Int, pin: String) = "" }
        class Both(a: A) : K<String> by a
        val anonymous = object : K<String> { override fun find(user: String, tier: Int, pin: String) = "" }
        """
      )

    val inSource = plansOf(*supertypes, overrides)
    val inLibrary = plansOf(overrides, libraries = listOf(compile(*supertypes)))

    assertThat(inSource.keys)
      .containsExactlyInAnyOrder("A.find", "B.find", "<no name provided>.find")
    assertThat(inLibrary).isEqualTo(inSource)
    val plan = inSource.values.distinct().single()
    assertThat(plan.span.values()).isEqualTo(mapOf("name" to "look"))
    assertThat(plan.readings.map { it.attribute.key to it.attribute.type })
      .containsExactly("shop.n" to KeyType.LONG, "shop.all" to KeyType.STRING)
    assertThat(plan.parameters)
      .containsExactly(
        Plan.Parameter(0, "user", listOf(IdKind.USER), null, false, false, Secrecy.NONE),
        Plan.Parameter(1, "tier", listOf(), TIER, true, true, Secrecy.NONE),
        Plan.Parameter(2, "pin", listOf(), null, false, false, Secrecy.WHOLE),
      )
  }

  @Test
  fun `a redacted part is left out, wherever its annotation stands`() {
    val types =
      arrayOf(
        kotlin(
          """
          @Suppress("ANNOTATION_WILL_BE_APPLIED_ALSO_TO_PROPERTY_OR_FIELD")
          data class Card(
            val shown: Owner?,
            @Redact val a: String,
            @param:Redact val b: String,
            @field:Redact val c: String,
            @get:Redact val d: String,
            @set:Redact var e: String,
            @setparam:Redact var f: String,
          )
          """,
          "Card.kt",
        ),
        Source(
          "Owner.java",
          "public record Owner(String name, @dev.spanmint.annotations.Redact String pin) {}",
        ),
      )
    val tool = kotlin("@Tool fun pay(cards: List<Card>, later: () -> Owner) {}")

    for (plans in
      listOf(plansOf(*types, tool), plansOf(tool, libraries = listOf(compile(*types))))) {
      val plan = plans.getValue("pay")
      assertThat(plan.encoded.associate { "${it.type}" to it.properties.map { p -> "${p.name}" } })
        .isEqualTo(mapOf("/Card" to listOf("shown"), "/Owner" to listOf("name")))
      assertThat(plan.parameters.map { it.secrecy }).containsExactly(Secrecy.PARTS, Secrecy.WHOLE)
    }
  }

  @Test
  fun `paths start from the value that a result delivers`() {
    val read = """@Tool @ResultAttribute(key = "shop.n", from = "usage.total.count")"""
    val plans =
      plansOf(
        kotlin(
          """
          class Reply<U>(val usage: U?)
          typealias Answer = Reply<Usage>
          $read fun plain(): Answer = TODO()
          $read suspend fun suspended(): Result<Answer> = TODO()
          $read fun flow(): kotlinx.coroutines.flow.Flow<Answer> = TODO()
          $read fun deferred(): kotlinx.coroutines.Deferred<Answer> = TODO()
          $read fun future(): java.util.concurrent.CompletableFuture<out Answer> = TODO()
          $read fun iterator(): Iterator<Answer> = TODO()
          """
        ),
        Source(
          "Usage.java",
          """
          public class Usage {
            public static class Total { public int count; }
            public java.util.Optional<Total> getTotal() { return null; }
          }
          """,
        ),
      )

    assertThat(plans.mapValues { it.value.shape })
      .isEqualTo(
        mapOf(
          "plain" to ResultShape.VALUE,
          "suspended" to ResultShape.SUSPEND,
          "flow" to ResultShape.KOTLIN_FLOW,
          "deferred" to ResultShape.DEFERRED,
          "future" to ResultShape.VALUE,
          "iterator" to ResultShape.ITERATOR,
        )
      )
    val reading = plans.values.map { it.readings.single() }.distinct().single()
    assertThat(reading.attribute.type).isEqualTo(KeyType.LONG)
    assertThat(reading.steps.map { "${it.kind} ${it.name}" })
      .containsExactly("PROPERTY usage", "FUNCTION getTotal", "OPTIONAL get", "JAVA_FIELD count")
  }

  private fun kotlin(text: String, name: String = "Main.kt") =
    Source(name, "import dev.spanmint.annotations.*\n" + text.trimIndent())

  private companion object {
    val TIER = Plan.Attribute("shop.tier", KeyType.LONG)
  }
}
