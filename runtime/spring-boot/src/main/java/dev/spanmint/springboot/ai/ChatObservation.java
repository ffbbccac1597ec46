package dev.spanmint.springboot.ai;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static java.util.Optional.ofNullable;

import dev.spanmint.ChatSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues;
import dev.spanmint.usage.Usage;
import io.micrometer.observation.Observation;
import io.opentelemetry.context.Context;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.observation.ChatModelObservationContext;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.util.StringUtils;

/** A call of a chat model, as far as Spring AI tells of it. */
final class ChatObservation extends ModelObservation<ChatSpan> {
  private final ChatModelObservationContext observation;
  private final RunningTotals totals;

  private ChatObservation(
      ChatModelObservationContext observation,
      Spanmint spanmint,
      Context parent,
      ChatSpan span,
      RunningTotals totals) {
    super(observation, spanmint, parent, span);
    this.observation = observation;
    this.totals = totals;
  }

  /** The provider waits, since a traced client may name another by its host. */
  static Observed<?> of(
      Observation.Context observation, Spanmint spanmint, Context parent, RunningTotals totals) {
    var call = (ChatModelObservationContext) observation;
    ChatOptions options = call.getRequest().getOptions();
    ChatSpan span =
        spanmint.chat(null, options == null ? null : options.getModel()).parent(parent).start();
    return new ChatObservation(call, spanmint, parent, span, totals);
  }

  @Override
  void describe() {
    span.set(GEN_AI_PROVIDER_NAME, provider());
    ChatResponse response = observation.getResponse();
    if (response != null) {
      describe(response);
    }
    ofNullable(observation.getRequest().getOptions()).ifPresent(this::describe);
    if (observation.getHighCardinalityKeyValue("gen_ai.request.stream") != null) {
      span.streaming();
    }
    if (span.wantsToolDefinitions()) {
      span.toolDefinitions(Prompts.tools(observation.getRequest()));
    }
    if (span.wantsContent()) {
      span.inputMessages(Prompts.input(observation.getRequest()));
      if (response != null) {
        span.outputMessages(Prompts.output(response));
      }
    }
  }

  private void describe(ChatOptions options) {
    ofNullable(options.getMaxTokens()).ifPresent(span::maxTokens);
    ofNullable(options.getTemperature()).ifPresent(span::temperature);
    ofNullable(options.getTopP()).ifPresent(span::topP);
    ofNullable(options.getTopK()).ifPresent(span::topK);
    ofNullable(options.getFrequencyPenalty()).ifPresent(span::frequencyPenalty);
    ofNullable(options.getPresencePenalty()).ifPresent(span::presencePenalty);
    span.stopSequences(options.getStopSequences());
  }

  private void describe(ChatResponse response) {
    span.usage(asFarAsKnown(totals.ofRound(observation.getRequest(), response, counts(response))));
    ofNullable(response.getMetadata().getId())
        .filter(StringUtils::hasText)
        .ifPresent(span::responseId);
    ofNullable(response.getMetadata().getModel())
        .filter(StringUtils::hasText)
        .ifPresent(span::responseModel);
    span.finishReasons(
        response.getResults().stream()
            .map(choice -> choice.getMetadata().getFinishReason())
            .filter(StringUtils::hasText)
            .toList());
  }

  private Usage counts(ChatResponse response) {
    var reported = response.getMetadata().getUsage();
    Usage counts =
        Usage.of(reported.getPromptTokens(), reported.getCompletionTokens()).withZeroAsUnknown();
    // What only the total has is thinking, unless it is cached input.
    return countsCacheApart() ? counts : counts.withTotal(reported.getTotalTokens());
  }

  /** Tells whether the provider's own input count leaves out the cached tokens. */
  private boolean countsCacheApart() {
    return provider().equals(GenAiProviderNameValues.ANTHROPIC)
        || provider().equals(GenAiProviderNameValues.AWS_BEDROCK);
  }

  /** Spring AI drops what these providers' bills depend on: the cache, the tier and searches. */
  private Usage asFarAsKnown(Usage counted) {
    if (countsCacheApart()) {
      return counted.with(Usage.Count.INPUT, -1).unpriced();
    }
    return switch (provider()) {
      case GenAiProviderNameValues.OPENAI,
          GenAiProviderNameValues.AZURE_AI_OPENAI,
          GenAiProviderNameValues.DEEPSEEK,
          GenAiProviderNameValues.GCP_GEN_AI,
          GenAiProviderNameValues.GCP_VERTEX_AI ->
          counted.unpriced();
      default -> counted;
    };
  }
}
