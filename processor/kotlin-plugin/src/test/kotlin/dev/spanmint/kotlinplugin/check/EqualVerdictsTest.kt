package dev.spanmint.kotlinplugin.check

import dev.spanmint.kotlinplugin.Compilation
import dev.spanmint.kotlinplugin.Source
import dev.spanmint.kotlinplugin.compile
import dev.spanmint.processor.conventions.Registry
import kotlin.random.Random
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test

/** One corpus, in the syntax that Java and Kotlin share, through both compilers. */
@Tag("slow")
class EqualVerdictsTest {
  @Test
  fun `bodies draw the same words at the same lines`() {
    val calls = (CALLS + keys().flatMap(::usesOf)).chunked(100) { it.joinToString(";\n") + ";" }
    fun body(header: (Int) -> String) =
      calls.withIndex().joinToString("\n") { "${header(it.index)} {\n${it.value}\n}" }
    val java = body { "void f$it(Span span, Spanmint spanmint, @Redact String card)" }
    val kotlin = body { "fun f$it(span: Span, spanmint: Spanmint, @Redact card: String)" }

    val expected =
      verdicts(
        compile(
          file("Shop.java", "class Shop {\n${java.replace("void", "@Tool void")}\n}"),
          file("Acme.java", "@AttributeSet(\"acme\") interface Acme { String tenantId(); }"),
        )
      )
    val actual =
      verdicts(
        compile(
          file("Shop.kt", "class Shop {\n${kotlin.replace("fun f", "@Tool fun f")}\n}"),
          file("Acme.kt", "@AttributeSet(\"acme\") interface Acme { val tenantId: String }"),
        )
      )

    assertThat(actual).containsExactlyElementsOf(expected)
    assertThat(actual.map { it.substringAfter('[').substringBefore(']') }.toSet())
      .containsExactlyInAnyOrder(
        "UnknownAttribute",
        "AttributeType",
        "NotInheritable",
        "RetiredAttribute",
        "SuspectAttribute",
        "RedactedAttribute",
      )
  }

  @Test
  fun `annotations draw the same words at the same lines`() {
    fun source(name: String, method: (Int, String, String) -> String): Source {
      val methods =
        keys().withIndex().flatMap { (i, key) ->
          listOf(
            method(2 * i, "@Tool", """@Attribute(value = "$key", inherited = true)"""),
            method(
              2 * i + 1,
              """@Chat(provider = "opnai") @ResultAttribute(key = "$key", from = "length")""",
              "",
            ),
          )
        }
      return file(name, methods.joinToString("\n", "class Shop {\n", "\n}"))
    }
    val java =
      source("Shop.java") { i, span, key -> "$span String f$i($key String a) { return a; }" }
    val kotlin = source("Shop.kt") { i, span, key -> "$span fun f$i($key a: String) = a" }

    val actual = verdicts(compile(kotlin))

    assertThat(actual).containsExactlyElementsOf(verdicts(compile(java)))
    for (tag in listOf("UnknownAttribute", "AttributeType", "NotInheritable", "SuspectAttribute")) {
      assertThat(actual).anyMatch { "[$tag]" in it }
    }
  }

  private fun verdicts(compilation: Compilation) =
    compilation.messages
      .map { "${it.line} ${it.isError} ${it.text.replace(Regex("\\.(java|kt):"), ":")}" }
      .sorted()

  /** Few enough for javac, which shows 100 errors: each sampled key, and a slip of it. */
  private fun keys(): List<String> {
    val random = Random(17)
    val known = Registry.get().keys().map { it.name() }.shuffled(random).take(12)
    return known +
      known.map { key -> random.nextInt(key.length).let { key.removeRange(it, it + 1) } } +
      Registry.get().retired().keys.sorted().take(4) +
      listOf("genai.tool_name", "promptTokens", "http.reqest.method", "user.tier", "acme.tenant")
  }

  private fun usesOf(key: String) =
    listOf(
      """span.setAttribute("$key", "text")""",
      """spanmint.agent("a").inherit(AttributeKey.longKey("$key"), 1L)""",
    )

  private companion object {
    val CALLS =
      """
      span.setAttribute("gen_ai.request.temperature", 1)
      span.setAttribute("gen_ai.request.temperature", 1.0)
      span.setAttribute("gen_ai." + "request." + "modle", "m")
      span.setAttribute("gen_ai.provider.name", "antropic")
      span.setAttribute("acme.tenant_id", true)
      span.setAttribute("acme.tenant_id", "t-1")
      span.setAttribute("shop.size", 3).setAttribute("shop.size", "L")
      span.setAttribute(GenAiAttributes.GEN_AI_PROVIDER_NAME, "opnai")
      span.setAttribute(AcmeAttributes.TENANT_ID, "t-1")
      Attributes.builder().put("gen_ai.response.finish_reasons", "stop", "length")
      Attributes.builder().put("gen_ai.request.model", 1L, 2L)
      Attributes.of(AcmeAttributes.TENANT_ID, "t", GenAiAttributes.GEN_AI_OUTPUT_TYPE, "jsno")
      AttributeKey.doubleKey("server.port")
      io.opentelemetry.api.baggage.Baggage.builder().put("gen_ai.anything", "x")
      spanmint.chat("antropic", "claude-sonnet-5")
      spanmint.chat("my-own-gateway", null)
      spanmint.agent("a").inherit(GenAiAttributes.GEN_AI_AGENT_ID, "a-1")
      spanmint.agent("a").inherit(GenAiAttributes.GEN_AI_CONVERSATION_ID, "c-1")
      spanmint.agent("a").inherit(AcmeAttributes.TENANT_ID, "card " + card)
      spanmint.agent("a").inherit(AcmeAttributes.TENANT_ID, card.substring(12))
      """
        .trimIndent()
        .lines()
  }
}
