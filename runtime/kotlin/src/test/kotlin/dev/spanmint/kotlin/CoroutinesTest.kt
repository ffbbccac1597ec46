package dev.spanmint.kotlin

import io.opentelemetry.context.Context
import io.opentelemetry.extension.kotlin.asContextElement
import io.opentelemetry.extension.kotlin.getOpenTelemetryContext
import java.io.IOException
import java.util.concurrent.CompletableFuture
import kotlin.concurrent.thread
import kotlin.coroutines.Continuation
import kotlin.coroutines.EmptyCoroutineContext
import kotlin.coroutines.resume
import kotlin.coroutines.startCoroutine
import kotlin.coroutines.suspendCoroutine
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.CoroutineStart.UNDISPATCHED
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.NonCancellable
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitCancellation
import kotlinx.coroutines.cancel
import kotlinx.coroutines.cancelAndJoin
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.delay
import kotlinx.coroutines.job
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withContext
import kotlinx.coroutines.withTimeout
import kotlinx.coroutines.withTimeoutOrNull
import kotlinx.coroutines.yield
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test

class CoroutinesTest : Recording() {
  private suspend fun helper() = withContext(Dispatchers.IO) { spanmint.tool("t") { delay(1) } }

  @Test
  fun `a helper on another dispatcher is below the block that called it`() {
    runBlocking { spanmint.agent("a") { repeat(2) { helper() } } }

    assertSpans(
      "invoke_agent a > execute_tool t",
      "invoke_agent a > execute_tool t",
      "invoke_agent a",
    )
  }

  @Test
  fun `a child that fails is the error of its blocks, and only cancels their siblings`() {
    val failure = IOException()

    val thrown = runCatching {
      runBlocking(Dispatchers.Default) {
        launch(start = UNDISPATCHED) {
          spanmint.agent("other") {
            launch { awaitCancellation() }
            awaitCancellation()
          }
        }
        spanmint.agent("a") {
          tool("t") {
            launch { throw failure }
            awaitCancellation()
          }
        }
      }
    }

    assertThat(thrown.exceptionOrNull()).isInstanceOf(IOException::class.java)
    assertThat(outline())
      .containsExactlyInAnyOrder(
        "invoke_agent a > execute_tool t (java.io.IOException)",
        "invoke_agent a (java.io.IOException)",
        "invoke_agent other (cancelled)",
      )
  }

  @Test
  fun `a failure that a block has caught does not make its later cancellation an error`() {
    runBlocking {
      launch {
        spanmint.agent("a") {
          runCatching { withContext(Dispatchers.IO) { throw IOException() } }
          cancel()
          yield()
        }
      }
    }

    assertSpans("invoke_agent a (cancelled)")
  }

  @Test
  fun `a scope that a block leaves open does not stay on the thread`() {
    runBlocking {
      spanmint.agent("a") {
        spanmint.scope().user("before").makeCurrent()
        yield()
        spanmint.scope().user("after").makeCurrent()
      }
    }
    spanmint.tool("t").traceBlocking { spanmint.scope().user("plain").makeCurrent() }

    assertThat(Context.current()).isSameAs(Context.root())
  }

  @Test
  fun `a suspended block leaves nothing on the thread, and gives its caller its own span back`() {
    val seen = mutableListOf<String?>()
    runBlocking {
      launch(start = UNDISPATCHED) {
        spanmint.agent("a") {
          tool("t") {
            yield()
            seen += currentSpanName()
          }
          seen += currentSpanName()
        }
        seen += currentSpanName()
      }
      seen += currentSpanName()
    }

    assertThat(seen).containsExactly(null, "execute_tool t", "invoke_agent a", null)
  }

  @Test
  fun `an unconfined caller that a callback resumes gets its own context back`() {
    lateinit var callback: Continuation<Unit>
    val seen = runBlocking {
      val turn =
        async(Dispatchers.Unconfined) {
          spanmint.tool("t") { suspendCoroutine { callback = it } }
          currentSpanName()
        }
      thread { callback.resume(Unit) }
      turn.await()
    }

    assertThat(seen).isNull()
  }

  @Test
  fun `a coroutine with no dispatcher, as in suspend main, keeps its span`() {
    val seen = CompletableFuture<List<String?>>()
    val main = suspend {
      val inside =
        spanmint.agent("a") {
          delay(20)
          currentSpanName()
        }
      listOf(inside, currentSpanName())
    }

    main.startCoroutine(
      Continuation(EmptyCoroutineContext) { it.fold(seen::complete, seen::completeExceptionally) }
    )

    assertThat(seen.get()).containsExactly("invoke_agent a", null)
  }

  @Test
  fun `the caller gets the same exception, and it is recorded once`() {
    val failure = IOException()

    val caught = runBlocking {
      runCatching {
        spanmint.agent("a") {
          tool("t") {
            yield()
            throw failure
          }
        }
      }
        .exceptionOrNull()
    }

    assertThat(caught).isSameAs(failure)
    assertThat(spans.map { it.events.size }).containsExactly(1, 0)
    assertSpans(
      "invoke_agent a > execute_tool t (java.io.IOException)",
      "invoke_agent a (java.io.IOException)",
    )
  }

  @Test
  fun `cancellation ends each span once, and a call in finally still runs`() {
    var cleanedUp = false
    runBlocking {
      launch(start = UNDISPATCHED) {
          spanmint.agent("a") {
            try {
              tool("wait") { awaitCancellation() }
            } finally {
              cleanedUp = tool("clean") { currentSpanName() == "execute_tool clean" }
              tool("flush") { withContext(NonCancellable) { delay(1) } }
            }
          }
        }
        .cancelAndJoin()
    }

    assertThat(cleanedUp).isTrue()
    assertSpans(
      "invoke_agent a > execute_tool wait (cancelled)",
      "invoke_agent a > execute_tool clean",
      "invoke_agent a > execute_tool flush",
      "invoke_agent a (cancelled)",
    )
  }

  @Test
  fun `a block has its caller's job, and its result survives cancellation`() {
    var result: Any? = null
    val job = runBlocking {
      launch {
        result =
          spanmint.tool("t") {
            currentCoroutineContext().cancel()
            currentCoroutineContext().job
          }
      }
    }

    assertThat(result).isSameAs(job)
  }

  @Test
  fun `a time-out inside a span is its error, and one around it is a cancellation`() {
    runBlocking {
      runCatching { spanmint.tool("inner") { withTimeout(1) { awaitCancellation() } } }
      withTimeoutOrNull(1) { spanmint.tool("outer") { awaitCancellation() } }
      withTimeoutOrNull(1) { spanmint.tool("caught") { runCatching { awaitCancellation() } } }
      withTimeoutOrNull(1) { spanmint.tool("deferred") { async { awaitCancellation() } } }
    }

    assertSpans(
      "execute_tool inner ($TIMEOUT)",
      "execute_tool outer (cancelled)",
      "execute_tool caught (cancelled)",
      "execute_tool deferred (cancelled)",
    )
  }

  @Test
  fun `async inside a block starts below its span, and the block does not wait for it`() {
    val seen = runBlocking {
      val gate = CompletableDeferred<Unit>()
      val later = spanmint.agent("a") { listOf(async { gate.await().let { currentSpanName() } }) }
      gate.complete(Unit)
      later.single().await()
    }

    assertThat(seen).isEqualTo("invoke_agent a")
  }

  @Test
  fun `another scope is given the span with currentTrace`() {
    val other = CoroutineScope(Dispatchers.IO)

    val seen = runBlocking {
      spanmint.agent("a") { other.async(currentTrace()) { currentSpanName() }.await() }
    }

    assertThat(seen).isEqualTo("invoke_agent a")
  }

  @Test
  fun `OpenTelemetry's own functions see a block's span`() {
    runBlocking(Context.root().asContextElement()) {
      spanmint.agent("a") {
        assertThat(coroutineContext.getOpenTelemetryContext()).isSameAs(span.context())
      }
    }
  }

  @Test
  fun `a scope that the caller holds around a block is still the caller's to close`() {
    runBlocking { spanmint.scope().user("u").makeCurrent().use { spanmint.tool("t") { yield() } } }

    assertThat(Context.current()).isSameAs(Context.root())
  }

  @Test
  fun `a deferred result keeps the span open`() {
    val pending = CompletableDeferred<String>()

    assertThat(runBlocking { spanmint.tool("t") { pending } }).isSameAs(pending)
    System.gc()
    assertSpans()
    pending.complete("done")

    assertSpans("execute_tool t")
    assertThat(spans.single()["gen_ai.tool.call.result"].toString()).contains("done")
  }

  @Test
  fun `the span of a coroutine that is never resumed ends as abandoned`() {
    suspend { spanmint.tool("t") { suspendCoroutine<Unit> {} } }
      .startCoroutine(Continuation(Dispatchers.Unconfined) {})

    while (spans.isEmpty()) {
      System.gc()
      Thread.sleep(10)
    }

    assertThat(spans.single()["spanmint.abandoned"]).isEqualTo(true)
  }
}
