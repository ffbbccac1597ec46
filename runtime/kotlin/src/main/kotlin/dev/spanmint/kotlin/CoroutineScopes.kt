// The receivers of suspending blocks. Each is a CoroutineScope, so that `async` and `launch` inside
// a block start below its span. Those of plain blocks must not be: they have no coroutine.
package dev.spanmint.kotlin

import dev.spanmint.AgentSpan
import dev.spanmint.ChatSpan
import dev.spanmint.EmbeddingsSpan
import dev.spanmint.FlowSpan
import dev.spanmint.GuardrailSpan
import dev.spanmint.OperationSpan
import dev.spanmint.RetrievalSpan
import dev.spanmint.Spanmint
import dev.spanmint.StepSpan
import dev.spanmint.ToolSpan
import io.opentelemetry.context.Context
import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.currentCoroutineContext

/** The receiver of a suspending `agent` block. */
public class AgentCoroutineScope
internal constructor(spanmint: Spanmint, span: AgentSpan, scope: CoroutineScope) :
  AgentScope(spanmint, span), CoroutineScope by scope

/** The receiver of a suspending `flow` block. */
public class FlowCoroutineScope
internal constructor(spanmint: Spanmint, span: FlowSpan, scope: CoroutineScope) :
  FlowScope(spanmint, span), CoroutineScope by scope

/** The receiver of a suspending `step` block. */
public class StepCoroutineScope
internal constructor(spanmint: Spanmint, span: StepSpan, scope: CoroutineScope) :
  StepScope(spanmint, span), CoroutineScope by scope

/** The receiver of a suspending `tool` block. */
public class ToolCoroutineScope
internal constructor(spanmint: Spanmint, span: ToolSpan, scope: CoroutineScope) :
  ToolScope(spanmint, span), CoroutineScope by scope

/** The receiver of a suspending `chat` block. */
public class ChatCoroutineScope
internal constructor(spanmint: Spanmint, span: ChatSpan, scope: CoroutineScope) :
  ChatScope(spanmint, span), CoroutineScope by scope

/** The receiver of a suspending `embeddings` block. */
public class EmbeddingsCoroutineScope
internal constructor(spanmint: Spanmint, span: EmbeddingsSpan, scope: CoroutineScope) :
  EmbeddingsScope(spanmint, span), CoroutineScope by scope

/** The receiver of a suspending `retrieval` block. */
public class RetrievalCoroutineScope
internal constructor(spanmint: Spanmint, span: RetrievalSpan, scope: CoroutineScope) :
  RetrievalScope(spanmint, span), CoroutineScope by scope

/** The receiver of a suspending `guardrail` block. */
public class GuardrailCoroutineScope
internal constructor(spanmint: Spanmint, span: GuardrailSpan, scope: CoroutineScope) :
  GuardrailScope(spanmint, span), CoroutineScope by scope

/** The receiver of a suspending `operation` block. */
public class OperationCoroutineScope
internal constructor(spanmint: Spanmint, span: OperationSpan, scope: CoroutineScope) :
  OperationScope(spanmint, span), CoroutineScope by scope

/** The receiver of a suspending `conversation` block. */
public class ConversationCoroutineScope
internal constructor(spanmint: Spanmint, context: Context, scope: CoroutineScope) :
  ConversationScope(spanmint, context), CoroutineScope by scope

/** Has the caller's job, so that a block neither waits for what it launches nor fails with it. */
internal suspend fun callingScope(): CoroutineScope = CallingScope(currentCoroutineContext())

private class CallingScope(override val coroutineContext: CoroutineContext) : CoroutineScope
