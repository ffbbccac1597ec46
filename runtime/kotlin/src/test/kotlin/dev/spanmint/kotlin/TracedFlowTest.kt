package dev.spanmint.kotlin

import java.io.IOException
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.awaitCancellation
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.channelFlow
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.flow.flowOn
import kotlinx.coroutines.flow.map
import kotlinx.coroutines.flow.take
import kotlinx.coroutines.flow.toList
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withContext
import kotlinx.coroutines.withTimeout
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test

class TracedFlowTest : Recording() {
  private val threeItems = flow {
    repeat(3) {
      delay(1)
      emit(currentSpanName())
    }
  }

  private fun <T> Flow<T>.asAgent() = traced(spanmint.agent("a"))

  @Test
  fun `there is one span for each collection, and none without`() {
    val items = threeItems.asAgent()
    assertSpans()

    runBlocking {
      repeat(2) { assertThat(items.toList()).hasSize(3).containsOnly("invoke_agent a") }
    }

    assertSpans("invoke_agent a", "invoke_agent a")
  }

  @Test
  fun `the collector keeps its own context, with a span of its own or none`() {
    suspend fun collectorsView() = buildList {
      threeItems.asAgent().collect {
        assertThat(it).isEqualTo("invoke_agent a")
        add(currentSpanName())
        delay(1)
        add(currentSpanName())
      }
      add(currentSpanName())
    }

    for (dispatcher in listOf(Dispatchers.Default, Dispatchers.Unconfined)) {
      runBlocking(dispatcher) {
        assertThat(collectorsView()).hasSize(7).containsOnlyNulls()
        assertThat(spanmint.flow("f") { collectorsView() })
          .hasSize(7)
          .containsOnly("invoke_workflow f")
      }
    }
  }

  @Test
  fun `a flow builder can emit what it collects from a traced flow`() {
    val relayed = flow { threeItems.flowOn(Dispatchers.IO).asAgent().collect { emit(it) } }

    val items = runBlocking { relayed.traced(spanmint.flow("f")).toList() }

    assertThat(items).hasSize(3).containsOnly("invoke_agent a")
    assertSpans("invoke_workflow f > invoke_agent a", "invoke_workflow f")
  }

  @Test
  fun `a block can emit, and kotlinx still refuses an emit from another context`() {
    runBlocking {
      assertThat(flow { spanmint.tool("t") { emit(1) } }.toList()).containsExactly(1)
      val wrong = flow { spanmint.tool("t") { withContext(Dispatchers.IO) { emit(1) } } }
      assertThat(runCatching { wrong.toList() }.exceptionOrNull())
        .hasMessageContaining("Flow invariant is violated")
    }
  }

  @Test
  fun `a flow that a block returns has a span for each collection`() {
    runBlocking {
      val items = spanmint.agent("a") { threeItems.map { it } }
      assertSpans()
      repeat(2) { assertThat(items.toList()).hasSize(3).containsOnly("invoke_agent a") }
    }

    assertSpans("invoke_agent a", "invoke_agent a")
  }

  @Test
  fun `a hot flow that a block returns stays itself`() {
    val state = MutableStateFlow(1)

    assertThat(runBlocking { spanmint.tool("t") { state } }).isSameAs(state)
    assertSpans("execute_tool t")
  }

  @Test
  fun `a time-out is an error upstream, and none in the collector`() {
    runBlocking {
      val slow = flow { withTimeout(1) { emit(1).also { awaitCancellation() } } }
      runCatching { slow.asAgent().collect { awaitCancellation() } }
      runCatching { threeItems.asAgent().collect { withTimeout(1) { awaitCancellation() } } }
    }

    assertSpans("invoke_agent a ($TIMEOUT)", "invoke_agent a (cancelled)")
  }

  @Test
  fun `taking one item is no error`() {
    runBlocking {
      assertThat(threeItems.asAgent().take(1).toList()).hasSize(1)
      assertThat(currentSpanName()).isNull()
    }

    assertSpans("invoke_agent a (cancelled)")
  }

  @Test
  fun `a channel flow's producers are inside the span, and a map after it is outside`() {
    val items = channelFlow { launch(Dispatchers.IO) { send(spanmint.tool("t") { "x" }) } }

    val mapped = runBlocking { items.asAgent().map { it to currentSpanName() }.toList() }

    assertThat(mapped).containsExactly("x" to null)
    assertSpans("invoke_agent a > execute_tool t", "invoke_agent a")
  }

  @Test
  fun `a producer's failure interrupts the collector and fails the span`() {
    val received = CompletableDeferred<Unit>()
    val items = channelFlow {
      send(1)
      received.await()
      throw IOException()
    }

    val caught = runCatching {
      runBlocking {
        items.asAgent().collect {
          received.complete(Unit)
          awaitCancellation()
        }
      }
    }

    assertThat(caught.exceptionOrNull()).isInstanceOf(IOException::class.java)
    assertSpans("invoke_agent a (java.io.IOException)")
  }

  @Test
  fun `the collector's failure is not the span's`() {
    val failure = IOException()

    val caught = runBlocking { runCatching { threeItems.asAgent().collect { throw failure } } }

    assertThat(caught.exceptionOrNull()).isSameAs(failure)
    assertSpans("invoke_agent a (cancelled)")
  }
}
