// The blocks for suspending code. Those for plain code have the same names in the package
// `blocking`: Kotlin picks an overload without asking whether the caller can suspend, and one
// inline function for both could not take its span off the thread at a suspension.
package dev.spanmint.kotlin

import dev.spanmint.Spanmint
import io.opentelemetry.api.common.AttributeKey
import io.opentelemetry.context.Context

/** Runs [block] as an `invoke_agent` span: work in which a model picks the next step. */
public suspend fun <T> Spanmint.agent(name: String, block: suspend AgentCoroutineScope.() -> T): T =
  agent(name).trace { AgentCoroutineScope(this, it, callingScope()).block() }

/** As [Spanmint.agent], below this block. */
public suspend fun <T> TraceScope.agent(
  name: String,
  block: suspend AgentCoroutineScope.() -> T,
): T = below {
  agent(name)
}
  .trace { AgentCoroutineScope(tracing, it, callingScope()).block() }

/** As [Spanmint.agent], with a budget. Nothing is stopped: ask [AgentScope.spend] and act on it. */
public suspend fun <T> Spanmint.agent(
  name: String,
  budgetUsd: Double,
  block: suspend AgentCoroutineScope.() -> T,
): T =
  agent(name).budgetUsd(budgetUsd).trace { AgentCoroutineScope(this, it, callingScope()).block() }

/** As [Spanmint.agent] with a budget, below this block. */
public suspend fun <T> TraceScope.agent(
  name: String,
  budgetUsd: Double,
  block: suspend AgentCoroutineScope.() -> T,
): T = below {
  agent(name).budgetUsd(budgetUsd)
}
  .trace { AgentCoroutineScope(tracing, it, callingScope()).block() }

/** Runs [block] as an `invoke_workflow` span: work in which your code picks the next step. */
public suspend fun <T> Spanmint.flow(name: String, block: suspend FlowCoroutineScope.() -> T): T =
  flow(name).trace { FlowCoroutineScope(this, it, callingScope()).block() }

/** As [Spanmint.flow], below this block. */
public suspend fun <T> TraceScope.flow(name: String, block: suspend FlowCoroutineScope.() -> T): T =
  below {
    flow(name)
  }
  .trace { FlowCoroutineScope(tracing, it, callingScope()).block() }

/** As [Spanmint.flow], with a budget. Nothing is stopped: ask [FlowScope.spend] and act on it. */
public suspend fun <T> Spanmint.flow(
  name: String,
  budgetUsd: Double,
  block: suspend FlowCoroutineScope.() -> T,
): T =
  flow(name).budgetUsd(budgetUsd).trace { FlowCoroutineScope(this, it, callingScope()).block() }

/** As [Spanmint.flow] with a budget, below this block. */
public suspend fun <T> TraceScope.flow(
  name: String,
  budgetUsd: Double,
  block: suspend FlowCoroutineScope.() -> T,
): T = below {
  flow(name).budgetUsd(budgetUsd)
}
  .trace { FlowCoroutineScope(tracing, it, callingScope()).block() }

/** Runs [block] as one step of a flow. The type names the span. */
public suspend fun <T> Spanmint.step(
  id: String,
  type: String = id,
  block: suspend StepCoroutineScope.() -> T,
): T = step(id, type).trace { StepCoroutineScope(this, it, callingScope()).block() }

/** As [Spanmint.step], below this block. */
public suspend fun <T> TraceScope.step(
  id: String,
  type: String = id,
  block: suspend StepCoroutineScope.() -> T,
): T = below { step(id, type) }.trace { StepCoroutineScope(tracing, it, callingScope()).block() }

/** Runs [block] as an `execute_tool` span. */
public suspend fun <T> Spanmint.tool(name: String, block: suspend ToolCoroutineScope.() -> T): T =
  tool(name).trace { ToolCoroutineScope(this, it, callingScope()).block() }

/** As [Spanmint.tool], below this block. */
public suspend fun <T> TraceScope.tool(name: String, block: suspend ToolCoroutineScope.() -> T): T =
  below {
    tool(name)
  }
  .trace { ToolCoroutineScope(tracing, it, callingScope()).block() }

/** Runs [block] as a `chat` call to a model. Null stands for unknown. */
public suspend fun <T> Spanmint.chat(
  provider: String?,
  model: String?,
  block: suspend ChatCoroutineScope.() -> T,
): T = chat(provider, model).trace { ChatCoroutineScope(this, it, callingScope()).block() }

/** As [Spanmint.chat], below this block. */
public suspend fun <T> TraceScope.chat(
  provider: String?,
  model: String?,
  block: suspend ChatCoroutineScope.() -> T,
): T = below {
  chat(provider, model)
}
  .trace { ChatCoroutineScope(tracing, it, callingScope()).block() }

/** Runs [block] as an `embeddings` call to a model. Null stands for unknown. */
public suspend fun <T> Spanmint.embeddings(
  provider: String?,
  model: String?,
  block: suspend EmbeddingsCoroutineScope.() -> T,
): T =
  embeddings(provider, model).trace { EmbeddingsCoroutineScope(this, it, callingScope()).block() }

/** As [Spanmint.embeddings], below this block. */
public suspend fun <T> TraceScope.embeddings(
  provider: String?,
  model: String?,
  block: suspend EmbeddingsCoroutineScope.() -> T,
): T = below {
  embeddings(provider, model)
}
  .trace { EmbeddingsCoroutineScope(tracing, it, callingScope()).block() }

/** Runs [block] as a `retrieval` span: a search of an index or a store. */
public suspend fun <T> Spanmint.retrieval(
  dataSource: String? = null,
  block: suspend RetrievalCoroutineScope.() -> T,
): T = retrieval(dataSource).trace { RetrievalCoroutineScope(this, it, callingScope()).block() }

/** As [Spanmint.retrieval], below this block. */
public suspend fun <T> TraceScope.retrieval(
  dataSource: String? = null,
  block: suspend RetrievalCoroutineScope.() -> T,
): T = below {
  retrieval(dataSource)
}
  .trace { RetrievalCoroutineScope(tracing, it, callingScope()).block() }

/** Runs [block] as a `guardrail` span: a check on input or output. */
public suspend fun <T> Spanmint.guardrail(
  name: String,
  block: suspend GuardrailCoroutineScope.() -> T,
): T = guardrail(name).trace { GuardrailCoroutineScope(this, it, callingScope()).block() }

/** As [Spanmint.guardrail], below this block. */
public suspend fun <T> TraceScope.guardrail(
  name: String,
  block: suspend GuardrailCoroutineScope.() -> T,
): T = below {
  guardrail(name)
}
  .trace { GuardrailCoroutineScope(tracing, it, callingScope()).block() }

/** Runs [block] as any other operation, such as `plan`, `search_memory` or `rerank`. */
public suspend fun <T> Spanmint.operation(
  name: String,
  block: suspend OperationCoroutineScope.() -> T,
): T = operation(name).trace { OperationCoroutineScope(this, it, callingScope()).block() }

/** As [Spanmint.operation], below this block. */
public suspend fun <T> TraceScope.operation(
  name: String,
  block: suspend OperationCoroutineScope.() -> T,
): T = below {
  operation(name)
}
  .trace { OperationCoroutineScope(tracing, it, callingScope()).block() }

/**
 * Gives every Spanmint span that starts inside [block] a conversation, a user or a capture setting.
 * What is null is taken from the scope around it, unless that is of another user or conversation.
 */
public suspend fun <T> Spanmint.conversation(
  id: String?,
  user: String? = null,
  captureContent: Boolean? = null,
  block: suspend ConversationCoroutineScope.() -> T,
): T = within(conversationIn(Context.current(), id, user, captureContent), block)

/** As [Spanmint.conversation], below this block. */
public suspend fun <T> TraceScope.conversation(
  id: String?,
  user: String? = null,
  captureContent: Boolean? = null,
  block: suspend ConversationCoroutineScope.() -> T,
): T = tracing.within(tracing.conversationIn(parentContext(), id, user, captureContent), block)

/** Gives every span that starts inside [block] an attribute, such as a tenant. Null sets none. */
public suspend fun <V : Any, T> Spanmint.withAttribute(
  key: AttributeKey<V>,
  value: V?,
  block: suspend ConversationCoroutineScope.() -> T,
): T = within(Context.current().with(scope().attribute(key, value)), block)

/** As [Spanmint.withAttribute], below this block. */
public suspend fun <V : Any, T> TraceScope.withAttribute(
  key: AttributeKey<V>,
  value: V?,
  block: suspend ConversationCoroutineScope.() -> T,
): T = tracing.within(parentContext().with(tracing.scope().attribute(key, value)), block)

/** Names the prompt of every model call that starts inside [block]. */
public suspend fun <T> Spanmint.withPrompt(
  name: String,
  version: String? = null,
  block: suspend ConversationCoroutineScope.() -> T,
): T = within(Context.current().with(scope().prompt(name, version)), block)

/** As [Spanmint.withPrompt], below this block. */
public suspend fun <T> TraceScope.withPrompt(
  name: String,
  version: String? = null,
  block: suspend ConversationCoroutineScope.() -> T,
): T = tracing.within(parentContext().with(tracing.scope().prompt(name, version)), block)

private suspend fun <T> Spanmint.within(
  context: Context,
  block: suspend ConversationCoroutineScope.() -> T,
): T = context.runIn { ConversationCoroutineScope(this, context, callingScope()).block() }
