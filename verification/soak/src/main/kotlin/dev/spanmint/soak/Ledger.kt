package dev.spanmint.soak

import dev.spanmint.Spanmint
import io.opentelemetry.api.baggage.propagation.W3CBaggagePropagator
import io.opentelemetry.api.trace.Span
import io.opentelemetry.api.trace.SpanContext
import io.opentelemetry.api.trace.TraceFlags
import io.opentelemetry.api.trace.TraceId
import io.opentelemetry.api.trace.TraceState
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator
import io.opentelemetry.context.Context
import io.opentelemetry.context.propagation.ContextPropagators
import io.opentelemetry.context.propagation.TextMapPropagator
import io.opentelemetry.sdk.OpenTelemetrySdk
import io.opentelemetry.sdk.trace.ReadWriteSpan
import io.opentelemetry.sdk.trace.ReadableSpan
import io.opentelemetry.sdk.trace.SdkTracerProvider
import io.opentelemetry.sdk.trace.SpanProcessor
import java.util.concurrent.CompletableFuture
import java.util.concurrent.ConcurrentHashMap
import java.util.concurrent.atomic.AtomicLong
import java.util.concurrent.atomic.AtomicReference

/** Compares each turn's spans with those that it expects, and then forgets them. */
class Ledger : SpanProcessor {
  val counters = Counters()
  internal val open = AtomicLong()
  internal val checked = AtomicLong()
  private val accounts = ConcurrentHashMap<String, Account>()
  private val firstMistake = AtomicReference<String?>()

  /** Reports to this ledger. A framework that builds its own adds the ledger to that instead. */
  val spanmint: Spanmint by lazy {
    val propagator =
      TextMapPropagator.composite(
        W3CTraceContextPropagator.getInstance(),
        W3CBaggagePropagator.getInstance(),
      )
    val sdk =
      OpenTelemetrySdk.builder()
        .setTracerProvider(SdkTracerProvider.builder().addSpanProcessor(this).build())
        .setMeterProvider(counters.provider)
        .setPropagators(ContextPropagators.create(propagator))
        .build()
    Turn.configure(Spanmint.builder(sdk)).build()
  }

  /**
   * Runs the work in a trace of the turn's own, so that a span is traced to its turn by nothing
   * that is checked. The result completes when the last span has ended.
   */
  fun expect(turn: Turn, expected: Node, work: Runnable): CompletableFuture<Unit> {
    val trace = traceOf(turn)
    val account = Account(turn, expected)
    accounts[trace] = account
    counters.expect(turn.tenant, expected)
    val caller =
      SpanContext.createFromRemoteParent(
        trace,
        Account.CALLER,
        TraceFlags.getSampled(),
        TraceState.getDefault(),
      )
    Span.wrap(caller).makeCurrent().use {
      val before = Context.current()
      work.run()
      if (Context.current() !== before) note { "Turn ${turn.number} changed its caller's context" }
    }
    return account.settled
  }

  /** Tells what an unsettled turn has given so far. */
  fun describe(turn: Turn) = accounts[traceOf(turn)].toString()

  private fun traceOf(turn: Turn) = TraceId.fromLongs(1, turn.number)

  override fun onStart(parent: Context, span: ReadWriteSpan) {
    open.incrementAndGet()
    accounts[span.spanContext.traceId]?.started(span)
  }

  override fun onEnd(span: ReadableSpan) {
    if (Account.isSpanmints(span)) {
      checked.incrementAndGet()
      val trace = span.spanContext.traceId
      val account = accounts[trace]
      if (account == null) {
        note { "No turn expects ${span.toSpanData()}" }
      } else if (account.ended()) {
        if (!account.isRight()) note { "A span is wrong. $account" }
        accounts.remove(trace)
        account.settled.complete(Unit)
      }
    }
    open.decrementAndGet()
  }

  override fun isStartRequired() = true

  override fun isEndRequired() = true

  internal fun note(mistake: () -> String) {
    if (isRightSoFar()) firstMistake.compareAndSet(null, mistake())
  }

  internal fun isRightSoFar() = firstMistake.get() == null

  internal fun isSettled() = accounts.isEmpty() && open.get() == 0L

  internal fun checkAll() {
    firstMistake.get()?.let(::error)
    accounts.values.firstOrNull()?.let { error("A span is missing or has not ended. $it") }
    check(open.get() == 0L) { "$open spans have not ended" }
    counters.checkAll()
  }
}
