package dev.spanmint.kotlin

import dev.spanmint.AgentSpan
import dev.spanmint.FlowSpan
import dev.spanmint.GuardrailSpan
import dev.spanmint.InvocationSpan
import dev.spanmint.RetrievalSpan
import dev.spanmint.Spanmint
import dev.spanmint.Spend
import dev.spanmint.StepSpan
import dev.spanmint.ToolSpan
import dev.spanmint.content.Document
import dev.spanmint.content.Message
import dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_DESCRIPTION
import dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_DESCRIPTION
import dev.spanmint.semconv.SpanmintAttributes.FLOW_CODE
import kotlin.DeprecationLevel.ERROR

/** What an agent and a flow have in common. */
public sealed class InvocationScope<S : InvocationSpan<S>>(spanmint: Spanmint, span: S) :
  SpanScope<S>(spanmint, span) {
  /** What was asked, if content is captured. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var inputMessages: List<Message>? by WriteOnly<List<Message>> { span.inputMessages(it) }

  /** The answer, if content is captured, in place of the block's result. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var outputMessages: List<Message>? by WriteOnly<List<Message>> { span.outputMessages(it) }

  /** Returns what the calls below have used so far, whether or not the trace is sampled. */
  public fun spend(): Spend = span.spend()
}

/** The receiver of an `agent` block. */
public open class AgentScope
@PublishedApi
internal constructor(spanmint: Spanmint, span: AgentSpan) :
  InvocationScope<AgentSpan>(spanmint, span) {
  /** What the agent is for. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var description: String? by WriteOnly<String> { span.set(GEN_AI_AGENT_DESCRIPTION, it) }

  /** The id of the store that the agent draws on. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var dataSource: String? by WriteOnly<String> { span.dataSource(it) }

  /** The agent's instructions, if content is captured. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var systemInstructions: String? by WriteOnly<String> { span.systemInstructions(it) }
}

/** The receiver of a `flow` block. */
public open class FlowScope @PublishedApi internal constructor(spanmint: Spanmint, span: FlowSpan) :
  InvocationScope<FlowSpan>(spanmint, span) {
  /** A stable code for the flow, which outlives a change of name. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var code: String? by WriteOnly<String> { span.set(FLOW_CODE, it) }
}

/** The receiver of a `step` block. */
public open class StepScope @PublishedApi internal constructor(spanmint: Spanmint, span: StepSpan) :
  SpanScope<StepSpan>(spanmint, span)

/** The receiver of a `tool` block. */
public open class ToolScope @PublishedApi internal constructor(spanmint: Spanmint, span: ToolSpan) :
  SpanScope<ToolSpan>(spanmint, span) {
  /** What the tool does. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var description: String? by WriteOnly<String> { span.set(GEN_AI_TOOL_DESCRIPTION, it) }

  /** The id that the model gave this call. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var callId: String? by WriteOnly<String> { span.callId(it) }

  /** The arguments, if content is captured: a data class, a map, `Fields` or JSON text. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var arguments: Any? by WriteOnly<Any> { span.arguments(it) }

  /** The result, if content is captured, in place of the block's. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var result: Any? by WriteOnly<Any> { span.result(it) }

  /** True marks the call as failed, for a tool that reports failure without throwing. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var toolError: Boolean? by WriteOnly<Boolean> { if (it) span.toolError() }

  /** What the call cost, which counts in the totals and budgets above it. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var costUsd: Number? by decimal { span.costUsd(it) }
}

/** The receiver of a `retrieval` block. */
public open class RetrievalScope
@PublishedApi
internal constructor(spanmint: Spanmint, span: RetrievalSpan) :
  SpanScope<RetrievalSpan>(spanmint, span) {
  /** How many documents were asked for. */
  @get:Deprecated(WRITE_ONLY, level = ERROR) public var topK: Number? by count { span.topK(it) }

  /** The query, if content is captured. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var query: String? by WriteOnly<String> { span.query(it) }

  /** What was found, if content is captured. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var documents: List<Document>? by WriteOnly<List<Document>> { span.documents(it) }

  /** What the search cost, which counts in the totals and budgets above it. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var costUsd: Number? by decimal { span.costUsd(it) }

  // Code that was compiled against 0.1.0 links to these.
  @PublishedApi internal fun setTopK(value: Long?): Unit = run { topK = value }
}

/** The receiver of a `guardrail` block. */
public open class GuardrailScope
@PublishedApi
internal constructor(spanmint: Spanmint, span: GuardrailSpan) :
  SpanScope<GuardrailSpan>(spanmint, span) {
  /** Whether the check stopped what it was given. That is its job, and no error. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var blocked: Boolean? by WriteOnly<Boolean> { span.blocked(it) }
}
