package dev.spanmint.kotlin

import dev.spanmint.ChatSpan
import dev.spanmint.EmbeddingsSpan
import dev.spanmint.ModelSpan
import dev.spanmint.OperationSpan
import dev.spanmint.Spanmint
import dev.spanmint.content.Message
import dev.spanmint.content.ToolDefinition
import kotlin.DeprecationLevel.ERROR

/** What all calls to a model have in common. Usage is priced and rolled up when the block ends. */
public sealed class ModelScope<S : ModelSpan<S>>(spanmint: Spanmint, span: S) :
  SpanScope<S>(spanmint, span) {
  /** The number of input tokens, cached ones included. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var inputTokens: Long? by WriteOnly<Long> { span.inputTokens(it) }

  /** The model that answered. Prices go by it where it is known. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var responseModel: String? by WriteOnly<String> { span.responseModel(it) }

  /** What the call cost, in place of the price table's figure. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var costUsd: Double? by WriteOnly<Double> { span.costUsd(it) }
}

/** The receiver of a `chat` block. */
public class ChatScope internal constructor(spanmint: Spanmint, span: ChatSpan) :
  ModelScope<ChatSpan>(spanmint, span) {
  /** The most tokens that the model may generate. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var maxTokens: Long? by WriteOnly<Long> { span.maxTokens(it) }

  /** The sampling temperature. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var temperature: Double? by WriteOnly<Double> { span.temperature(it) }

  /** The top-p sampling parameter. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var topP: Double? by WriteOnly<Double> { span.topP(it) }

  /** The top-k sampling parameter. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var topK: Long? by WriteOnly<Long> { span.topK(it) }

  /** The frequency penalty. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var frequencyPenalty: Double? by WriteOnly<Double> { span.frequencyPenalty(it) }

  /** The presence penalty. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var presencePenalty: Double? by WriteOnly<Double> { span.presencePenalty(it) }

  /** The sequences at which the model stops. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var stopSequences: List<String>? by WriteOnly<List<String>> { span.stopSequences(it) }

  /** The seed. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var seed: Long? by WriteOnly<Long> { span.seed(it) }

  /** How many choices were asked for. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var choiceCount: Long? by WriteOnly<Long> { span.choiceCount(it) }

  /** The kind of output asked for: `text`, `json`, `image` or `speech`. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var outputType: String? by WriteOnly<String> { span.outputType(it) }

  /** Whether the reply is streamed. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var streaming: Boolean? by WriteOnly<Boolean> { if (it) span.streaming() }

  /** The reasoning effort, as it was sent. Only edition 0.1 has it. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var reasoningLevel: String? by WriteOnly<String> { span.reasoningLevel(it) }

  /** The response that this call continues. Only edition 0.1 has it. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var previousResponseId: String? by WriteOnly<String> { span.previousResponseId(it) }

  /** The provider's id for the response. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var responseId: String? by WriteOnly<String> { span.responseId(it) }

  /** Why the model stopped, in the provider's words. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var finishReason: String? by WriteOnly<String> { span.finishReason(it) }

  /** As [finishReason], with one for each choice. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var finishReasons: List<String>? by WriteOnly<List<String>> { span.finishReasons(it) }

  /** The number of output tokens, reasoning included. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var outputTokens: Long? by WriteOnly<Long> { span.outputTokens(it) }

  /** How many of the input tokens were read from a cache. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var cacheReadTokens: Long? by WriteOnly<Long> { span.cacheReadTokens(it) }

  /** How many of the input tokens were written to a cache. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var cacheWriteTokens: Long? by WriteOnly<Long> { span.cacheWriteTokens(it) }

  /** How many of the tokens written to a cache are kept for an hour. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var cacheWrite1hTokens: Long? by WriteOnly<Long> { span.cacheWrite1hTokens(it) }

  /** How many of the output tokens were reasoning. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var reasoningTokens: Long? by WriteOnly<Long> { span.reasoningTokens(it) }

  /** How many of the input tokens were audio. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var audioInputTokens: Long? by WriteOnly<Long> { span.audioInputTokens(it) }

  /** How many of the output tokens were audio. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var audioOutputTokens: Long? by WriteOnly<Long> { span.audioOutputTokens(it) }

  /** How many web searches the provider ran. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var webSearches: Long? by WriteOnly<Long> { span.webSearches(it) }

  /** The tier that the response names, such as `flex`. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var serviceTier: String? by WriteOnly<String> { span.serviceTier(it) }

  /** Instructions that are sent apart from the messages, if content is captured. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var systemInstructions: String? by WriteOnly<String> { span.systemInstructions(it) }

  /** The messages sent, if content is captured. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var inputMessages: List<Message>? by WriteOnly<List<Message>> { span.inputMessages(it) }

  /** One message for each choice, if content is captured. Set [finishReason] first. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var outputMessages: List<Message>? by WriteOnly<List<Message>> { span.outputMessages(it) }

  /** The tools on offer, if tool definitions are captured. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var toolDefinitions: List<ToolDefinition>? by
    WriteOnly<List<ToolDefinition>> { span.toolDefinitions(it) }

  /** Names the template that the prompt was made from. */
  public fun prompt(name: String, version: String?) {
    span.prompt(name, version)
  }
}

/** The receiver of an `embeddings` block. */
public class EmbeddingsScope internal constructor(spanmint: Spanmint, span: EmbeddingsSpan) :
  ModelScope<EmbeddingsSpan>(spanmint, span) {
  /** The length of each vector. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var dimensions: Long? by WriteOnly<Long> { span.dimensions(it) }

  /** The formats asked for, such as `float` or `base64`. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var encodingFormats: List<String>? by WriteOnly<List<String>> { span.encodingFormats(it) }
}

/** The receiver of an `operation` block. */
public class OperationScope internal constructor(spanmint: Spanmint, span: OperationSpan) :
  ModelScope<OperationSpan>(spanmint, span) {
  /** The number of output tokens, reasoning included. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var outputTokens: Long? by WriteOnly<Long> { span.outputTokens(it) }

  /** The store of a memory operation. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var memoryStoreId: String? by WriteOnly<String> { span.memoryStoreId(it) }

  /** The record of a memory operation that has only one. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var memoryRecordId: String? by WriteOnly<String> { span.memoryRecordId(it) }

  /** How many records a search found, or another memory operation was given. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var memoryRecordCount: Long? by WriteOnly<Long> { span.memoryRecordCount(it) }
}
