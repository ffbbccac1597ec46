package dev.spanmint.kotlin

import dev.spanmint.semconv.SpanmintAttributes.CANCELLED
import io.opentelemetry.api.common.AttributeKey
import io.opentelemetry.api.trace.Span
import io.opentelemetry.api.trace.StatusCode
import io.opentelemetry.context.Context
import io.opentelemetry.sdk.OpenTelemetrySdk
import io.opentelemetry.sdk.trace.ReadWriteSpan
import io.opentelemetry.sdk.trace.ReadableSpan
import io.opentelemetry.sdk.trace.SdkTracerProvider
import io.opentelemetry.sdk.trace.SpanProcessor
import io.opentelemetry.sdk.trace.data.SpanData
import java.util.concurrent.ConcurrentLinkedQueue
import java.util.concurrent.atomic.AtomicInteger
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.AfterEach
import org.junit.jupiter.api.Timeout

/** Records through the real SDK, and fails a test that leaves a span open or current. */
@Timeout(120)
abstract class Recording {
  private val open = AtomicInteger()
  private val ended = ConcurrentLinkedQueue<SpanData>()
  private val processor =
    object : SpanProcessor {
      override fun isStartRequired() = true

      override fun isEndRequired() = true

      override fun onStart(parent: Context, span: ReadWriteSpan) {
        open.incrementAndGet()
      }

      override fun onEnd(span: ReadableSpan) {
        open.decrementAndGet()
        ended += span.toSpanData()
      }
    }

  val openTelemetry: OpenTelemetrySdk =
    OpenTelemetrySdk.builder()
      .setTracerProvider(SdkTracerProvider.builder().addSpanProcessor(processor).build())
      .build()
  val spanmint = Spanmint(openTelemetry) { captureContent = true }

  /** In the order in which they ended. */
  val spans: List<SpanData>
    get() = ended.toList()

  fun span(name: String): SpanData = spans.single { it.name == name }

  /** Each span as `parent > name`, with how it ended unless that was success. */
  fun outline(of: List<SpanData> = spans): List<String> {
    val names = of.associate { it.spanId to it.name }
    return of.map { span ->
      val parent = if (span.parentSpanContext.isValid) "${names[span.parentSpanId]} > " else ""
      val cancelled = if (span.attributes[CANCELLED] == true) " (cancelled)" else ""
      val failed =
        if (span.status.statusCode == StatusCode.ERROR) " (${span["error.type"]})" else ""
      parent + span.name + cancelled + failed
    }
  }

  fun assertSpans(vararg expected: String) {
    assertThat(outline()).containsExactly(*expected)
  }

  @AfterEach
  fun nothingIsLeft() {
    assertThat(open).describedAs("open spans").hasValue(0)
    assertThat(Context.current()).isSameAs(Context.root())
  }
}

operator fun SpanData.get(key: String): Any? =
  attributes.asMap().mapKeys { (typed: AttributeKey<*>, _) -> typed.key }[key]

fun currentSpanName(): String? = (Span.current() as? ReadableSpan)?.name

const val TIMEOUT = "kotlinx.coroutines.TimeoutCancellationException"
