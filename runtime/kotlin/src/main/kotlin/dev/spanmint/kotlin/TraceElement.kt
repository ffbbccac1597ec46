package dev.spanmint.kotlin

import io.opentelemetry.context.Context
import kotlin.coroutines.AbstractCoroutineContextElement
import kotlin.coroutines.CoroutineContext
import kotlin.coroutines.EmptyCoroutineContext
import kotlinx.coroutines.Job
import kotlinx.coroutines.ThreadContextElement

/**
 * Returns the current span and conversation, for a coroutine that is no child of the traced code.
 *
 * ```
 * applicationScope.launch(currentTrace()) { summarize(chat) }
 * ```
 */
public fun currentTrace(): CoroutineContext = TraceElement(Context.current())

/**
 * Makes a context current wherever a coroutine runs.
 *
 * @property displaced the caller's elements, which this one stands in for
 */
internal class TraceElement(
  val trace: Context,
  val displaced: CoroutineContext = EmptyCoroutineContext,
  val launches: Launches? = null,
) : AbstractCoroutineContextElement(TraceElement), ThreadContextElement<ThreadStay> {
  override fun updateThreadContext(context: CoroutineContext): ThreadStay {
    launches?.notice(context[Job])
    return ThreadStay(this, trace)
  }

  override fun restoreThreadContext(context: CoroutineContext, oldState: ThreadStay) =
    oldState.close()

  override fun toString(): String = "Spanmint"

  companion object Key : CoroutineContext.Key<TraceElement>
}
