package dev.spanmint.kotlin

import io.opentelemetry.extension.kotlin.getOpenTelemetryContext
import kotlin.coroutines.AbstractCoroutineContextElement
import kotlin.coroutines.Continuation
import kotlin.coroutines.ContinuationInterceptor
import kotlin.coroutines.jvm.internal.CoroutineStackFrame
import kotlinx.coroutines.Dispatchers

/**
 * Sets the thread's context for a coroutine that has no dispatcher to do so, as in `suspend fun
 * main`. It still resumes on the thread that wakes it, and its children on the default dispatcher.
 */
internal class InPlaceResumer(private val block: CoroutineStackFrame) :
  AbstractCoroutineContextElement(ContinuationInterceptor), ContinuationInterceptor {
  override fun <T> interceptContinuation(continuation: Continuation<T>): Continuation<T> {
    if (isOfChild(continuation)) return Dispatchers.Default.interceptContinuation(continuation)
    val context = continuation.context
    val element = context[TraceElement] ?: return continuation
    val trace =
      if (OpenTelemetryElement.key == null) element.trace else context.getOpenTelemetryContext()
    return Continuation(context) { result ->
      ThreadStay(element, trace).use { continuation.resumeWith(result) }
    }
  }

  override fun releaseInterceptedContinuation(continuation: Continuation<*>) {
    // Only the dispatcher's continuations are stack frames.
    if (continuation is CoroutineStackFrame) {
      Dispatchers.Default.releaseInterceptedContinuation(continuation)
    }
  }

  private fun isOfChild(continuation: Continuation<*>): Boolean =
    generateSequence(continuation as? CoroutineStackFrame) { it.callerFrame }.none { it === block }
}
