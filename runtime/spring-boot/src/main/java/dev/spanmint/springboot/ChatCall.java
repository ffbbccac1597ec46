package dev.spanmint.springboot;

import dev.spanmint.ForeignCall;
import io.micrometer.common.KeyValue;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.trace.Span;
import org.springframework.ai.chat.observation.ChatModelObservationContext;
import org.springframework.ai.chat.observation.ChatModelObservationConvention;
import org.springframework.ai.chat.observation.DefaultChatModelObservationConvention;

/**
 * One call of a Spring AI chat model. A streamed one's observation stops only after the subscriber
 * has heard the end, and so after the agent's span. The agent therefore asks for its usage.
 */
final class ChatCall implements Runnable {
  private static final ChatModelObservationConvention KEYS =
      new DefaultChatModelObservationConvention();

  private final ChatModelObservationContext observation;
  private final Span span;

  ChatCall(ChatModelObservationContext observation, Span span) {
    this.observation = observation;
    this.span = span;
    ForeignCall.beforeTotals(span, this);
  }

  ChatModelObservationContext observation() {
    return observation;
  }

  /** Counts the call, if it is over. */
  @Override
  public synchronized void run() {
    if (observation.getResponse() != null || observation.getError() != null) {
      ForeignCall.end(span, this::attributes);
    }
  }

  private Attributes attributes() {
    AttributesBuilder attributes = Attributes.builder();
    for (KeyValue tag :
        observation
            .getAllKeyValues()
            .and(KEYS.getLowCardinalityKeyValues(observation))
            .and(KEYS.getHighCardinalityKeyValues(observation))) {
      attributes.put(tag.getKey(), tag.getValue());
    }
    return attributes.build();
  }
}
