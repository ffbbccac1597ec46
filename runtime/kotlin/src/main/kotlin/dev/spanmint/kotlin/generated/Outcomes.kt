package dev.spanmint.kotlin.generated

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
}
