package dev.spanmint.springboot.ai;

import dev.spanmint.AgentSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.spi.Adapter;
import io.micrometer.observation.Observation;
import io.opentelemetry.context.Context;
import java.util.List;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.observation.ChatClientObservationContext;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.model.ChatResponse;

/** A {@code ChatClient} call with no Spanmint span above it. It is an agent, and so has totals. */
final class ClientObservation extends Observed<AgentSpan> {
  private static final String NAME = "chat_client";

  private final ChatClientObservationContext observation;

  private ClientObservation(
      ChatClientObservationContext observation, Spanmint spanmint, AgentSpan span) {
    super(spanmint, span);
    this.observation = observation;
  }

  static Observed<?> of(Observation.Context observation, Spanmint spanmint, Context parent) {
    var call = (ChatClientObservationContext) observation;
    AgentSpan.Builder agent = spanmint.agent(NAME).parent(parent);

    if (!Adapter.of(spanmint).isInConversation(parent)
        && call.getRequest().context().get(ChatMemory.CONVERSATION_ID) instanceof String id) {
      agent.conversation(id);
    }
    return new ClientObservation(call, spanmint, agent.start());
  }

  /** The advisors hold the call's model, which need not be a bean. */
  static List<?> advisors(Observation.Context observation) {
    return ((ChatClientObservationContext) observation).getAdvisors();
  }

  @Override
  boolean isAnswered() {
    return observation.getResponse() != null;
  }

  @Override
  void describe() {
    if (span.wantsContent()) {
      span.inputMessages(Prompts.input(observation.getRequest().prompt()));
      ChatClientResponse answer = observation.getResponse();
      ChatResponse response = answer == null ? null : answer.chatResponse();
      if (response != null) {
        span.outputMessages(Prompts.output(response));
      }
    }
  }
}
