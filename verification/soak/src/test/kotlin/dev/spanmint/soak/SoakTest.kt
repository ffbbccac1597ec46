package dev.spanmint.soak

import dev.spanmint.AgentSpan
import dev.spanmint.kotlin.traceBlocking
import io.opentelemetry.api.trace.Span
import io.opentelemetry.context.Context
import java.time.Duration
import org.assertj.core.api.Assertions.assertThat
import org.assertj.core.api.Assertions.assertThatThrownBy
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test

/** The short form of the soak test, and then a mistake of each kind that it must notice. */
@Tag("slow")
class SoakTest {
  @Test
  fun `every span of many concurrent turns is right`() {
    val ledger = Ledger()

    Styles(ledger).use { Soak(ledger, 64).run("Short", 20_000, turn = it::take) }

    assertThat(ledger.checked.get()).isEqualTo(80_000)
  }

  @Test fun `the turn that the cases below spoil is right`() = soak {}

  @Test
  fun `notices a wrong span`() {
    assertNoticed("is wrong") { agent.conversation("another") }
    assertNoticed("is wrong") { agent.inherit(Turn.TENANT, "another") }
    assertNoticed("is wrong") { agent.budgetUsd(0.0) }
    assertNoticed("is wrong") { tool.costUsd(Turn.TOOL_USD + 1e-9) }
    assertNoticed("is wrong") { tool.parent(Context.current()) }
    assertNoticed("is wrong") { end = { it.fail(Turn.PlannedFailure()) } }
  }

  @Test
  fun `notices a span that is in no turn, never ends or ends twice`() {
    assertNoticed("No turn expects") { tool.parent(Context.root()) }
    assertNoticed("has not ended") { end = {} }
    assertNoticed("ended twice") {
      spanmint.openTelemetry().getTracer("t").spanBuilder("s").startSpan().apply(Span::end).end()
    }
  }

  @Test
  fun `notices a wrong counter, a warning and a leak`() {
    assertNoticed("spanmint.client.cost is") {
      val meter = spanmint.openTelemetry().getMeter("m")
      meter.counterBuilder("spanmint.client.cost").build().add(1)
    }
    assertNoticed("Spanmint logged") { tool.costUsd(-1.0) }
    val kept = ArrayList<Any>()
    assertNoticed("Live spans") {
      end = {
        it.end()
        kept += it
      }
    }
    assertNoticed("The heap grew") { kept += ByteArray(60_000) }
  }

  private class Parts(ledger: Ledger, turn: Turn) {
    val spanmint = ledger.spanmint
    val agent = turn.agent(spanmint)
    val tool = spanmint.tool("t").costUsd(Turn.TOOL_USD)
    var end: (AgentSpan) -> Unit = { it.end() }
  }

  private fun assertNoticed(message: String, spoil: Parts.() -> Unit) {
    assertThatThrownBy { soak(spoil) }.hasMessageContaining(message)
  }

  private fun soak(spoil: Parts.() -> Unit) {
    val ledger = Ledger()
    Soak(ledger, 1, patience = Duration.ZERO).run("Spoilt", 100) { number ->
      val turn = Turn(number, canBeAbandoned = false)
      ledger.expect(turn, turn.expectedAgent("a", Fate.SUCCEEDS, listOf(turn.expectedTool()))) {
        val parts = Parts(ledger, turn).apply(spoil)
        val agent = parts.agent.start()
        agent.makeCurrent().use { parts.tool.traceBlocking {} }
        parts.end(agent)
      }
    }
  }
}
