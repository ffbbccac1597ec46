package dev.spanmint.kotlinplugin.ir

import com.anthropic.core.http.StreamResponse
import dev.spanmint.Spanmint
import dev.spanmint.kotlinplugin.Program
import dev.spanmint.kotlinplugin.compile
import java.lang.reflect.InvocationTargetException
import java.util.Optional
import java.util.UUID
import java.util.concurrent.CompletableFuture
import java.util.concurrent.Flow.Publisher
import java.util.stream.BaseStream
import java.util.stream.Stream
import org.assertj.core.api.Assertions.assertThat
import org.assertj.core.api.Assertions.assertThatIllegalArgumentException
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test
import reactor.adapter.JdkFlowAdapter
import reactor.core.publisher.Flux

/** Makes the same calls of a Kotlin class and of the processor's wrapper of its Java twin. */
@Tag("slow")
class SameAsJavaTest {
  @Test
  fun `an agent with its ids, tools, usage and costs`() {
    val spans =
      same("shop/ship", "shop/claude-sonnet-4-5", "shop") { call("serve", "c-1", 7L, "acme", "hi") }

    assertThat(spans).contains("Oslo", "visa", "grams", "gen_ai.tool.definitions")
    assertThat(spans).doesNotContain("Storgata", "4111", "silver")
  }

  @Test
  fun `attributes of every type`() {
    val spans =
      same("attributes") {
        val scalars = arrayOf<Any?>(true, 1, null, 0.7f, 0.5, 'f', UUID(1, 2), Thread.State.NEW)
        val several =
          arrayOf(listOf("i", null), intArrayOf(1), Optional.of("k"), setOf(1.5), arrayOf(true))
        call("attributes", *scalars, *several)
      }

    assertThat(spans).contains("app.d=0.7,", "app.i=[i]").doesNotContain("app.c")
  }

  @Test
  fun `result paths through fields, getters, optionals, nulls and failures`() {
    val spans =
      same("checkout", "m", "rerank") {
        call("checkout")
        call("complete", "m", "")
        call("rerank")
      }

    assertThat(spans).contains("app.total=12", "app.grams=250", "app.rank=7")
  }

  @Test
  fun `redacted values stay out of an exception's message`() {
    val spans =
      same("refuse") {
        val address = methods.getValue("refuse").parameterTypes[1].constructors.single()
        assertThatIllegalArgumentException().isThrownBy {
          call("refuse", "swordfish", address.newInstance("Oslo", "Storgata"))
        }
      }

    assertThat(spans).contains("IllegalArgumentException").doesNotContain("swordfish", "Storgata")
  }

  @Test
  fun `the other kinds of span`() {
    same("docs", "e", "text_completion") {
      listOf("search", "embed", "finish").forEach { call(it, "text") }
    }
  }

  @Test
  fun `a future ends its span when it completes`() {
    val spans =
      same("rerank", "future") {
        val pending = CompletableFuture<String>()
        call("future", pending)
        call("rerank")
        pending.complete("four")
      }

    assertThat(spans).contains("app.length=4")
  }

  @Test
  fun `streams and iterators are current while they produce`() {
    val ofText = "stream/text_completion"
    val ofNumbers = listOf("ints", "longs", "doubles").flatMap { listOf("$it/rerank", it) }
    same(
      ofText,
      ofText,
      "stream",
      *ofNumbers.toTypedArray(),
      "iterator/text_completion",
      "iterator",
    ) {
      for (name in listOf("stream", "ints", "longs", "doubles")) {
        (call(name) as BaseStream<*, *>).iterator().forEach {}
      }
      (call("iterator") as Iterator<*>).forEach {}
    }
  }

  @Test
  fun `publishers have a span for each subscription`() {
    same("mono", "mono", "flux", "flux", "publisher", "publisher") {
      listOf(
          call("mono"),
          call("flux"),
          JdkFlowAdapter.flowPublisherToFlux(call("publisher") as Publisher<*>),
        )
        .forEach { source ->
          repeat(2) { Flux.from(source as org.reactivestreams.Publisher<*>).blockLast() }
        }
    }
  }

  @Test
  fun `a client's stream ends its span when it is closed`() {
    val source =
      object : StreamResponse<String> {
        override fun stream(): Stream<String> = Stream.of("a")

        override fun close() {}
      }
    same("rerank", "events") {
      (call("events", source) as StreamResponse<*>).use { call("rerank") }
    }
  }

  private class Shop(program: Program, type: String) {
    private val instance =
      program.loader
        .loadClass(type)
        .getConstructor(Spanmint::class.java)
        .newInstance(program.capturing())

    val methods = instance.javaClass.methods.associateBy { it.name }

    fun call(name: String, vararg arguments: Any?): Any? =
      try {
        methods.getValue(name).invoke(instance, *arguments)
      } catch (e: InvocationTargetException) {
        throw e.targetException
      }
  }

  /** Returns the spans as text. */
  private fun same(vararg paths: String, calls: Shop.() -> Unit): String {
    val (java, kotlin) =
      listOf("TracedJavaShop", "KotlinShop").map { type ->
        val program = TWINS.load()
        Shop(program, type).calls()
        assertThat(program.paths).describedAs(type).containsExactly(*paths)
        program.spans.joinToString("\n") { span ->
          val events =
            span.events.map { event ->
              event.attributes.asMap().mapKeys { it.key.key } - "exception.stacktrace"
            }
          "${span.name} ${span.kind} ${span.status} ${span.values.toSortedMap()} $events"
        }
      }
    assertThat(kotlin).isEqualTo(java)
    return kotlin
  }

  private companion object {
    val TWINS by lazy { compile(*sourcesIn("twins"), libraries = listOf(LIBRARY)) }
  }
}
