package dev.spanmint.soak

import dev.spanmint.semconv.CoreAttributes.ERROR_TYPE
import dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS
import dev.spanmint.semconv.SpanmintAttributes.ABANDONED
import dev.spanmint.semconv.SpanmintAttributes.BUDGET_EXCEEDED
import dev.spanmint.semconv.SpanmintAttributes.CANCELLED
import dev.spanmint.semconv.SpanmintAttributes.COST_USD
import dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD
import dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS
import dev.spanmint.semconv.SpanmintAttributes.TOTAL_PARTIAL
import io.opentelemetry.sdk.trace.ReadableSpan
import kotlin.math.roundToLong

enum class Fate {
  SUCCEEDS,
  FAILS,
  IS_CANCELLED,
  IS_ABANDONED,
}

/** What is checked of a span and of those below it. An agent's figures are its totals. */
data class Node
@JvmOverloads
constructor(
  val name: String,
  val fate: Fate,
  val inputTokens: Long? = null,
  val picodollars: Long? = null,
  val partial: Boolean = false,
  val overBudget: Boolean = false,
  val below: List<Node> = emptyList(),
) {
  /** Sorts the children, since they may end in any order. */
  fun over(children: List<Node>) = copy(below = children.sortedWith(ORDER))

  internal fun flatten(): List<Node> = listOf(this) + below.flatMap { it.flatten() }

  internal companion object {
    private val ORDER = compareBy(Node::name, Node::fate)

    fun of(span: ReadableSpan) =
      Node(
        span.name,
        when {
          span.getAttribute(ERROR_TYPE) != null -> Fate.FAILS
          span.getAttribute(CANCELLED) == true -> Fate.IS_CANCELLED
          span.getAttribute(ABANDONED) == true -> Fate.IS_ABANDONED
          else -> Fate.SUCCEEDS
        },
        span.getAttribute(TOTAL_INPUT_TOKENS) ?: span.getAttribute(GEN_AI_USAGE_INPUT_TOKENS),
        (span.getAttribute(TOTAL_COST_USD) ?: span.getAttribute(COST_USD))?.let(::picodollars),
        span.getAttribute(TOTAL_PARTIAL) == true,
        span.getAttribute(BUDGET_EXCEEDED) == true,
      )
  }
}

internal fun picodollars(dollars: Double) = (dollars * 1e12).roundToLong()
