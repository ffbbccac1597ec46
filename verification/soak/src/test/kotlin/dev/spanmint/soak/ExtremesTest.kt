package dev.spanmint.soak

import com.sun.management.ThreadMXBean
import dev.spanmint.kotlin.traceBlocking
import java.lang.management.ManagementFactory
import java.util.stream.Stream
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test

/** Runs in a heap of 64 MB. Bytes allocated stand for time, which no test can measure steadily. */
@Tag("slow")
class ExtremesTest {
  private val ledger = Ledger()
  private val spanmint = ledger.spanmint

  @Test
  fun `an agent with 100,000 tool calls`() {
    spanmint.agent("a").traceBlocking { agent ->
      assertFlat(100_000) { spanmint.tool("t").traceBlocking { chat("m") } }
      assertThat(agent.spend().inputTokens()).isEqualTo(100_000)
    }
    assertAllEnded()
  }

  @Test
  fun `100,000 distinct model names`() {
    assertFlat(100_000) { chat("claude-sonnet-5-$it") }
    assertAllEnded()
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
    fun nest(depth: Int) {
      val agents =
        List(depth) {
          val agent = spanmint.agent("a").start()
          (agent to agent.makeCurrent()).also { chat("m") }
        }
      agents.asReversed().forEachIndexed { below, (agent, scope) ->
        scope.close()
        agent.end()
        check(agent.spend().inputTokens() == below + 1L) { "$below deep: ${agent.spend()}" }
      }
    }

    nest(100)
    val shallow = allocatedBy { nest(100) }

    assertThat(allocatedBy { nest(1_000) }).isLessThan(15 * shallow)
    assertAllEnded()
  }

  private fun chat(model: String) {
    spanmint.chat("anthropic".takeIf { model != "m" } ?: "acme", model).traceBlocking {
      it.inputTokens(1).outputTokens(0)
    }
  }

  /** The last nine tenths keep nothing, and cost no more apiece than the first. */
  private fun assertFlat(count: Int, step: (Int) -> Unit) {
    val first = allocatedBy { (0 until count / 10).forEach(step) }
    val live = Heap.live().bytes
    val rest = allocatedBy { (count / 10 until count).forEach(step) }

    assertThat(Heap.live().bytes - live).isLessThan(2_000_000)
    assertThat(rest).isLessThan(14 * first)
  }

  private fun allocatedBy(work: () -> Unit): Long {
    val threads = ManagementFactory.getThreadMXBean() as ThreadMXBean
    val before = threads.currentThreadAllocatedBytes
    work()
    return threads.currentThreadAllocatedBytes - before
  }

  private fun assertAllEnded() {
    assertThat(ledger.checked.get()).isPositive()
    assertThat(ledger.open.get()).isZero()
  }
}
