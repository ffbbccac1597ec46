package dev.spanmint.soak

import com.sun.management.ThreadMXBean
import dev.spanmint.kotlin.traceBlocking
import java.lang.management.ManagementFactory
import java.util.concurrent.Executors
import java.util.stream.Stream
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test

/** Runs in a heap of 64 MB. Bytes allocated stand for time, which no test can measure steadily. */
@Tag("slow")
class SoakTest {
  private val ledger = Ledger()
  private val spanmint = ledger.spanmint

  @Test
  fun `every span of many concurrent turns is right`() {
    assertThat(Soak(64, Executors::newCachedThreadPool).run(20_000))
      .startsWith("%,d spans".format(80_000))
  }

  @Test
  fun `the ledger notices a wrong span`() {
    spanmint.agent("a").set(Ledger.TOKENS, 1).traceBlocking {}

    assertThat(ledger.firstMistake.get()).contains("invoke_agent a")
  }

  @Test
  fun `an agent with 100,000 tool calls`() =
    spanmint
      .agent("a")
      .set(Ledger.TOKENS, 100_000)
      .traceBlocking {
        assertFlat(100_000) { spanmint.tool("t").traceBlocking { chat("m") } }
      }
      .also { assertAllRight() }

  @Test
  fun `100,000 distinct model names`() {
    assertFlat(100_000) { chat("claude-sonnet-5-$it") }
    assertAllRight()
  }

  @Test
  fun `a million chunks of 1 KB`() =
    spanmint
      .chat("acme", "m")
      .callStream<String, RuntimeException> { Stream.generate { "x".repeat(1024) } }
      .use { stream ->
        val chunks = stream.iterator()
        assertFlat(1_000_000) { chunks.next() }
      }

  @Test
  fun `agents nested 1,000 deep`() {
    fun nest(depth: Long) {
      val agents =
        (depth downTo 1).map { below ->
          val agent = spanmint.agent("a").set(Ledger.TOKENS, below).start()
          (agent to agent.makeCurrent()).also { chat("m") }
        }
      for ((agent, scope) in agents.asReversed()) {
        scope.close()
        agent.end()
      }
    }

    nest(100)
    val shallow = allocatedBy { nest(100) }

    assertThat(allocatedBy { nest(1_000) }).isLessThan(15 * shallow)
    assertAllRight()
  }

  private fun chat(model: String) {
    spanmint.chat("anthropic".takeIf { model != "m" } ?: "acme", model).traceBlocking {
      it.inputTokens(1).outputTokens(0)
    }
  }

  /** The last nine tenths keep nothing, and cost no more apiece than the first. */
  private fun assertFlat(count: Int, step: (Int) -> Unit) {
    val first = allocatedBy { (0 until count / 10).forEach(step) }
    val live = liveHeap()
    val rest = allocatedBy { (count / 10 until count).forEach(step) }

    assertThat(liveHeap() - live).isLessThan(2_000_000)
    assertThat(rest).isLessThan(14 * first)
  }

  private fun allocatedBy(work: () -> Unit): Long {
    val threads = ManagementFactory.getThreadMXBean() as ThreadMXBean
    val before = threads.currentThreadAllocatedBytes
    work()
    return threads.currentThreadAllocatedBytes - before
  }

  private fun assertAllRight() {
    assertThat(ledger.firstMistake.get()).isNull()
    assertThat(ledger.ended.get()).isPositive().isEqualTo(ledger.started.get())
  }
}
