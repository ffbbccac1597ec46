package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OUTPUT_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_CHOICE_COUNT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_FREQUENCY_PENALTY;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MAX_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_PRESENCE_PENALTY;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_PREVIOUS_RESPONSE_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_REASONING_LEVEL;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_SEED;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_STOP_SEQUENCES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_STREAM;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_TEMPERATURE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_TOP_K;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_TOP_P;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_FINISH_REASONS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_ID;

import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import dev.spanmint.content.ToolDefinition;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call to a model that generates output: chat, text completion or content generation. */
public final class ChatSpan extends ModelSpan<ChatSpan> {
  private static final ChatSpan NOOP =
      new ChatSpan(new Builder(Recorder.NOOP, GenAiOperationNameValues.CHAT));

  private ChatSpan(Builder builder) {
    super(builder);
  }

  /** Returns the nearest such call at or above the current span, or one that records nothing. */
  public static ChatSpan current() {
    return Ancestors.current(ChatSpan.class, NOOP);
  }

  // The request.

  /** Sets the most tokens that the model may generate. */
  public ChatSpan maxTokens(long count) {
    return set(GEN_AI_REQUEST_MAX_TOKENS, count);
  }

  /** Sets the sampling temperature. */
  public ChatSpan temperature(double temperature) {
    return set(GEN_AI_REQUEST_TEMPERATURE, temperature);
  }

  /** Sets the top-p sampling parameter. */
  public ChatSpan topP(double probability) {
    return set(GEN_AI_REQUEST_TOP_P, probability);
  }

  /** Sets the top-k sampling parameter. */
  public ChatSpan topK(long count) {
    return set(GEN_AI_REQUEST_TOP_K, (double) count);
  }

  /** Sets the frequency penalty. */
  public ChatSpan frequencyPenalty(double penalty) {
    return set(GEN_AI_REQUEST_FREQUENCY_PENALTY, penalty);
  }

  /** Sets the presence penalty. */
  public ChatSpan presencePenalty(double penalty) {
    return set(GEN_AI_REQUEST_PRESENCE_PENALTY, penalty);
  }

  /** Sets the sequences at which the model stops. */
  public ChatSpan stopSequences(@Nullable List<String> sequences) {
    return sequences == null || sequences.isEmpty()
        ? this
        : set(GEN_AI_REQUEST_STOP_SEQUENCES, sequences);
  }

  /** Sets the seed. */
  public ChatSpan seed(long seed) {
    return set(GEN_AI_REQUEST_SEED, seed);
  }

  /** Sets how many choices were asked for. One is left out. */
  public ChatSpan choiceCount(long count) {
    return count == 1 ? this : set(GEN_AI_REQUEST_CHOICE_COUNT, count);
  }

  /**
   * Sets the kind of output asked for: {@code text}, {@code json}, {@code image} or {@code speech}.
   */
  public ChatSpan outputType(@Nullable String type) {
    return set(GEN_AI_OUTPUT_TYPE, type);
  }

  /** Says that the reply is streamed. */
  public ChatSpan streaming() {
    return set(GEN_AI_REQUEST_STREAM, true);
  }

  /** Sets the reasoning effort, as it was sent. Only edition 0.1 has it. */
  public ChatSpan reasoningLevel(@Nullable String level) {
    return recorder.conventions == Conventions.GENAI_0_1
        ? set(GEN_AI_REQUEST_REASONING_LEVEL, level)
        : this;
  }

  /** Sets the response that this call continues. Only edition 0.1 has it. */
  public ChatSpan previousResponseId(@Nullable String id) {
    return recorder.conventions == Conventions.GENAI_0_1
        ? set(GEN_AI_REQUEST_PREVIOUS_RESPONSE_ID, id)
        : this;
  }

  // The response.

  /** Sets the provider's id for the response. */
  public ChatSpan responseId(@Nullable String id) {
    return set(GEN_AI_RESPONSE_ID, id);
  }

  /** Sets why the model stopped, in the provider's words. The well-known ones are normalised. */
  public ChatSpan finishReason(@Nullable String reason) {
    return reason == null || hasEnded() ? this : finishReasons(List.of(reason));
  }

  /** As {@link #finishReason}, with one for each choice. */
  public ChatSpan finishReasons(List<String> reasons) {
    return set(GEN_AI_RESPONSE_FINISH_REASONS, reasons);
  }

  /** Notes that a streamed event with new output has just arrived. */
  public ChatSpan chunk() {
    try {
      if (inference != null && !hasEnded()) {
        inference.chunk();
      }
    } catch (Throwable fault) {
      recorder.faults.report("Timing a chunk", fault);
    }
    return this;
  }

  // Usage.

  /** Sets the number of output tokens, reasoning included. */
  public ChatSpan outputTokens(long count) {
    call.usage.output = count;
    return this;
  }

  /** Sets how many of the input tokens were read from a cache. */
  public ChatSpan cacheReadTokens(long count) {
    call.usage.cacheRead = count;
    return this;
  }

  /** Sets how many of the input tokens were written to a cache, for any length of time. */
  public ChatSpan cacheWriteTokens(long count) {
    call.usage.cacheWrite = count;
    return this;
  }

  /** Sets how many of the tokens written to a cache are kept for an hour, for the price. */
  public ChatSpan cacheWrite1hTokens(long count) {
    call.usage.cacheWrite1h = count;
    return this;
  }

  /** Sets how many of the output tokens were reasoning. */
  public ChatSpan reasoningTokens(long count) {
    call.usage.reasoning = count;
    return this;
  }

  /** Sets how many of the input tokens were audio. */
  public ChatSpan audioInputTokens(long count) {
    call.usage.audioInput = count;
    return this;
  }

  /** Sets how many of the output tokens were audio. */
  public ChatSpan audioOutputTokens(long count) {
    call.usage.audioOutput = count;
    return this;
  }

  /** Sets how many web searches the provider ran, for the price. */
  public ChatSpan webSearches(long count) {
    call.usage.webSearches = count;
    return this;
  }

  /** Adds work that the other counts leave out. It is priced by itself, as a call is. */
  public ChatSpan addUsage(ExtraUsage usage) {
    if (!hasEnded()) {
      call.add(usage);
    }
    return this;
  }

  /** Sets the tier that the response names, such as {@code flex}, for the price. */
  public ChatSpan serviceTier(@Nullable String tier) {
    call.serviceTier = tier;
    return this;
  }

  // Content.

  /** Records instructions that are sent apart from the messages, if content is captured. */
  public ChatSpan systemInstructions(String instructions) {
    return wantsContent() ? systemInstructions(List.of(Part.text(instructions))) : this;
  }

  /** As {@link #systemInstructions(String)}, in parts. */
  public ChatSpan systemInstructions(List<Part> instructions) {
    if (estimate != null) {
      estimate.instructions(instructions);
    }
    if (content != null) {
      content.instructions(instructions);
    }
    return this;
  }

  /** Records the messages sent, if content is captured. The newest that fit the limit are read. */
  public ChatSpan inputMessages(List<Message> messages) {
    if (estimate != null) {
      estimate.input(messages);
    }
    if (content != null) {
      content.inputMessages(messages);
    }
    return this;
  }

  /** Records one message for each choice, if content is captured. Set the finish reason first. */
  public ChatSpan outputMessages(List<Message> messages) {
    if (estimate != null) {
      estimate.output(messages);
    }
    if (content != null && inference != null) {
      content.outputMessages(messages, inference.finishReason());
    }
    return this;
  }

  /** Tells whether {@link #toolDefinitions} would be recorded. */
  public boolean wantsToolDefinitions() {
    return SpanContent.forToolDefinitions(this) != null;
  }

  /** Records the tools on offer, if tool definitions are captured. */
  public ChatSpan toolDefinitions(List<ToolDefinition> tools) {
    SpanContent definitions = SpanContent.forToolDefinitions(this);
    if (definitions != null) {
      definitions.toolDefinitions(tools);
    }
    return this;
  }

  /** Describes the span of a call to a model. */
  public static final class Builder extends ModelSpanBuilder<ChatSpan, Builder> {
    Builder(Recorder recorder, String operation) {
      super(recorder, operation);
    }

    @Override
    ChatSpan newSpan() {
      return new ChatSpan(this);
    }

    @Override
    ChatSpan noopSpan() {
      return NOOP;
    }
  }
}
