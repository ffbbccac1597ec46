package dev.spanmint.soak

import dev.spanmint.AgentSpan
import dev.spanmint.ModelPrice
import dev.spanmint.ScopeBuilder
import dev.spanmint.Spanmint
import dev.spanmint.SpanmintBuilder
import io.opentelemetry.api.common.AttributeKey
import java.util.concurrent.CancellationException
import kotlin.random.Random

/** What a turn does, all seeded by its number, and the spans that this must give. */
class Turn(val number: Long, canBeAbandoned: Boolean) {
  class PlannedFailure : RuntimeException()

  private val random = Random(number)
  val conversation = "c-$number"
  val tenant = "t-${random.nextInt(50)}"

  /** The input of each model call. Its output is one token. */
  val tokens = random.nextLong(1, 10_000)
  val fate =
    when (random.nextInt(100)) {
      in 0..4 -> Fate.FAILS
      in 5..8 -> Fate.IS_CANCELLED
      9 -> if (canBeAbandoned) Fate.IS_ABANDONED else Fate.IS_CANCELLED
      else -> Fate.SUCCEEDS
    }

  fun flipCoin() = random.nextBoolean()

  fun agent(spanmint: Spanmint): AgentSpan.Builder =
    spanmint.agent("a").conversation(conversation).inherit(TENANT, tenant).budgetUsd(BUDGET_USD)

  /** For a framework that starts the agent's span itself. */
  fun scope(spanmint: Spanmint): ScopeBuilder =
    spanmint.scope().conversation(conversation).attribute(TENANT, tenant)

  fun meetFate() {
    if (fate == Fate.FAILS) throw PlannedFailure()
    if (fate == Fate.IS_CANCELLED) throw CancellationException()
  }

  fun expectedCall(name: String) = Node(name, Fate.SUCCEEDS, tokens, (tokens + 1) * 1_000_000)

  fun expectedTool() = Node("execute_tool t", Fate.SUCCEEDS, null, picodollars(TOOL_USD))

  /** The span of [agent], or of a framework's agent, which has another name and no budget. */
  fun expectedAgent(name: String, fate: Fate, children: List<Node>): Node {
    val below = children.flatMap { it.flatten() }
    // What is abandoned ends after the agent, too late to count.
    val counted = below.filter { it.fate != Fate.IS_ABANDONED }
    val cost = counted.mapNotNull { it.picodollars }.reduceOrNull(Long::plus)
    return Node(
        "invoke_agent $name",
        fate,
        counted.mapNotNull { it.inputTokens }.reduceOrNull(Long::plus),
        cost,
        partial = below.any { it.fate == Fate.IS_CANCELLED || it.fate == Fate.IS_ABANDONED },
        overBudget = name == "a" && (cost ?: 0) > picodollars(BUDGET_USD),
      )
      .over(children)
  }

  companion object {
    const val TENANT_KEY = "tenant.id"
    const val TOOL_USD = 0.001

    /** About half of the turns pass it, and one in 10,000 meets it exactly. */
    const val BUDGET_USD = 0.011

    internal val TENANT: AttributeKey<String> = AttributeKey.stringKey(TENANT_KEY)

    /** Labels metrics by tenant, and prices the model `m` at a dollar for a million tokens. */
    @JvmStatic
    fun configure(settings: SpanmintBuilder): SpanmintBuilder =
      settings
        .metricAttribute(TENANT)
        .propagateIds(true)
        .provider("127.0.0.1", "acme")
        .price("acme", "m", ModelPrice.perMillionTokens(1.0, 1.0))
  }
}
