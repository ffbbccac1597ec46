package dev.spanmint.soak

import dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID
import io.opentelemetry.sdk.trace.ReadableSpan
import java.util.concurrent.CompletableFuture

/** The spans of one turn, kept until all that it expects have ended. */
internal class Account(private val turn: Turn, private val expected: Node) {
  val settled = CompletableFuture<Unit>()
  private val spans = ArrayList<ReadableSpan>()
  private var missing = expected.flatten().size

  @Synchronized
  fun started(span: ReadableSpan) {
    spans += span
  }

  /** Takes the end of one of Spanmint's spans, and tells whether it was the last. */
  @Synchronized fun ended() = --missing == 0

  @Synchronized
  fun isRight() =
    below(CALLER) == listOf(expected) &&
      spans.filter(::isSpanmints).all {
        it.getAttribute(GEN_AI_CONVERSATION_ID) == turn.conversation &&
          it.getAttribute(Turn.TENANT) == turn.tenant
      }

  /** Looks through other libraries' spans, such as those of Spring AI's advisors. */
  private fun below(parent: String): List<Node> =
    spans
      .filter { it.parentSpanContext.spanId == parent }
      .flatMap { span ->
        val children = below(span.spanContext.spanId)
        if (isSpanmints(span)) listOf(Node.of(span).over(children)) else children
      }

  @Synchronized
  override fun toString() =
    """
    Turn ${turn.number} of ${turn.tenant}
      expected ${listOf(expected)}
      but gave ${below(CALLER)}
      from ${spans.map { "${it.name} (ended: ${it.hasEnded()}) ${it.attributes}" }}
    """
      .trimIndent()

  companion object {
    /** The id of the remote span below which each turn runs. */
    const val CALLER = "0000000000000001"

    fun isSpanmints(span: ReadableSpan) = span.instrumentationScopeInfo.name == "dev.spanmint"
  }
}
