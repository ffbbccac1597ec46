// The blocks for plain code. They are inline, so that return and break can leave them.
package dev.spanmint.kotlin.blocking

import dev.spanmint.Spanmint
import dev.spanmint.kotlin.AgentScope
import dev.spanmint.kotlin.ChatScope
import dev.spanmint.kotlin.ConversationScope
import dev.spanmint.kotlin.EmbeddingsScope
import dev.spanmint.kotlin.FlowScope
import dev.spanmint.kotlin.GuardrailScope
import dev.spanmint.kotlin.OperationScope
import dev.spanmint.kotlin.RetrievalScope
import dev.spanmint.kotlin.StepScope
import dev.spanmint.kotlin.ToolScope
import dev.spanmint.kotlin.TraceScope
import dev.spanmint.kotlin.conversationIn
import dev.spanmint.kotlin.traceBlocking
import dev.spanmint.kotlin.traceInline
import dev.spanmint.kotlin.withoutSuspending
import dev.spanmint.spi.Scopes
import io.opentelemetry.api.common.AttributeKey
import io.opentelemetry.context.Context

/** Runs [block] as an `invoke_agent` span: work in which a model picks the next step. */
public inline fun <T> Spanmint.agent(name: String, block: AgentScope.() -> T): T =
  agent(name).traceBlocking { AgentScope(this, it).block() }

/** As [Spanmint.agent], below this block. */
public inline fun <T> TraceScope.agent(name: String, block: AgentScope.() -> T): T = below {
  agent(name)
}
  .traceInline { AgentScope(tracing, it).block() }

/** As [Spanmint.agent], with a budget. Nothing is stopped: ask [AgentScope.spend] and act on it. */
public inline fun <T> Spanmint.agent(
  name: String,
  budgetUsd: Double,
  block: AgentScope.() -> T,
): T = agent(name).budgetUsd(budgetUsd).traceBlocking { AgentScope(this, it).block() }

/** As [Spanmint.agent] with a budget, below this block. */
public inline fun <T> TraceScope.agent(
  name: String,
  budgetUsd: Double,
  block: AgentScope.() -> T,
): T = below {
  agent(name).budgetUsd(budgetUsd)
}
  .traceInline { AgentScope(tracing, it).block() }

/** Runs [block] as an `invoke_workflow` span: work in which your code picks the next step. */
public inline fun <T> Spanmint.flow(name: String, block: FlowScope.() -> T): T =
  flow(name).traceBlocking { FlowScope(this, it).block() }

/** As [Spanmint.flow], below this block. */
public inline fun <T> TraceScope.flow(name: String, block: FlowScope.() -> T): T = below {
  flow(name)
}
  .traceInline { FlowScope(tracing, it).block() }

/** As [Spanmint.flow], with a budget. Nothing is stopped: ask [FlowScope.spend] and act on it. */
public inline fun <T> Spanmint.flow(name: String, budgetUsd: Double, block: FlowScope.() -> T): T =
  flow(name).budgetUsd(budgetUsd).traceBlocking { FlowScope(this, it).block() }

/** As [Spanmint.flow] with a budget, below this block. */
public inline fun <T> TraceScope.flow(
  name: String,
  budgetUsd: Double,
  block: FlowScope.() -> T,
): T = below {
  flow(name).budgetUsd(budgetUsd)
}
  .traceInline { FlowScope(tracing, it).block() }

/** Runs [block] as one step of a flow. The type names the span. */
public inline fun <T> Spanmint.step(id: String, type: String = id, block: StepScope.() -> T): T =
  step(id, type).traceBlocking { StepScope(this, it).block() }

/** As [Spanmint.step], below this block. */
public inline fun <T> TraceScope.step(id: String, type: String = id, block: StepScope.() -> T): T =
  below {
    step(id, type)
  }
  .traceInline { StepScope(tracing, it).block() }

/** Runs [block] as an `execute_tool` span. */
public inline fun <T> Spanmint.tool(name: String, block: ToolScope.() -> T): T =
  tool(name).traceBlocking { ToolScope(this, it).block() }

/** As [Spanmint.tool], below this block. */
public inline fun <T> TraceScope.tool(name: String, block: ToolScope.() -> T): T = below {
  tool(name)
}
  .traceInline { ToolScope(tracing, it).block() }

/** Runs [block] as a `chat` call to a model. Null stands for unknown. */
public inline fun <T> Spanmint.chat(
  provider: String?,
  model: String?,
  block: ChatScope.() -> T,
): T = chat(provider, model).traceBlocking { ChatScope(this, it).block() }

/** As [Spanmint.chat], below this block. */
public inline fun <T> TraceScope.chat(
  provider: String?,
  model: String?,
  block: ChatScope.() -> T,
): T = below {
  chat(provider, model)
}
  .traceInline { ChatScope(tracing, it).block() }

/** Runs [block] as an `embeddings` call to a model. Null stands for unknown. */
public inline fun <T> Spanmint.embeddings(
  provider: String?,
  model: String?,
  block: EmbeddingsScope.() -> T,
): T = embeddings(provider, model).traceBlocking { EmbeddingsScope(this, it).block() }

/** As [Spanmint.embeddings], below this block. */
public inline fun <T> TraceScope.embeddings(
  provider: String?,
  model: String?,
  block: EmbeddingsScope.() -> T,
): T = below { embeddings(provider, model) }.traceInline { EmbeddingsScope(tracing, it).block() }

/** Runs [block] as a `retrieval` span: a search of an index or a store. */
public inline fun <T> Spanmint.retrieval(
  dataSource: String? = null,
  block: RetrievalScope.() -> T,
): T = retrieval(dataSource).traceBlocking { RetrievalScope(this, it).block() }

/** As [Spanmint.retrieval], below this block. */
public inline fun <T> TraceScope.retrieval(
  dataSource: String? = null,
  block: RetrievalScope.() -> T,
): T = below {
  retrieval(dataSource)
}
  .traceInline { RetrievalScope(tracing, it).block() }

/** Runs [block] as a `guardrail` span: a check on input or output. */
public inline fun <T> Spanmint.guardrail(name: String, block: GuardrailScope.() -> T): T =
  guardrail(name).traceBlocking { GuardrailScope(this, it).block() }

/** As [Spanmint.guardrail], below this block. */
public inline fun <T> TraceScope.guardrail(name: String, block: GuardrailScope.() -> T): T = below {
  guardrail(name)
}
  .traceInline { GuardrailScope(tracing, it).block() }

/** Runs [block] as any other operation, such as `plan`, `search_memory` or `rerank`. */
public inline fun <T> Spanmint.operation(name: String, block: OperationScope.() -> T): T =
  operation(name).traceBlocking { OperationScope(this, it).block() }

/** As [Spanmint.operation], below this block. */
public inline fun <T> TraceScope.operation(name: String, block: OperationScope.() -> T): T = below {
  operation(name)
}
  .traceInline { OperationScope(tracing, it).block() }

/**
 * Gives every Spanmint span that starts inside [block] a conversation, a user or a capture setting.
 * What is null is taken from the scope around it, unless that is of another user or conversation.
 */
public inline fun <T> Spanmint.conversation(
  id: String?,
  user: String? = null,
  captureContent: Boolean? = null,
  block: ConversationScope.() -> T,
): T = within(conversationIn(Context.current(), id, user, captureContent), block)

/** As [Spanmint.conversation], below this block. */
public inline fun <T> TraceScope.conversation(
  id: String?,
  user: String? = null,
  captureContent: Boolean? = null,
  block: ConversationScope.() -> T,
): T = tracing.within(tracing.conversationIn(parentContext(), id, user, captureContent), block)

/** Gives every span that starts inside [block] an attribute, such as a tenant. Null sets none. */
public inline fun <V : Any, T> Spanmint.withAttribute(
  key: AttributeKey<V>,
  value: V?,
  block: ConversationScope.() -> T,
): T = within(Context.current().with(scope().attribute(key, value)), block)

/** As [Spanmint.withAttribute], below this block. */
public inline fun <V : Any, T> TraceScope.withAttribute(
  key: AttributeKey<V>,
  value: V?,
  block: ConversationScope.() -> T,
): T = tracing.within(parentContext().with(tracing.scope().attribute(key, value)), block)

/** Names the prompt of every model call that starts inside [block]. */
public inline fun <T> Spanmint.withPrompt(
  name: String,
  version: String? = null,
  block: ConversationScope.() -> T,
): T = within(Context.current().with(scope().prompt(name, version)), block)

/** As [Spanmint.withPrompt], below this block. */
public inline fun <T> TraceScope.withPrompt(
  name: String,
  version: String? = null,
  block: ConversationScope.() -> T,
): T = tracing.within(parentContext().with(tracing.scope().prompt(name, version)), block)

@PublishedApi
internal inline fun <T> Spanmint.within(context: Context, block: ConversationScope.() -> T): T =
  Scopes.enter(context).use { withoutSuspending { ConversationScope(this, context).block() } }
