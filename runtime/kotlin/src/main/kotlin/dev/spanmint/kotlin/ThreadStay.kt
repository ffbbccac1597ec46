package dev.spanmint.kotlin

import dev.spanmint.spi.Scopes
import io.opentelemetry.context.Context
import io.opentelemetry.context.Scope

/** A coroutine's time on one thread, from a resumption to the next suspension. */
internal class ThreadStay(private var owner: TraceElement?, trace: Context) : AutoCloseable {
  private val interrupted: ThreadStay? = latest.get()
  private var scope: Scope? = Scopes.enter(trace)

  init {
    latest.set(this)
  }

  /** Also ends any scope that the coroutine left open. kotlinx may call this twice. */
  override fun close() {
    val open = scope ?: return
    scope = null
    open.close()
    latest.set(interrupted)
  }

  companion object {
    private val latest = ThreadLocal<ThreadStay?>()

    /**
     * Gives the rest of a block's stay to its caller. A scope around the caller would not do: an
     * outer `withContext` ends the stay from within it, and closing it would bring the block back.
     */
    fun handOver(block: TraceElement?, caller: TraceElement?, trace: Context) {
      val stay = latest.get()?.takeIf { it.owner === block } ?: return
      stay.owner = caller
      stay.scope?.close()
      // A scope that the caller holds open on this thread is the caller's to close.
      stay.scope = if (Context.current() === trace) Scope.noop() else Scopes.enter(trace)
    }
  }
}
