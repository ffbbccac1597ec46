package dev.spanmint.kotlin

import dev.spanmint.kotlin.annotated.Assistant
import dev.spanmint.kotlin.annotated.TracedAssistant
import io.opentelemetry.context.Context
import java.util.concurrent.ConcurrentLinkedQueue
import java.util.concurrent.Executor
import java.util.concurrent.Executors
import java.util.concurrent.TimeUnit
import java.util.concurrent.atomic.AtomicInteger
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.CoroutineDispatcher
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.asCoroutineDispatcher
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitCancellation
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.flow.collect
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withContext
import kotlinx.coroutines.withTimeoutOrNull
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test

class ConcurrentTurnsTest : Recording() {
  private val assistant = TracedAssistant(spanmint)
  private val wrongContexts = ConcurrentLinkedQueue<String>()
  private val started = AtomicInteger()
  private val allStarted = CompletableDeferred<Unit>()

  @Test
  fun `a thousand turns at once keep to their own traces`() {
    val threads = Executors.newFixedThreadPool(4)
    val watched = Executor { task ->
      threads.execute {
        task.run()
        expect(Context.root(), "on a pooled thread")
      }
    }
    val pool = watched.asCoroutineDispatcher()
    val dispatchers = listOf(pool, Dispatchers.Default, Dispatchers.IO)

    runBlocking {
      repeat(TURNS) { number ->
        val waiting = CompletableDeferred<Unit>()
        val turn =
          launch(dispatchers[number % 3]) {
            keepingContext {
              assistant.ask("c-$number") { turn(number, dispatchers[number / 3 % 3], waiting) }
            }
          }
        launch {
          waiting.await()
          if (isCancelled(number)) turn.cancel()
        }
      }
    }
    threads.shutdown()
    assertThat(threads.awaitTermination(1, TimeUnit.MINUTES)).isTrue()

    assertThat(wrongContexts).isEmpty()
    val traces = spans.groupBy { it.traceId }.values
    assertThat(traces).hasSize(TURNS)
    for (trace in traces) {
      val conversation = trace.map { it["gen_ai.conversation.id"] }.distinct().single().toString()
      val number = conversation.removePrefix("c-").toInt()
      assertThat(outline(trace)).containsExactlyInAnyOrderElementsOf(expectedSpans(number))
      assertThat(trace.last()["spanmint.total.input_tokens"]).isEqualTo(number.toLong())
    }
  }

  private suspend fun Assistant.turn(
    number: Int,
    elsewhere: CoroutineDispatcher,
    waiting: CompletableDeferred<Unit>,
  ): String {
    if (started.incrementAndGet() == TURNS) allStarted.complete(Unit)
    allStarted.await()
    coroutineScope {
      val tokens = async(elsewhere) { keepingContext { complete(number) } }
      val nested =
        async(Dispatchers.Unconfined) { spanmint.step("s") { keepingContext { weather("Cairo") } } }
      withContext(elsewhere) { keepingContext { tour(listOf("Giza")).collect() } }
      tokens.await()
      nested.await()
    }
    keepingContext { withTimeoutOrNull(1) { spanmint.tool("slow") { awaitCancellation() } } }
    try {
      return perform {
        waiting.complete(Unit)
        if (isCancelled(number)) awaitCancellation() else "done"
      }
    } finally {
      keepingContext { spanmint.tool("clean") {} }
    }
  }

  private fun expectedSpans(number: Int): List<String> {
    val ending = if (isCancelled(number)) " (cancelled)" else ""
    val direct =
      listOf(
        "chat m",
        "flow.node s",
        "invoke_workflow tour",
        "execute_tool slow (cancelled)",
        "execute_tool perform$ending",
        "execute_tool clean",
      )
    return direct.map { "invoke_agent assistant > $it" } +
      listOf(
        "flow.node s > execute_tool weather",
        "invoke_workflow tour > execute_tool weather",
        "invoke_agent assistant$ending",
      )
  }

  private inline fun keepingContext(call: () -> Unit) {
    val before = Context.current()
    try {
      call()
    } finally {
      expect(before, "after a call")
    }
  }

  private fun expect(context: Context, where: String) {
    if (Context.current() !== context) wrongContexts += "${currentSpanName()} $where"
  }

  private fun isCancelled(number: Int) = number % 4 == 0

  private companion object {
    const val TURNS = 1_000
  }
}
