package dev.spanmint.kotlin.generated

import dev.spanmint.TypedSpanBuilder
import dev.spanmint.generated.ColdInvocation
import dev.spanmint.generated.Invocation
import dev.spanmint.kotlin.DeferredStage
import dev.spanmint.kotlin.TracedFlow
import dev.spanmint.kotlin.cover
import kotlinx.coroutines.Deferred
import kotlinx.coroutines.flow.Flow

/**
 * What generated wrappers call for Kotlin's kinds of result. Wrappers ship inside users' jars, so
 * this stays binary compatible. Applications have no need of it.
 */
public object KotlinResults {
  /** The user's own suspend function, as a Java lambda can call it. */
  public fun interface SuspendCall<T> {
    @Throws(Throwable::class) public suspend fun call(): T
  }

  /** Runs a suspend function inside a span that covers its suspensions. */
  @JvmStatic
  public suspend fun <T> suspending(span: TypedSpanBuilder<*, *>, original: SuspendCall<T>): T =
    span.start().cover { original.call() }

  /** Returns a flow with one span for each collection. */
  @JvmStatic
  public fun <T> flow(call: ColdInvocation, result: Flow<T>?): Flow<T>? = result?.let {
    TracedFlow(it, call.spans())
  }

  /** Has the span end when the result completes, and returns the same instance. */
  @JvmStatic
  public fun <D : Deferred<*>?> deferred(call: Invocation, result: D): D {
    call.returned(result?.let(::DeferredStage))
    return result
  }
}
