package dev.spanmint.soak

import dev.spanmint.ChatSpan
import dev.spanmint.Spanmint
import dev.spanmint.annotations.Agent
import dev.spanmint.annotations.Attribute
import dev.spanmint.annotations.Chat
import dev.spanmint.annotations.ConversationId
import dev.spanmint.annotations.Tool
import kotlin.coroutines.Continuation
import kotlin.coroutines.EmptyCoroutineContext
import kotlin.coroutines.startCoroutine
import kotlin.coroutines.suspendCoroutine
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.cancel
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.collect
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.flow.flowOn
import kotlinx.coroutines.flow.onCompletion
import kotlinx.coroutines.flow.take
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.yield

/** A turn that the compiler plugin traces. */
internal class InPlace(val spanmint: Spanmint, private val turn: Turn) {
  fun blocking() = plain(turn.conversation, turn.tenant)

  fun withCoroutines() {
    val work = suspend { suspending(turn.conversation, turn.tenant) }
    if (turn.fate == Fate.IS_ABANDONED) {
      work.startCoroutine(Continuation(EmptyCoroutineContext) {})
    } else {
      runBlocking { work() }
    }
  }

  fun withFlow() = runBlocking {
    val steps = steps(turn.conversation, turn.tenant)
    if (turn.fate == Fate.IS_CANCELLED) {
      steps.take(2).collect()
      turn.meetFate()
    } else {
      steps.collect()
    }
  }

  @Agent(name = "a", budgetUsd = Turn.BUDGET_USD)
  private fun plain(
    @ConversationId conversation: String,
    @Attribute(Turn.TENANT_KEY, inherited = true) tenant: String,
  ) {
    chat()
    tool()
    turn.meetFate()
  }

  @Agent(name = "a", budgetUsd = Turn.BUDGET_USD)
  private suspend fun suspending(
    @ConversationId conversation: String,
    @Attribute(Turn.TENANT_KEY, inherited = true) tenant: String,
  ) {
    coroutineScope {
      val reply = async(Dispatchers.Default) { chat() }
      suspendingTool()
      reply.await()
    }
    if (turn.fate == Fate.IS_ABANDONED) suspendCoroutine<Unit> {}
    if (turn.fate == Fate.IS_CANCELLED) currentCoroutineContext().cancel()
    yield()
    turn.meetFate()
  }

  @Agent(name = "a", budgetUsd = Turn.BUDGET_USD)
  private fun steps(
    @ConversationId conversation: String,
    @Attribute(Turn.TENANT_KEY, inherited = true) tenant: String,
  ): Flow<Unit> = flow {
    emit(chat())
    emit(suspendingTool())
  }
    .flowOn(Dispatchers.Default)
    .onCompletion { if (it == null) turn.meetFate() }

  @Tool(name = "t", costUsd = Turn.TOOL_USD) private fun tool() = chat()

  @Tool(name = "t", costUsd = Turn.TOOL_USD)
  private suspend fun suspendingTool() {
    yield()
    chat()
  }

  @Chat(provider = "acme", model = "m")
  private fun chat() {
    ChatSpan.current().inputTokens(turn.tokens).outputTokens(1)
  }
}
