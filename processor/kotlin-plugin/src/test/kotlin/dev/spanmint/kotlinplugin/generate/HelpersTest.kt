package dev.spanmint.kotlinplugin.generate

import dev.spanmint.Spanmint
import dev.spanmint.kotlinplugin.Program
import dev.spanmint.kotlinplugin.check.file
import dev.spanmint.kotlinplugin.check.verifyMarks
import io.opentelemetry.api.common.AttributeKey
import java.lang.reflect.Modifier
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test

@Tag("slow")
class HelpersTest {
  @Test
  fun `has the processor's constants, tools and helpers`() {
    for (type in listOf("app.WeatherAttributes", "app.WeatherSpans")) {
      assertThat(shapeOf(kotlin.load(), type)).isNotEmpty().isEqualTo(shapeOf(java.load(), type))
    }
  }

  @Test
  fun `a helper makes the span that the processor's does`() {
    val (ours, theirs) =
      listOf(kotlin, java).map { compilation ->
        val program = compilation.load()
        val spanmint = Spanmint.builder(program.openTelemetry).captureContent(true).build()
        program.call("run", spanmint, owner = "app.User")
        program.spans.map { it.name to it.attributes.asMap() }
      }

    assertThat(ours).hasSize(3).isEqualTo(theirs)
  }

  @Test
  fun `Kotlin's own shapes have helpers`() {
    val program = kotlin.load()

    assertThat(program.call("odd", program.spanmint, owner = "app.OddKt"))
      .isEqualTo(
        listOf("shop.early", "shop.nested.id", "shop.java").map { AttributeKey.stringKey(it) }
      )
    assertThat(program.spans.map { it.name.substringAfter(' ') })
      .containsExactly("find", "find", "shout", "toString", "any", "plan", "hello", "keys", "f")
    assertThat(program.spans[2].attributes[AttributeKey.stringKey("shop.word")]).isEqualTo("hi")
    assertThat(program.spans[7].attributes.asMap().keys.map { it.key })
      .contains("shop.early", "shop.nested.id", "shop.java")
  }

  @Test
  fun `a later compilation uses them`() {
    val later =
      verifyMarks(
        file(
          "Later.kt",
          """
          fun later(spanmint: Spanmint): Any {
            WeatherSpans(spanmint).complete("m", "p").set(WeatherAttributes.SHOP_CITY, "Oslo").start().end()
            return WeatherSpans.TOOL_DEFINITIONS.single().name()
          }
          """,
        ),
        libraries = listOf(kotlin),
      )

    with(later.load()) {
      assertThat(call("later", spanmint, owner = "app.LaterKt")).isEqualTo("get_weather")
      assertThat(spans.single().name).isEqualTo("chat m")
    }
  }

  /** What Java code sees, with the constants' values, less what makes a Kotlin object. */
  private fun shapeOf(program: Program, name: String): Set<String> {
    val type = program.loader.loadClass(name)
    val fields = type.fields.filter { it.name !in setOf("INSTANCE", "Companion") }
    val methods = type.declaredMethods.filter { Modifier.isPublic(it.modifiers) && !it.isSynthetic }
    return (fields.map { "${it.toGenericString()} = ${it.get(null)}" } +
        methods.map { it.toGenericString().replace("final ", "") } +
        type.constructors.map { it.toGenericString() })
      .toSet()
  }

  private companion object {
    val USER =
      file(
        "User.java",
        """
        public class User {
          public static void run(Spanmint spanmint) {
            WeatherSpans spans = new WeatherSpans(spanmint);
            spans.ask("c-1", "Rain?").call(span -> "No");
            spans.weather("call-1", "Oslo", 3).call(span -> "Sunny");
            spans.complete("claude-sonnet-5", "secret").call(span -> new Reply(512));
          }
        }
        """,
      )
    val REPLY = file("Reply.java", "public record Reply(int tokens) {}")

    val java by lazy {
      verifyMarks(
        USER,
        REPLY,
        file(
          "Weather.java",
          """
          @ManualSpans @Agent(name = "weather") public class Weather {
            public String ask(@ConversationId String conversation, String question) { return ""; }
            @Tool(name = "get_weather", description = "The weather")
            String weather(@ToolCallId String id, @Attribute("shop.city") String city, int days) { return ""; }
            @Chat(provider = "anthropic") @ResultAttribute(key = "gen_ai.usage.input_tokens", from = "tokens")
            Reply complete(@Attribute("gen_ai.request.model") String model, @Redact String prompt) { return null; }
          }
          """,
        ),
      )
    }

    val kotlin by lazy {
      verifyMarks(
        USER,
        REPLY,
        // First, so that its inferred types ask for the generated members before all else.
        file(
          "Odd.kt",
          $$"""
          import app.Names.Nested.ID as NESTED
          import dev.spanmint.kotlin.Workflow
          val early = listOf(OddAttributes.SHOP_EARLY, OddAttributes.SHOP_NESTED_ID, OddAttributes.SHOP_JAVA)
          val tokens = WeatherAttributes.GEN_AI_USAGE_INPUT_TOKENS
          fun spansOf(spanmint: Spanmint) = OddSpans(spanmint).any(1, listOf(1), 1, 2)
          const val SHOP = "shop"
          object Names { object Nested { const val ID = SHOP + ".nested.id" } }
          open class Base { fun inferred() = 1 }
          class Odd<T : Number> : Base() {
            @Tool fun find(ids: List<String>): String = ids.first()
            @Tool fun find(ids: List<Int>): Int = ids.first()
            @Step fun @receiver:Attribute("shop.word") String.shout(times: Int) = repeat(times)
            @Tool override fun toString() = ""
            @Tool suspend fun <V> any(one: T, many: List<V>, vararg more: V) = listOf(one, many, more)
            @Step @ResultAttribute(key = "shop.length", from = "length")
            fun keys(@Attribute(EARLY) a: String, @Attribute(NESTED) b: String, @Attribute(Keys.JAVA) c: String) = a + b + c
            companion object { const val EARLY = "$SHOP.early" }
          }
          class Trip { @Workflow fun plan() {} }
          class Outer { interface Greeter { @Tool fun hello() } }
          fun local(): Any { class Local { @Tool fun go() {} }; return object { @Tool fun go() = Local().go() } }
          fun odd(spanmint: Spanmint): Any {
            val spans = OddSpans(spanmint)
            listOf(
              spans.find(listOf("a")), spans.findSpan(listOf(1)), spans.shout("hi", 2), spans.toStringSpan(),
              spansOf(spanmint), TripSpans(spanmint).plan(), Outer_GreeterSpans(spanmint).hello(),
            ).forEach { it.start().end() }
            Odd<Int>().run { spanmint.flow("f").run<Exception> { keys("a", "b", "c") } }
            return early
          }
          """,
        ),
        file(
          "Keys.java",
          """public class Keys { public static final String JAVA = "shop.java"; }""",
        ),
        file(
          "Weather.kt",
          """
          @ManualSpans @Agent(name = "weather") class Weather {
            fun ask(@ConversationId conversation: String, question: String) = question + conversation
            @Tool(name = "get_weather", description = "The weather")
            fun weather(@ToolCallId id: String, @Attribute("shop.city") city: String, days: Int) = id + city + days
            @Chat(provider = "anthropic") @ResultAttribute(key = "gen_ai.usage.input_tokens", from = "tokens")
            fun complete(@Attribute("gen_ai.request.model") model: String, @Redact prompt: String): Reply = Reply((model + prompt).length)
          }
          """,
        ),
      )
    }
  }
}
