package dev.spanmint.kotlin

import io.opentelemetry.context.Context
import kotlin.coroutines.ContinuationInterceptor
import kotlin.coroutines.CoroutineContext
import kotlin.coroutines.EmptyCoroutineContext
import kotlin.coroutines.jvm.internal.CoroutineStackFrame
import kotlinx.coroutines.ThreadContextElement

/**
 * The caller's coroutine context with a [TraceElement] added, in a way that `emit` accepts.
 *
 * `emit` folds over the context, and gives [MISMATCH] for an element that the collector lacks. That
 * fold is then shown what ours displaced. The value is private to kotlinx, so `.ci/full` runs the
 * tests on each version that is supported.
 *
 * It is an element only because Kotlin casts the leftmost part of a combined context to one.
 */
internal class BlockContext
private constructor(
  private val rest: CoroutineContext,
  private val element: TraceElement,
  private val resumer: InPlaceResumer?,
) : CoroutineContext.Element {
  override val key: CoroutineContext.Key<*>
    get() = Key

  @Suppress("UNCHECKED_CAST")
  override fun <E : CoroutineContext.Element> get(key: CoroutineContext.Key<E>): E? =
    when {
      key === Key -> this as E
      key === TraceElement -> element as E
      key === ContinuationInterceptor -> rest[key] ?: resumer as E?
      key === OpenTelemetryElement.key -> OpenTelemetryElement.of(element.trace)[key]
      else -> rest[key]
    }

  /** Ours comes last, so that it wins over any other element that sets the thread's context. */
  override fun <R> fold(initial: R, operation: (R, CoroutineContext.Element) -> R): R {
    val others = rest.fold(initial, operation)
    var shown: CoroutineContext = element
    while (true) {
      val result = shown.fold(others, operation)
      if (result !is Int || result != MISMATCH) return result
      shown = shown[TraceElement]?.displaced ?: return result
    }
  }

  override fun minusKey(key: CoroutineContext.Key<*>): CoroutineContext =
    when {
      key === TraceElement -> rest
      key === ContinuationInterceptor -> BlockContext(rest.minusKey(key), element, null)
      else -> with(rest.minusKey(key))
    }

  /** Only what may set the thread's context goes after ours. The resumer stays out of view. */
  override fun plus(context: CoroutineContext): CoroutineContext =
    if (context.fold(false) { found, each -> found || each is ThreadContextElement<*> }) {
      super.plus(context)
    } else {
      with(rest + context)
    }

  /** `flowOn` does nothing if its context is equal to the collector's. */
  override fun equals(other: Any?): Boolean =
    other is BlockContext && other.element === element && other.rest == rest

  override fun hashCode(): Int = rest.hashCode() + element.hashCode()

  override fun toString(): String = (rest + element).toString()

  private fun with(others: CoroutineContext) =
    if (others === rest) this else BlockContext(others, element, resumer)

  companion object Key : CoroutineContext.Key<BlockContext> {
    private const val MISMATCH = Int.MIN_VALUE

    fun of(
      caller: CoroutineContext,
      trace: Context,
      launches: Launches?,
      frame: CoroutineStackFrame,
    ): BlockContext {
      val others = caller.minusKey(TraceElement)
      val theirs = OpenTelemetryElement.key?.let { others[it] }
      val displaced =
        (theirs ?: EmptyCoroutineContext) + (caller[TraceElement] ?: EmptyCoroutineContext)
      val interceptor = caller[ContinuationInterceptor] ?: InPlaceResumer(frame)
      return BlockContext(
        if (theirs == null) others else others.minusKey(theirs.key),
        TraceElement(trace, displaced, launches),
        interceptor as? InPlaceResumer,
      )
    }
  }
}
