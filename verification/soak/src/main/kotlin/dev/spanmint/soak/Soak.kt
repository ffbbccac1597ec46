package dev.spanmint.soak

import java.time.Duration
import java.util.concurrent.Callable
import java.util.concurrent.ExecutorService
import java.util.concurrent.Executors
import java.util.concurrent.TimeUnit
import java.util.concurrent.atomic.AtomicLong
import java.util.function.LongConsumer

/** Runs numbered turns on so many threads at once, and throws unless all was right. */
class Soak
@JvmOverloads
constructor(
  private val ledger: Ledger,
  private val threads: Int,
  private val newThreads: () -> ExecutorService = Executors::newCachedThreadPool,
  private val patience: Duration = Duration.ofMinutes(1),
) {
  private val next = AtomicLong()

  /** Returns a row for the table under [HEADING]. A library may keep so many bytes for a turn. */
  fun run(name: String, turns: Long, libraryKeeps: Long = 0, turn: LongConsumer): String {
    val start = System.nanoTime()
    val (early, late) =
      LogWatch(ledger).use {
        listOf(turns / 10, turns).map { last ->
          runUpTo(last - 1, turn)
          awaitAbandoned()
          // A weak map lets go of its values only when it is used after a collection.
          System.gc()
          runUpTo(last, turn)
          awaitAbandoned()
          ledger.checkAll()
          heapAfterCleaners()
        }
      }
    check(late.spans - early.spans < MAX_MORE_SPANS) {
      "Live spans went from ${early.spans} to ${late.spans}"
    }
    check(late.bytes - early.bytes < MAX_MORE_BYTES + turns * libraryKeeps) {
      "The heap grew from ${early.bytes} to ${late.bytes} bytes"
    }
    val seconds = (System.nanoTime() - start) / 1e9
    return "%-24s %,9d %,11d %12.1f MB %7.1f MB %,10d %5.0f s"
      .format(
        name,
        turns,
        ledger.checked.get(),
        early.bytes / 1e6,
        late.bytes / 1e6,
        late.spans,
        seconds,
      )
  }

  private fun runUpTo(last: Long, turn: LongConsumer) {
    val workers = newThreads()
    val work = Callable {
      generateSequence { next.getAndUpdate { minOf(it + 1, last) } }
        .takeWhile { it < last && ledger.isRightSoFar() }
        .forEach { number ->
          runCatching { turn.accept(number) }
            .onFailure { ledger.note { "Turn $number threw ${it.stackTraceToString()}" } }
        }
    }
    try {
      workers.invokeAll(List(threads) { work }).forEach { it.get() }
    } finally {
      workers.shutdown()
      workers.awaitTermination(1, TimeUnit.MINUTES)
    }
  }

  /** What was dropped ends only once it is collected. */
  private fun awaitAbandoned() {
    val deadline = System.nanoTime() + patience.toNanos()
    while (ledger.isRightSoFar() && !ledger.isSettled() && System.nanoTime() < deadline) {
      System.gc()
      Thread.sleep(100)
    }
  }

  /** A client's cleaner keeps a finished stream, and so its span, until after a collection. */
  private fun heapAfterCleaners(): Heap {
    val deadline = System.nanoTime() + patience.toNanos() / 20
    var heap = Heap.live()
    while (heap.spans > 0 && System.nanoTime() < deadline) {
      Thread.sleep(100)
      heap = Heap.live()
    }
    return heap
  }

  companion object {
    const val HEADING =
      "Scenario                     Turns Spans right Heap at a tenth At the end Live spans    Time"
    private const val MAX_MORE_BYTES = 4_000_000
    private const val MAX_MORE_SPANS = 50
  }
}
