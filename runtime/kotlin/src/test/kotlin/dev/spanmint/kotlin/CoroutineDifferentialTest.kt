package dev.spanmint.kotlin

import dev.spanmint.kotlin.generated.KotlinResults
import io.opentelemetry.api.trace.Span
import io.opentelemetry.context.Context
import io.opentelemetry.extension.kotlin.asContextElement
import java.io.IOException
import kotlin.coroutines.Continuation
import kotlin.coroutines.ContinuationInterceptor
import kotlin.coroutines.CoroutineContext
import kotlin.coroutines.EmptyCoroutineContext
import kotlin.coroutines.resume
import kotlin.coroutines.startCoroutine
import kotlin.coroutines.suspendCoroutine
import kotlin.random.Random
import kotlinx.coroutines.CoroutineDispatcher
import kotlinx.coroutines.CoroutineName
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.Job
import kotlinx.coroutines.NonCancellable
import kotlinx.coroutines.async
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.FlowCollector
import kotlinx.coroutines.flow.buffer
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.flow.flowOn
import kotlinx.coroutines.flow.take
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.suspendCancellableCoroutine
import kotlinx.coroutines.withContext
import kotlinx.coroutines.yield
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test

/**
 * Runs random programs with and without tracing. Both must do the same things in the same order, on
 * the same dispatchers and with the same exceptions. One queue stands in for all threads.
 */
class CoroutineDifferentialTest : Recording() {
  private val programs = 200 * Integer.getInteger("spanmint.scale", 1)

  @Test fun `on a dispatcher`() = compare(children = true) { first + Job() }

  @Test fun unconfined() = compare(children = true) { Dispatchers.Unconfined + Job() }

  /** Children would run on the default dispatcher, in no fixed order. */
  @Test fun `with no dispatcher`() = compare(children = false) { EmptyCoroutineContext }

  @Test
  fun `with no dispatcher, children still run on the default one`() {
    val program = suspend {
      spanmint.agent("a") {
        async { spanmint.tool("t") { yield().let { Thread.currentThread().name } } }.await()
      }
    }

    val thread = runBlocking { suspendCoroutine { program.startCoroutine(it.withoutDispatcher()) } }

    assertThat(thread).startsWith("DefaultDispatcher")
  }

  private fun <T> Continuation<T>.withoutDispatcher() =
    Continuation<T>(EmptyCoroutineContext, ::resumeWith)

  private fun compare(children: Boolean, root: Run.() -> CoroutineContext) {
    for (seed in 0 until programs) {
      val plain = Run(traced = false, children).apply { execute(seed, root()) }
      val traced = Run(traced = true, children).apply { execute(seed, root()) }
      assertThat(traced.log).describedAs("seed $seed").isEqualTo(plain.log)
      assertThat(traced.wrongSpans).describedAs("seed $seed").isEmpty()
    }
  }

  /** @property span the span that must be current, or null where nothing is promised */
  private data class Place(val depth: Int, val span: Span?, val sink: FlowCollector<Int>? = null)

  private inner class Run(val traced: Boolean, val children: Boolean) {
    val log = mutableListOf<String>()
    val wrongSpans = mutableListOf<String>()
    val first = dispatcher("first")
    private val second = dispatcher("second")
    private val queue = ArrayDeque<Pair<String, Runnable>>()
    private var runningOn = "caller"
    private val thrown = mutableListOf<Throwable>()

    fun execute(seed: Int, root: CoroutineContext) {
      // Outside all spans, a coroutine that is not dispatched sees the thread of whoever wakes it.
      val outermost = Span.getInvalid().takeIf { root[ContinuationInterceptor] === first }
      suspend { steps(seed, Place(0, outermost)) }
        .startCoroutine(Continuation(root) { log += "end ${describe(it.exceptionOrNull())}" })
      while (true) {
        if (Context.current() !== Context.root()) wrongSpans += "left on the thread"
        val (name, task) = queue.removeFirstOrNull() ?: break
        runningOn = name
        task.run()
      }
      assertThat(log.last()).describedAs("seed $seed").startsWith("end")
    }

    private fun dispatcher(name: String) =
      object : CoroutineDispatcher() {
        override fun dispatch(context: CoroutineContext, block: Runnable) {
          queue += name to block
        }
      }

    private fun describe(failure: Throwable?) = "${failure?.javaClass} ${thrown.indexOf(failure)}"

    private suspend fun steps(seed: Int, place: Place) {
      val random = Random(seed)
      repeat(random.nextInt(1, 4)) {
        val kind = random.nextInt(if (place.depth < 5) 22 else 7)
        step(kind, random.nextInt(), place.copy(depth = place.depth + 1))
        log += "$kind on $runningOn as ${currentCoroutineContext()[CoroutineName]}"
        if (traced && place.span != null && Span.current() != place.span) {
          wrongSpans += "${currentSpanName()} after ${log.takeLast(5)}"
        }
      }
    }

    private suspend fun step(kind: Int, seed: Int, place: Place) {
      when (kind) {
        0 -> yield()
        1 -> suspendCoroutine { queue += "callback" to Runnable { it.resume(Unit) } }
        2 -> suspendCancellableCoroutine { queue += "callback" to Runnable { it.resume(Unit) } }
        3 -> if (seed % 3 == 0) throw IOException().also { thrown += it }
        4 -> if (seed % 5 == 0) currentCoroutineContext()[Job]?.cancel()
        5,
        6 -> place.sink?.emit(seed)
        7 -> log += describe(runCatching { steps(seed, place) }.exceptionOrNull())
        8 -> coroutineScope { steps(seed, place) }
        9 -> withContext(second) { steps(seed, place.copy(sink = null)) }
        10 -> withContext(CoroutineName("n$seed")) { steps(seed, place.copy(sink = null)) }
        11 -> withContext(NonCancellable) { steps(seed, place.copy(sink = null)) }
        12 -> if (children) child(seed, place.copy(sink = null))
        13 -> foreignSpan(seed, place)
        14,
        15,
        16 -> collect(seed, place)
        17 -> annotated(seed, place)
        else -> block(seed, place)
      }
    }

    private suspend fun block(seed: Int, place: Place) {
      if (!traced) return steps(seed, place)
      spanmint.tool("t") { steps(seed, place.copy(span = Span.fromContext(span.context()))) }
    }

    private suspend fun annotated(seed: Int, place: Place) {
      if (!traced) return steps(seed, place)
      KotlinResults.suspending(spanmint.agent("a")) {
        steps(seed, place.copy(span = Span.current()))
      }
    }

    private suspend fun child(seed: Int, place: Place) = coroutineScope {
      val child = async { steps(seed, place) }
      steps(seed + 1, place)
      if (seed % 4 == 0) child.cancel() else child.await()
    }

    private suspend fun foreignSpan(seed: Int, place: Place) {
      val span = openTelemetry.getTracer("test").spanBuilder("foreign").startSpan()
      try {
        withContext(span.asContextElement()) { steps(seed, Place(place.depth, span = null)) }
      } finally {
        span.end()
      }
    }

    private suspend fun collect(seed: Int, place: Place) {
      val random = Random(seed)
      val ownSpan = random.nextBoolean()
      var items = flow {
        val span = if (ownSpan) Span.current() else place.span
        steps(seed + 1, Place(place.depth, span, this))
      }
      if (children && random.nextInt(5) == 0) items = items.flowOn(second)
      if (ownSpan) items = if (traced) items.traced(spanmint.agent("f")) else items.unfused()
      if (children && random.nextInt(5) == 0) items = items.buffer(1)
      if (random.nextInt(4) == 0) items = items.take(1)
      // Without a span of the flow's own, the collector runs inside the block that emits.
      items.collect { steps(it, if (ownSpan) place else place.copy(span = null)) }
    }
  }
}

/** Keeps `buffer` from merging with a `flowOn` above, as any operator between them does. */
private fun <T> Flow<T>.unfused() = object : Flow<T> by this {}
