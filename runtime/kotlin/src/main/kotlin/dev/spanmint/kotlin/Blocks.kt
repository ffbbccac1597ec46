// The blocks for suspending code. Those for plain code have the same names in the package
// `blocking`: Kotlin picks an overload without asking whether the caller can suspend, and one
// inline function for both could not take its span off the thread at a suspension.
package dev.spanmint.kotlin

import dev.spanmint.Spanmint
import io.opentelemetry.api.common.AttributeKey
import io.opentelemetry.context.Context

/** Runs [block] as an `invoke_agent` span: work in which a model picks the next step. */
public suspend fun <T> Spanmint.agent(name: String, block: suspend AgentScope.() -> T): T =
  agent(name).trace { AgentScope(this, it).block() }

/** As [Spanmint.agent], below this block. */
public suspend fun <T> TraceScope.agent(name: String, block: suspend AgentScope.() -> T): T =
  below {
    agent(name)
  }
  .trace { AgentScope(tracing, it).block() }

/** As [Spanmint.agent], with a budget. Nothing is stopped: ask [AgentScope.spend] and act on it. */
public suspend fun <T> Spanmint.agent(
  name: String,
  budgetUsd: Double,
  block: suspend AgentScope.() -> T,
): T = agent(name).budgetUsd(budgetUsd).trace { AgentScope(this, it).block() }

/** As [Spanmint.agent] with a budget, below this block. */
public suspend fun <T> TraceScope.agent(
  name: String,
  budgetUsd: Double,
  block: suspend AgentScope.() -> T,
): T = below { agent(name).budgetUsd(budgetUsd) }.trace { AgentScope(tracing, it).block() }

/** Runs [block] as an `invoke_workflow` span: work in which your code picks the next step. */
public suspend fun <T> Spanmint.flow(name: String, block: suspend FlowScope.() -> T): T =
  flow(name).trace { FlowScope(this, it).block() }

/** As [Spanmint.flow], below this block. */
public suspend fun <T> TraceScope.flow(name: String, block: suspend FlowScope.() -> T): T = below {
  flow(name)
}
  .trace { FlowScope(tracing, it).block() }

/** As [Spanmint.flow], with a budget. Nothing is stopped: ask [FlowScope.spend] and act on it. */
public suspend fun <T> Spanmint.flow(
  name: String,
  budgetUsd: Double,
  block: suspend FlowScope.() -> T,
): T = flow(name).budgetUsd(budgetUsd).trace { FlowScope(this, it).block() }

/** As [Spanmint.flow] with a budget, below this block. */
public suspend fun <T> TraceScope.flow(
  name: String,
  budgetUsd: Double,
  block: suspend FlowScope.() -> T,
): T = below { flow(name).budgetUsd(budgetUsd) }.trace { FlowScope(tracing, it).block() }

/** Runs [block] as one step of a flow. The type names the span. */
public suspend fun <T> Spanmint.step(
  id: String,
  type: String = id,
  block: suspend StepScope.() -> T,
): T = step(id, type).trace { StepScope(this, it).block() }

/** As [Spanmint.step], below this block. */
public suspend fun <T> TraceScope.step(
  id: String,
  type: String = id,
  block: suspend StepScope.() -> T,
): T = below { step(id, type) }.trace { StepScope(tracing, it).block() }

/** Runs [block] as an `execute_tool` span. */
public suspend fun <T> Spanmint.tool(name: String, block: suspend ToolScope.() -> T): T =
  tool(name).trace { ToolScope(this, it).block() }

/** As [Spanmint.tool], below this block. */
public suspend fun <T> TraceScope.tool(name: String, block: suspend ToolScope.() -> T): T = below {
  tool(name)
}
  .trace { ToolScope(tracing, it).block() }

/** Runs [block] as a `chat` call to a model. Null stands for unknown. */
public suspend fun <T> Spanmint.chat(
  provider: String?,
  model: String?,
  block: suspend ChatScope.() -> T,
): T = chat(provider, model).trace { ChatScope(this, it).block() }

/** As [Spanmint.chat], below this block. */
public suspend fun <T> TraceScope.chat(
  provider: String?,
  model: String?,
  block: suspend ChatScope.() -> T,
): T = below { chat(provider, model) }.trace { ChatScope(tracing, it).block() }

/** Runs [block] as an `embeddings` call to a model. Null stands for unknown. */
public suspend fun <T> Spanmint.embeddings(
  provider: String?,
  model: String?,
  block: suspend EmbeddingsScope.() -> T,
): T = embeddings(provider, model).trace { EmbeddingsScope(this, it).block() }

/** As [Spanmint.embeddings], below this block. */
public suspend fun <T> TraceScope.embeddings(
  provider: String?,
  model: String?,
  block: suspend EmbeddingsScope.() -> T,
): T = below { embeddings(provider, model) }.trace { EmbeddingsScope(tracing, it).block() }

/** Runs [block] as a `retrieval` span: a search of an index or a store. */
public suspend fun <T> Spanmint.retrieval(
  dataSource: String? = null,
  block: suspend RetrievalScope.() -> T,
): T = retrieval(dataSource).trace { RetrievalScope(this, it).block() }

/** As [Spanmint.retrieval], below this block. */
public suspend fun <T> TraceScope.retrieval(
  dataSource: String? = null,
  block: suspend RetrievalScope.() -> T,
): T = below { retrieval(dataSource) }.trace { RetrievalScope(tracing, it).block() }

/** Runs [block] as a `guardrail` span: a check on input or output. */
public suspend fun <T> Spanmint.guardrail(name: String, block: suspend GuardrailScope.() -> T): T =
  guardrail(name).trace { GuardrailScope(this, it).block() }

/** As [Spanmint.guardrail], below this block. */
public suspend fun <T> TraceScope.guardrail(
  name: String,
  block: suspend GuardrailScope.() -> T,
): T = below { guardrail(name) }.trace { GuardrailScope(tracing, it).block() }

/** Runs [block] as any other operation, such as `plan`, `search_memory` or `rerank`. */
public suspend fun <T> Spanmint.operation(name: String, block: suspend OperationScope.() -> T): T =
  operation(name).trace { OperationScope(this, it).block() }

/** As [Spanmint.operation], below this block. */
public suspend fun <T> TraceScope.operation(
  name: String,
  block: suspend OperationScope.() -> T,
): T = below { operation(name) }.trace { OperationScope(tracing, it).block() }

/**
 * Gives every Spanmint span that starts inside [block] a conversation, a user or a capture setting.
 * What is null is taken from the scope around it, unless that is of another user or conversation.
 */
public suspend fun <T> Spanmint.conversation(
  id: String?,
  user: String? = null,
  captureContent: Boolean? = null,
  block: suspend ConversationScope.() -> T,
): T = within(conversationIn(Context.current(), id, user, captureContent), block)

/** As [Spanmint.conversation], below this block. */
public suspend fun <T> TraceScope.conversation(
  id: String?,
  user: String? = null,
  captureContent: Boolean? = null,
  block: suspend ConversationScope.() -> T,
): T = tracing.within(tracing.conversationIn(parentContext(), id, user, captureContent), block)

/** Gives every span that starts inside [block] an attribute, such as a tenant. Null sets none. */
public suspend fun <V : Any, T> Spanmint.withAttribute(
  key: AttributeKey<V>,
  value: V?,
  block: suspend ConversationScope.() -> T,
): T = within(Context.current().with(scope().attribute(key, value)), block)

/** As [Spanmint.withAttribute], below this block. */
public suspend fun <V : Any, T> TraceScope.withAttribute(
  key: AttributeKey<V>,
  value: V?,
  block: suspend ConversationScope.() -> T,
): T = tracing.within(parentContext().with(tracing.scope().attribute(key, value)), block)

/** Names the prompt of every model call that starts inside [block]. */
public suspend fun <T> Spanmint.withPrompt(
  name: String,
  version: String? = null,
  block: suspend ConversationScope.() -> T,
): T = within(Context.current().with(scope().prompt(name, version)), block)

/** As [Spanmint.withPrompt], below this block. */
public suspend fun <T> TraceScope.withPrompt(
  name: String,
  version: String? = null,
  block: suspend ConversationScope.() -> T,
): T = tracing.within(parentContext().with(tracing.scope().prompt(name, version)), block)

private suspend fun <T> Spanmint.within(
  context: Context,
  block: suspend ConversationScope.() -> T,
): T = context.runIn { ConversationScope(this, context).block() }
