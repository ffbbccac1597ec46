package dev.spanmint.kotlin

import dev.spanmint.TypedSpan
import dev.spanmint.TypedSpanBuilder
import dev.spanmint.spi.ColdSpan
import dev.spanmint.spi.Lifetimes
import dev.spanmint.spi.Scopes
import java.util.concurrent.CompletionStage
import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.Deferred
import kotlinx.coroutines.Job
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.flow.Flow

/**
 * Runs [block] inside the span that this builder describes, across its suspensions. If the result
 * is a [Deferred] or a `CompletionStage`, the span ends when that completes, and if it is a cold
 * [Flow], when that has been collected. A failed [Result] fails the span.
 *
 * ```
 * spanmint.agent("helper").version("2").conversation(id).trace { agent -> ... }
 * ```
 *
 * Each later collection of that flow has a new span, without what the block set. A block that calls
 * `emit` covers the collector's work too; [traced] leaves the collector outside.
 *
 * A data class that the block returns is captured without its private and redacted properties, and
 * without those of a value class.
 */
public suspend fun <S : TypedSpan<S>, T> TypedSpanBuilder<S, *>.trace(block: suspend (S) -> T): T {
  val span = start()
  return followBlock(span, span.runSuspending { block(span) })
}

/**
 * As [trace], for code that does not suspend. `return` and `break` can leave the block.
 *
 * A coroutine's timeout that such code throws is recorded as an error, not as a cancellation.
 */
public inline fun <S : TypedSpan<S>, T> TypedSpanBuilder<S, *>.traceBlocking(block: (S) -> T): T =
  traceInline { span ->
    withoutSuspending { block(span) }
  }

/** For a block inside another, which has already refused to suspend or cleans the thread. */
@PublishedApi
internal inline fun <S : TypedSpan<S>, T> TypedSpanBuilder<S, *>.traceInline(block: (S) -> T): T {
  val span = start()
  var jumpedOut = true
  val result =
    try {
      Scopes.enter(span.context()).use { block(span) }.also { jumpedOut = false }
    } catch (failure: Throwable) {
      jumpedOut = false
      span.fail(failure)
      throw failure
    } finally {
      if (jumpedOut) span.end()
    }
  return followBlock(span, result)
}

/**
 * Makes a suspending call in [block] a compile error: it would leave the span current on a thread
 * that goes on to other work. Kotlin refuses one inside `synchronized`, and only then drops the
 * branch that is never taken, so the caller's code has no lock and one copy of the block. Each
 * level doubles the compiler's work, so nested blocks do without.
 */
@PublishedApi
internal inline fun <T> withoutSuspending(block: () -> T): T {
  // A variable, which this module's -Xno-optimize leaves for the caller's compiler to fold.
  @Suppress("CanBeVal", "CAN_BE_VAL") var never = false
  return if (never) synchronized(Unit) { block() } else block()
}

/** Makes this span current across the suspensions of [block], and ends it with the outcome. */
internal suspend fun <T> TypedSpan<*>.cover(block: suspend () -> T): T =
  endAfter(runSuspending(block))

/** Ends the span only if [block] fails or is cancelled. */
private suspend fun <T> TypedSpan<*>.runSuspending(block: suspend () -> T): T {
  // Ends the span if the coroutine is dropped while it is suspended.
  val lifetime = Lifetimes.of(this)
  val job = currentCoroutineContext()[Job]
  val launches = job?.let { Launches(it, currentCoroutineContext()[TraceElement]?.launches) }
  try {
    val result = context().runIn(launches, block)
    if (result is Result<*> && job.explains(result.exceptionOrNull())) {
      endCancelled(launches?.causeOf(result.exceptionOrNull()))
    }
    return result
  } catch (failure: Throwable) {
    if (job.explains(failure)) endCancelled(launches?.causeOf(failure)) else fail(failure)
    throw failure
  } finally {
    lifetime.release()
  }
}

private fun TypedSpan<*>.endCancelled(ownFailure: Throwable?) =
  if (ownFailure == null) cancel() else fail(ownFailure)

/** Whether a failure is this job's own cancellation. An expired `withTimeout` below it is not. */
internal fun Job?.explains(failure: Throwable?): Boolean =
  failure is CancellationException && this?.isCancelled == true

@Suppress("UNCHECKED_CAST") // A flow is replaced only if its caller can know it as nothing more.
@PublishedApi
internal fun <S : TypedSpan<S>, T> TypedSpanBuilder<S, *>.followBlock(span: S, result: T): T =
  if (result is Flow<*> && result.isPlain() && !span.hasEnded()) {
    TracedFlow(result, ColdSpan.of(this), Lifetimes.of(span)) as T
  } else {
    span.endAfter(result)
  }

private fun <T> TypedSpan<*>.endAfter(result: T): T {
  when (result) {
    is CompletionStage<*> -> return follow(result)
    is Deferred<*> -> endWith(DeferredStage(result))
    is Result<*> -> result.fold({ endWith(it.unlessUnit()) }, ::fail)
    else -> endWith(result.unlessUnit())
  }
  return result
}

/** [Unit] is no result, so there is nothing to capture. */
internal fun Any?.unlessUnit(): Any? = takeUnless { it === Unit }
