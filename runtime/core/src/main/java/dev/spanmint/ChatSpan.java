package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OUTPUT_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_VERSION;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_CHOICE_COUNT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_FREQUENCY_PENALTY;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MAX_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_PRESENCE_PENALTY;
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
import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.span.Inference;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.span.SpanContent;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.internal.usage.ModelCall;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.usage.Usage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call to a model that generates output: chat, text completion or content generation. */
public final class ChatSpan extends ModelSpan<ChatSpan> {
  private static final ChatSpan NOOP =
      new Builder(Recorder.NOOP, GenAiOperationNameValues.CHAT).newSpan();

  private ChatSpan(Recorder recorder, ModelCall call) {
    super(recorder, call);
  }

  /** Returns the nearest such call at or above the current span, or one that records nothing. */
  public static ChatSpan current() {
    return Spans.current(ChatSpan.class, NOOP);
  }

  // The request.

  /** Names the prompt template, and its version if it has one, in place of a scope's. */
  public ChatSpan prompt(@Nullable String name, @Nullable String version) {
    return set(GEN_AI_PROMPT_NAME, name).set(GEN_AI_PROMPT_VERSION, version);
  }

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
    setAttribute(recorder.edition.textKey(Edition.Field.REASONING_LEVEL), level);
    return this;
  }

  /** Sets the response that this call continues. Only edition 0.1 has it. */
  public ChatSpan previousResponseId(@Nullable String id) {
    setAttribute(recorder.edition.textKey(Edition.Field.PREVIOUS_RESPONSE), id);
    return this;
  }

  // The response.

  /** Sets the provider's id for the response. */
  public ChatSpan responseId(@Nullable String id) {
    return set(GEN_AI_RESPONSE_ID, id);
  }

  /** Sets why the model stopped, in the provider's words. The well-known ones are normalised. */
  public ChatSpan finishReason(@Nullable String reason) {
    return reason == null || isOver() ? this : finishReasons(List.of(reason));
  }

  /** As {@link #finishReason}, with one for each choice. */
  public ChatSpan finishReasons(List<String> reasons) {
    return set(GEN_AI_RESPONSE_FINISH_REASONS, reasons);
  }

  /** Notes that a streamed event with new output has just arrived. */
  public ChatSpan chunk() {
    try {
      if (model instanceof Inference inference && !isOver()) {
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
    return count(Usage.Count.OUTPUT, count);
  }

  /** Sets how many of the input tokens were read from a cache. */
  public ChatSpan cacheReadTokens(long count) {
    return count(Usage.Count.CACHE_READ, count);
  }

  /** Sets how many of the input tokens were written to a cache, for any length of time. */
  public ChatSpan cacheWriteTokens(long count) {
    return count(Usage.Count.CACHE_WRITE, count);
  }

  /** Sets how many of the tokens written to a cache are kept for an hour, for the price. */
  public ChatSpan cacheWrite1hTokens(long count) {
    return count(Usage.Count.CACHE_WRITE_1H, count);
  }

  /** Sets how many of the output tokens were reasoning. */
  public ChatSpan reasoningTokens(long count) {
    return count(Usage.Count.REASONING, count);
  }

  /** Sets how many of the input tokens were audio. */
  public ChatSpan audioInputTokens(long count) {
    return count(Usage.Count.AUDIO_INPUT, count);
  }

  /** Sets how many of the output tokens were audio. */
  public ChatSpan audioOutputTokens(long count) {
    return count(Usage.Count.AUDIO_OUTPUT, count);
  }

  /** Sets how many web searches the provider ran, for the price. */
  public ChatSpan webSearches(long count) {
    return count(Usage.Count.WEB_SEARCHES, count);
  }

  /** Sets the tier that the response names, such as {@code flex}, for the price. */
  public ChatSpan serviceTier(@Nullable String tier) {
    return change(usage -> usage.withServiceTier(tier));
  }

  // Content.

  /** Records instructions that are sent apart from the messages, if content is captured. */
  public ChatSpan systemInstructions(String instructions) {
    return wantsContent() ? systemInstructions(List.of(Part.text(instructions))) : this;
  }

  /** As {@link #systemInstructions(String)}, in parts. */
  public ChatSpan systemInstructions(List<Part> instructions) {
    if (model.estimate != null) {
      model.estimate.instructions(instructions);
    }
    if (content != null) {
      content.instructions(instructions);
    }
    return this;
  }

  /** Records the messages sent, if content is captured. The newest that fit the limit are read. */
  public ChatSpan inputMessages(List<Message> messages) {
    if (model.estimate != null) {
      model.estimate.input(messages);
    }
    if (content != null) {
      content.inputMessages(messages);
    }
    return this;
  }

  /** Records one message for each choice, if content is captured. Set the finish reason first. */
  public ChatSpan outputMessages(List<Message> messages) {
    if (model.estimate != null) {
      model.estimate.output(messages);
    }
    if (content != null && model instanceof Inference inference) {
      content.outputMessages(messages, inference.finishReason);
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

    /** Names the prompt template, and its version if it has one, here and on any call inside. */
    public Builder prompt(@Nullable String name, @Nullable String version) {
      return inherit(GEN_AI_PROMPT_NAME, name).inherit(GEN_AI_PROMPT_VERSION, version);
    }

    @Override
    protected ChatSpan newSpan() {
      return new ChatSpan(recorder, newCall());
    }

    @Override
    protected ChatSpan noopSpan() {
      return NOOP;
    }
  }
}
