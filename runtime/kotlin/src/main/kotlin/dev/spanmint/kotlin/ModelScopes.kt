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
  public var inputTokens: Number? by count { span.inputTokens(it) }

  /** The model that answered. Prices go by it where it is known. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var responseModel: String? by WriteOnly<String> { span.responseModel(it) }

  /** What the call cost, in place of the price table's figure. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var costUsd: Number? by decimal { span.costUsd(it) }

  // Code that was compiled against 0.1.0 links to these.
  @PublishedApi internal fun setInputTokens(value: Long?): Unit = run { inputTokens = value }

  @PublishedApi internal fun setCostUsd(value: Double?): Unit = run { costUsd = value }
}

/** The receiver of a `chat` block. */
public open class ChatScope @PublishedApi internal constructor(spanmint: Spanmint, span: ChatSpan) :
  ModelScope<ChatSpan>(spanmint, span) {
  /** The most tokens that the model may generate. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var maxTokens: Number? by count { span.maxTokens(it) }

  /** The sampling temperature. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var temperature: Number? by decimal { span.temperature(it) }

  /** The top-p sampling parameter. */
  @get:Deprecated(WRITE_ONLY, level = ERROR) public var topP: Number? by decimal { span.topP(it) }

  /** The top-k sampling parameter. */
  @get:Deprecated(WRITE_ONLY, level = ERROR) public var topK: Number? by count { span.topK(it) }

  /** The frequency penalty. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var frequencyPenalty: Number? by decimal { span.frequencyPenalty(it) }

  /** The presence penalty. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var presencePenalty: Number? by decimal { span.presencePenalty(it) }

  /** The sequences at which the model stops. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var stopSequences: List<String>? by WriteOnly<List<String>> { span.stopSequences(it) }

  /** The seed. */
  @get:Deprecated(WRITE_ONLY, level = ERROR) public var seed: Number? by count { span.seed(it) }

  /** How many choices were asked for. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var choiceCount: Number? by count { span.choiceCount(it) }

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
  public var outputTokens: Number? by count { span.outputTokens(it) }

  /** How many of the input tokens were read from a cache. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var cacheReadTokens: Number? by count { span.cacheReadTokens(it) }

  /** How many of the input tokens were written to a cache. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var cacheWriteTokens: Number? by count { span.cacheWriteTokens(it) }

  /** How many of the tokens written to a cache are kept for an hour. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var cacheWrite1hTokens: Number? by count { span.cacheWrite1hTokens(it) }

  /** How many of the output tokens were reasoning. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var reasoningTokens: Number? by count { span.reasoningTokens(it) }

  /** How many of the input tokens were audio. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var audioInputTokens: Number? by count { span.audioInputTokens(it) }

  /** How many of the output tokens were audio. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var audioOutputTokens: Number? by count { span.audioOutputTokens(it) }

  /** How many web searches the provider ran. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var webSearches: Number? by count { span.webSearches(it) }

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

  // Code that was compiled against 0.1.0 links to these.
  @PublishedApi internal fun setMaxTokens(value: Long?): Unit = run { maxTokens = value }

  @PublishedApi internal fun setTemperature(value: Double?): Unit = run { temperature = value }

  @PublishedApi internal fun setTopP(value: Double?): Unit = run { topP = value }

  @PublishedApi internal fun setTopK(value: Long?): Unit = run { topK = value }

  @PublishedApi
  internal fun setFrequencyPenalty(value: Double?): Unit = run { frequencyPenalty = value }

  @PublishedApi
  internal fun setPresencePenalty(value: Double?): Unit = run { presencePenalty = value }

  @PublishedApi internal fun setSeed(value: Long?): Unit = run { seed = value }

  @PublishedApi internal fun setChoiceCount(value: Long?): Unit = run { choiceCount = value }

  @PublishedApi internal fun setOutputTokens(value: Long?): Unit = run { outputTokens = value }

  @PublishedApi
  internal fun setCacheReadTokens(value: Long?): Unit = run { cacheReadTokens = value }

  @PublishedApi
  internal fun setCacheWriteTokens(value: Long?): Unit = run { cacheWriteTokens = value }

  @PublishedApi
  internal fun setCacheWrite1hTokens(value: Long?): Unit = run { cacheWrite1hTokens = value }

  @PublishedApi
  internal fun setReasoningTokens(value: Long?): Unit = run { reasoningTokens = value }

  @PublishedApi
  internal fun setAudioInputTokens(value: Long?): Unit = run { audioInputTokens = value }

  @PublishedApi
  internal fun setAudioOutputTokens(value: Long?): Unit = run { audioOutputTokens = value }

  @PublishedApi internal fun setWebSearches(value: Long?): Unit = run { webSearches = value }
}

/** The receiver of an `embeddings` block. */
public open class EmbeddingsScope
@PublishedApi
internal constructor(spanmint: Spanmint, span: EmbeddingsSpan) :
  ModelScope<EmbeddingsSpan>(spanmint, span) {
  /** The length of each vector. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var dimensions: Number? by count { span.dimensions(it) }

  /** The formats asked for, such as `float` or `base64`. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var encodingFormats: List<String>? by WriteOnly<List<String>> { span.encodingFormats(it) }

  // Code that was compiled against 0.1.0 links to these.
  @PublishedApi internal fun setDimensions(value: Long?): Unit = run { dimensions = value }
}

/** The receiver of an `operation` block. */
public open class OperationScope
@PublishedApi
internal constructor(spanmint: Spanmint, span: OperationSpan) :
  ModelScope<OperationSpan>(spanmint, span) {
  /** The number of output tokens, reasoning included. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var outputTokens: Number? by count { span.outputTokens(it) }

  /** The store of a memory operation. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var memoryStoreId: String? by WriteOnly<String> { span.memoryStoreId(it) }

  /** The record of a memory operation that has only one. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var memoryRecordId: String? by WriteOnly<String> { span.memoryRecordId(it) }

  /** How many records a search found, or another memory operation was given. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var memoryRecordCount: Number? by count { span.memoryRecordCount(it) }

  // Code that was compiled against 0.1.0 links to these.
  @PublishedApi internal fun setOutputTokens(value: Long?): Unit = run { outputTokens = value }

  @PublishedApi
  internal fun setMemoryRecordCount(value: Long?): Unit = run { memoryRecordCount = value }
}
