package dev.spanmint.kotlin

import io.opentelemetry.context.Context
import io.opentelemetry.extension.kotlin.asContextElement
import kotlin.coroutines.CoroutineContext

/**
 * The element of `opentelemetry-extension-kotlin`, through which `getOpenTelemetryContext()` finds
 * a block's span. That library is optional, since Kotlin 2.2 cannot compile against it.
 */
internal object OpenTelemetryElement {
  /** Null if the application does not have the library. */
  val key: CoroutineContext.Key<*>? =
    try {
      (of(Context.root()) as CoroutineContext.Element).key
    } catch (_: NoClassDefFoundError) {
      null
    }

  fun of(trace: Context): CoroutineContext = trace.asContextElement()
}
