package dev.spanmint.kotlinplugin.check

import dev.spanmint.kotlinplugin.Source
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test

@Tag("slow")
class BodyCheckTest {
  @Test
  fun `follows Kotlin's ways to spell a key`() {
    verifyMarks(
      file(
        "Constants.kt",
        $$"""
        import io.opentelemetry.api.common.AttributeKey.stringKey as text
        const val PREFIX = "gen_ai.request"
        val AGENT = AttributeKey.stringKey("gen_ai.agent.id")
        object Keys { val provider = text("gen_ai.provider.name") }
        open class Base(val given: String = "gen_ai.a") { open val replaced = "gen_ai.b" }
        var changing = "gen_ai.c"
        object Ring { val a: String = Ring2.b }
        object Ring2 { val b: String = Ring.a }
        fun constants(span: Span, maybe: Span?, base: Base, name: String?, spanmint: Spanmint) {
          span.setAttribute("$PREFIX.modle", "m") // ERROR [UnknownAttribute] "gen_ai.request.modle" is not
          span.setAttribute("${PREFIX}.model", "m")
          span.setAttribute("$PREFIX.$name", "m")
          maybe?.setAttribute(PREFIX + ".seed", "m") // ERROR [AttributeType]
          with(span) { setAttribute("gen_ai.system", "openai") } // WARNING [RetiredAttribute]
          val local = "mcp.methd.name"
          span.setAttribute(local, "m") // ERROR [UnknownAttribute]
          span.setAttribute(Legacy.KEY, "m") // ERROR [UnknownAttribute] "gen_ai.legacy"
          span.setAttribute(base.given, 1).setAttribute(base.replaced, 1).setAttribute(changing, 1)
          span.setAttribute(Ring.a, 1)
          span.setAttribute(name ?: "gen_ai.d", 1) // ERROR [UnknownAttribute]
          span.setAttribute(
            if (name == null) "gen_ai.e" // ERROR [UnknownAttribute] "gen_ai.e"
            else when (name) { "" -> "shop.e"; else -> { "gen_ai.f" } }, // ERROR [UnknownAttribute] "gen_ai.f"
            1,
          )
          text("gen_ai.g") // ERROR [UnknownAttribute]
          span.setAttribute(Keys.provider, "antropic") // WARNING [SuspectAttribute]
          spanmint.agent("a").inherit(AGENT, "a") // ERROR [NotInheritable]
          mutableMapOf(Keys.provider to "").put(Keys.provider, "antropic")
          span.setAttribute("shop.size", 3)
          span.setAttribute("shop.size", "L") // ERROR [AttributeType] "shop.size" is string here but long at Constants.kt:30.
        }
        """,
      ),
      file(
        "Dsl.kt",
        $$"""
        import dev.spanmint.kotlin.*
        val TENANT = AttributeKey.stringKey("shop.tenant")
        data class Customer(val id: String, @param:Redact val card: String)
        interface Till { @Tool suspend fun pay(spanmint: Spanmint, @Redact pin: String) }
        class Shop : Till {
          override suspend fun pay(spanmint: Spanmint, pin: String) =
            spanmint.withAttribute(TENANT, pin) {} // ERROR [RedactedAttribute] @Redact hides pin,
        }
        suspend fun dsl(spanmint: Spanmint, customer: Customer, other: Customer?) {
          spanmint.chat("antropic", "m") { // WARNING [SuspectAttribute]
            this[GenAiAttributes.GEN_AI_OUTPUT_TYPE] = "jsno" // WARNING [SuspectAttribute]
            this[AttributeKey.stringKey("gen_ai.h")] = "x" // ERROR [UnknownAttribute]
            outputType = "jsno" // WARNING [SuspectAttribute]
            outputType = "json"
          }
          spanmint.chat(model = "antropic", provider = "openai") {}
          spanmint.chat(model = "m", provider = "opnai") {} // WARNING [SuspectAttribute]
          spanmint.withAttribute(value = "a", key = AGENT) {} // ERROR [NotInheritable]
          spanmint.withAttribute(TENANT, customer.id) {}
          spanmint.withAttribute(TENANT, "card ${customer.card}") {} // ERROR [RedactedAttribute] @Redact hides card,
          spanmint.withAttribute(TENANT, other?.card ?: "") {} // ERROR [RedactedAttribute]
          spanmint.withAttribute(TENANT, customer.card.takeLast(4)) {}
        }
        """,
      ),
      file(
        "Suppressed.kt",
        """
        @Suppress("spanmint:UnknownAttribute")
        class Quiet(span: Span) {
          init { span.setAttribute("gen_ai.i", 1) }
          fun other(span: Span) = span.setAttribute("gen_ai.system", "") // WARNING [RetiredAttribute]
        }
        @SuppressWarnings("unused", "spanmint:UnknownAttribute")
        fun quiet(span: Span) = span.setAttribute("gen_ai.i", 1)
        @Tool fun tool(@Suppress("spanmint:UnknownAttribute") @Attribute("gen_ai.i") id: String) {}
        @Tool fun loud(@Attribute(PREFIX + ".i") id: String) {} // ERROR [UnknownAttribute]
        fun partly(span: Span) {
          @Suppress("spanmint:UnknownAttribute") span.setAttribute("gen_ai.i", 1)
          span.setAttribute(@Suppress("spanmint:UnknownAttribute") "gen_ai.i", 1)
          @Suppress("spanmint:UnknownAttribute") val key = AttributeKey.longKey("gen_ai.i")
          span.setAttribute(key, 1).setAttribute("gen_ai.i", 1) // ERROR [UnknownAttribute]
          span.setAttribute("gen_ai.acme.tier", 1).setAttribute("mcp.mine", 1)
        }
        """,
      ),
      Source(
        "File.kt",
        """
        @file:Suppress("spanmint:UnknownAttribute")
        val key = io.opentelemetry.api.common.AttributeKey.longKey("gen_ai.i")
        """,
      ),
      file(
        "Instances.kt",
        """
        val plain = Legacy() // WARNING [UntracedInstance] This Legacy records no spans. Use TracedLegacy(spanmint, ...).
        val later = ::Legacy // WARNING [UntracedInstance]
        val traced = TracedLegacy()
        class Child : Legacy()
        """,
      ),
      file(
        "Legacy.java",
        """public class Legacy { public static final String KEY = "gen_ai.legacy"; }""",
      ),
      file("TracedLegacy.java", "public class TracedLegacy extends Legacy {}"),
      options = listOf("allow=gen_ai.acme.*", "allow=mcp.mine"),
    )
  }

  @Test
  fun `switched off, it still validates sets`() {
    verifyMarks(
      file(
        "Main.kt",
        """
        val key = AttributeKey.longKey("gen_ai.request.modle")
        @AttributeSet("depot.") interface Depot // ERROR [InvalidAttributeSet]
        """,
      ),
      options = listOf("check=off"),
    )
  }
}
