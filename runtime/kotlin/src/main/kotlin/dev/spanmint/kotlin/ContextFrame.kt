package dev.spanmint.kotlin

import dev.spanmint.spi.Scopes
import io.opentelemetry.context.Context
import kotlin.coroutines.Continuation
import kotlin.coroutines.CoroutineContext
import kotlin.coroutines.intrinsics.startCoroutineUninterceptedOrReturn
import kotlin.coroutines.intrinsics.suspendCoroutineUninterceptedOrReturn
import kotlin.coroutines.jvm.internal.CoroutineStackFrame

/**
 * Runs [block] with this context current on every thread that it, or a child of it, resumes on.
 *
 * It is a plain call, where `withContext` would change the program: that refuses to start in a
 * cancelled coroutine, drops a result that arrives after cancellation, waits for children, rethrows
 * a copy of the exception in debug mode, and forbids `emit`.
 */
internal suspend fun <T> Context.runIn(launches: Launches? = null, block: suspend () -> T): T =
  suspendCoroutineUninterceptedOrReturn { caller ->
    val frame = ContextFrame(caller, this, launches)
    Scopes.enter(this).use { block.startCoroutineUninterceptedOrReturn(frame) }
  }

/** What a block that has suspended returns to. kotlinx walks the stack frames through it. */
private class ContextFrame<T>(
  private val caller: Continuation<T>,
  inside: Context,
  launches: Launches?,
) : Continuation<T>, CoroutineStackFrame {
  private val outside = Context.current()

  override val context: CoroutineContext = BlockContext.of(caller.context, inside, launches, this)

  override val callerFrame: CoroutineStackFrame?
    get() = caller as? CoroutineStackFrame

  override fun getStackTraceElement(): StackTraceElement? = null

  override fun resumeWith(result: Result<T>) {
    ThreadStay.handOver(context[TraceElement], caller.context[TraceElement], outside)
    caller.resumeWith(result)
  }
}
