package dev.spanmint.soak

import io.opentelemetry.context.Context
import java.util.concurrent.CancellationException
import java.util.concurrent.Executors

/** Takes turns in each style of code. In all, an agent calls a model, and a tool calls it again. */
internal class Styles(private val ledger: Ledger) : AutoCloseable {
  private class Style(val canBeAbandoned: Boolean, val run: (Turn) -> Unit)

  private val spanmint = ledger.spanmint
  private val pool = Context.taskWrapping(Executors.newFixedThreadPool(4))
  private val styles =
    listOf(
      Style(false) { ByHand(spanmint, it).blocking() },
      Style(true) { ByHand(spanmint, it).withFutures(pool) },
      Style(true) { ByHand(spanmint, it).withStream() },
      Style(false) { ByHand(spanmint, it).withCoroutines() },
      Style(true) { ByHand(spanmint, it).withReactor() },
      Style(false) { InPlace(spanmint, it).blocking() },
      Style(true) { InPlace(spanmint, it).withCoroutines() },
      Style(false) { InPlace(spanmint, it).withFlow() },
    )

  fun take(number: Long) {
    val style = styles[number.mod(styles.size)]
    val turn = Turn(number, style.canBeAbandoned)
    val chat = listOf(turn.expectedCall("chat m"))
    val expected = turn.expectedAgent("a", turn.fate, chat + turn.expectedTool().over(chat))
    ledger.expect(turn, expected) {
      val thrown = runCatching { style.run(turn) }.exceptionOrNull()
      val asPlanned =
        when (turn.fate) {
          Fate.FAILS -> thrown is Turn.PlannedFailure
          Fate.IS_CANCELLED -> thrown is CancellationException
          else -> thrown == null
        }
      if (!asPlanned) throw IllegalStateException("The plan was ${turn.fate}", thrown)
    }
  }

  override fun close() = pool.shutdown()
}
