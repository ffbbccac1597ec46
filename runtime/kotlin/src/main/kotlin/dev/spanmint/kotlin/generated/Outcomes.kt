package dev.spanmint.kotlin.generated

import dev.spanmint.TypedSpanBuilder
import dev.spanmint.generated.Invocation

/**
 * What the compiler plugin's code calls for a function that returns a [Result], whose failure is
 * the span's. That code ships inside users' jars, so this stays binary compatible.
 */
public object Outcomes {
  /** Ends the span with what the boxed [result] holds. */
  @JvmStatic
  public fun returned(call: Invocation, result: Any?) {
    val span = call.detach()
    if (result is Result<*>) result.fold(span::endWith, span::fail) else span.end()
  }

  /** As [KotlinResults.suspending], for a function that gives a boxed [Result] or null. */
  @JvmStatic
  public suspend fun <T> suspending(
    span: TypedSpanBuilder<*, *>,
    original: KotlinResults.SuspendCall<T>,
  ): T {
    var returned: List<T>? = null
    try {
      KotlinResults.suspending(span) {
        val result = original.call()
        returned = listOf(result)
        (result as Result<*>?)?.getOrThrow()
      }
    } catch (failure: Throwable) {
      if (returned == null) throw failure
    }
    return checkNotNull(returned).single()
  }
}
