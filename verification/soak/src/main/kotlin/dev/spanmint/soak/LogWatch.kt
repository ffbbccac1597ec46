package dev.spanmint.soak

import java.util.logging.Filter
import java.util.logging.Level
import java.util.logging.Logger

/** Notes the mistakes that show only in a log: a fault of Spanmint's, and a span's second end. */
internal class LogWatch(ledger: Ledger) : AutoCloseable {
  private val spanmint = Logger.getLogger("dev.spanmint")
  private val sdk = Logger.getLogger("io.opentelemetry.sdk.trace.SdkSpan")

  init {
    spanmint.level = Level.WARNING
    spanmint.filter = Filter {
      // A stream that is cut short rightly has no usage.
      if ("(no_usage)" !in it.message) ledger.note { "Spanmint logged: ${it.message}" }
      false
    }
    sdk.level = Level.FINE
    sdk.filter = Filter {
      if ("end()" in it.message) {
        ledger.note { "A span ended twice: ${Throwable().stackTraceToString()}" }
      }
      false
    }
  }

  override fun close() {
    spanmint.filter = null
    spanmint.level = null
    sdk.filter = null
    sdk.level = null
  }
}
