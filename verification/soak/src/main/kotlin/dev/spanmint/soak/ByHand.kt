package dev.spanmint.soak

import dev.spanmint.AgentSpan
import dev.spanmint.Spanmint
import dev.spanmint.kotlin.trace
import dev.spanmint.kotlin.traceBlocking
import dev.spanmint.reactor.ReactorTracing
import java.util.concurrent.CompletableFuture
import java.util.concurrent.CompletionException
import java.util.concurrent.CountDownLatch
import java.util.concurrent.Executor
import java.util.stream.Stream
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.cancel
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withContext
import kotlinx.coroutines.yield
import reactor.core.publisher.Flux
import reactor.core.publisher.Mono
import reactor.core.scheduler.Schedulers

/** A turn that is traced with the builders. */
internal class ByHand(private val spanmint: Spanmint, private val turn: Turn) {
  private val agent = turn.agent(spanmint)

  fun blocking() = agent.traceBlocking {
    chat()
    tool()
    checkSpend(it)
    turn.meetFate()
  }

  fun withFutures(pool: Executor) {
    val answer = agent.traceBlocking { agent ->
      val reply =
        spanmint.chat("acme", "m").traceBlocking { chat ->
          CompletableFuture.runAsync({ chat.inputTokens(turn.tokens).outputTokens(1) }, pool)
        }
      val both = CompletableFuture.allOf(reply, CompletableFuture.runAsync(::tool, pool))
      if (turn.fate == Fate.IS_ABANDONED) {
        both.join()
        CompletableFuture()
      } else {
        both.thenRun { checkSpend(agent) }.thenRun(turn::meetFate)
      }
    }
    try {
      if (turn.fate != Fate.IS_ABANDONED) answer.join()
    } catch (wrapper: CompletionException) {
      throw wrapper.cause ?: wrapper
    }
  }

  fun withStream() {
    val steps =
      agent.callStream<Unit, RuntimeException> {
        Stream.of({ chat() }, { tool() }, { turn.meetFate() }).map { it() }
      }
    when (turn.fate) {
      Fate.IS_ABANDONED -> steps.iterator().apply { repeat(2) { next() } }
      Fate.IS_CANCELLED -> steps.use { it.iterator().apply { repeat(2) { next() } } }
      else -> steps.toList()
    }
    if (turn.fate == Fate.IS_CANCELLED) turn.meetFate()
  }

  fun withCoroutines() = runBlocking {
    agent.trace { agent ->
      withContext(Dispatchers.Default) {
        val reply = async { chat() }
        yield()
        tool()
        reply.await()
      }
      checkSpend(agent)
      if (turn.fate == Fate.IS_CANCELLED) currentCoroutineContext().cancel()
      yield()
      turn.meetFate()
    }
  }

  fun withReactor() {
    val steps =
      ReactorTracing.flux(agent) {
        val reply =
          ReactorTracing.mono(spanmint.chat("acme", "m")) { chat ->
            Mono.fromCallable<Any> { chat.inputTokens(turn.tokens).outputTokens(1) }
              .subscribeOn(Schedulers.parallel())
          }
        val result = Mono.just(1).publishOn(Schedulers.parallel()).map<Any> { tool() }
        Flux.merge(reply, result)
          .concatWith(
            when (turn.fate) {
              Fate.SUCCEEDS -> Mono.empty()
              Fate.FAILS -> Mono.error(Turn.PlannedFailure())
              else -> Mono.never()
            }
          )
      }
    when (turn.fate) {
      Fate.IS_ABANDONED -> CountDownLatch(2).apply { steps.subscribe { countDown() } }.await()
      Fate.IS_CANCELLED -> steps.take(2).blockLast().also { turn.meetFate() }
      else -> steps.blockLast()
    }
  }

  private fun tool() {
    spanmint.tool("t").costUsd(Turn.TOOL_USD).traceBlocking { chat() }
  }

  private fun chat() {
    spanmint.chat("acme", "m").traceBlocking { it.inputTokens(turn.tokens).outputTokens(1) }
  }

  /** What the program reads of its budget while the agent is still open. */
  private fun checkSpend(agent: AgentSpan) {
    val cost = 2 * (turn.tokens + 1) * 1_000_000 + picodollars(Turn.TOOL_USD)
    val spend = agent.spend()
    check(picodollars(spend.costUsd()) == cost && !spend.partial()) { spend }
    check(spend.overBudget() == cost > picodollars(Turn.BUDGET_USD)) { spend }
  }
}
