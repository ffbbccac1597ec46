package dev.spanmint.kotlin

import dev.spanmint.TypedSpanBuilder
import dev.spanmint.spi.ColdSpan
import dev.spanmint.spi.Lifetimes
import dev.spanmint.spi.extension.Lifetime
import io.opentelemetry.context.Context
import java.util.concurrent.atomic.AtomicReference
import kotlinx.coroutines.Job
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.FlowCollector
import kotlinx.coroutines.flow.SharedFlow

/**
 * Gives each collection of this flow a [span]. It is current upstream, and the collector keeps its
 * own context. A collector that stops early or throws cancels the span, which is no error.
 *
 * ```
 * model.stream(prompt).traced(spanmint.chat("acme", "acme-llm-9"))
 * ```
 */
public fun <T> Flow<T>.traced(span: TypedSpanBuilder<*, *>): Flow<T> =
  TracedFlow(this, ColdSpan.of(span))

/** Whether this is a cold flow of a class that no caller can name, so that another can stand in. */
internal fun Flow<*>.isPlain(): Boolean =
  this !is SharedFlow &&
    (this is TracedFlow ||
      javaClass.name.startsWith("kotlinx.coroutines.") ||
      "\$\$inlined\$" in javaClass.name)

/**
 * Not made with `flowOn`, which leaves the span current in the collector after a suspension.
 *
 * @param started the open span of the block that made the flow, which the first collection ends
 */
internal class TracedFlow<T>(
  private val source: Flow<T>,
  private val spans: ColdSpan<*>,
  started: Lifetime? = null,
) : Flow<T> {
  private val unclaimed = AtomicReference(started)

  override suspend fun collect(collector: FlowCollector<T>) {
    val job = currentCoroutineContext()[Job]
    val callers = Context.current()
    val lifetime = unclaimed.getAndSet(null) ?: Lifetimes.of(spans.start(callers))
    var collectorThrew = false
    try {
      lifetime.context().runIn {
        source.collect { element ->
          lifetime.element(element.unlessUnit())
          try {
            callers.runIn { collector.emit(element) }
          } catch (stop: Throwable) {
            // A cancelled producer may have failed or timed out, and is yet to throw that.
            collectorThrew = !currentCoroutineContext()[Job].explains(stop)
            throw stop
          }
        }
      }
    } catch (failure: Throwable) {
      if (collectorThrew || job.explains(failure)) lifetime.cancel() else lifetime.fail(failure)
      throw failure
    }
    lifetime.complete()
  }
}
