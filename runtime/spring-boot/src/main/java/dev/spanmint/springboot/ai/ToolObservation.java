package dev.spanmint.springboot.ai;

import static java.util.Objects.requireNonNullElse;

import dev.spanmint.Spanmint;
import dev.spanmint.ToolSpan;
import io.micrometer.common.KeyValue;
import io.micrometer.observation.Observation;
import io.opentelemetry.context.Context;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.execution.ToolExecutionExceptionProcessor;
import org.springframework.ai.tool.observation.ToolCallingObservationContext;

/** A call of a tool. */
final class ToolObservation extends Observed<ToolSpan> {
  private final ToolCallingObservationContext observation;

  private ToolObservation(
      ToolCallingObservationContext observation, Spanmint spanmint, ToolSpan span) {
    super(spanmint, span);
    this.observation = observation;
  }

  static Observed<?> of(Observation.Context observation, Spanmint spanmint, Context parent) {
    var call = (ToolCallingObservationContext) observation;
    // Spring AI 1 does not tell the id.
    KeyValue id = call.getHighCardinalityKeyValue("spring.ai.tool.call.id");
    ToolSpan span =
        spanmint
            .tool(call.getToolDefinition().name())
            .description(call.getToolDefinition().description())
            .callId(id == null || id.getValue().isEmpty() ? null : id.getValue())
            .parent(parent)
            .start();
    return new ToolObservation(call, spanmint, span);
  }

  /** Gives a tool that a stream calls its parent, which Spring AI 1 leaves in Reactor's context. */
  static void findParent(Observation.Context observation) {
    if (observation instanceof ToolCallingObservationContext
        && observation.getParentObservation() == null) {
      ToolCallReactiveContextHolder.getContext()
          .<Observation>getOrEmpty(Handover.OBSERVATION_KEY)
          .ifPresent(observation::setParentObservation);
    }
  }

  /** Spring AI turns a tool's exception into a result for the model, and observes a success. */
  record Failures(ToolExecutionExceptionProcessor processor)
      implements ToolExecutionExceptionProcessor {
    static Object around(Object processor) {
      return processor instanceof Failures
          ? processor
          : new Failures((ToolExecutionExceptionProcessor) processor);
    }

    @Override
    public String process(ToolExecutionException failure) {
      Nesting nesting = Nesting.current();
      if (nesting != null && nesting.typed() instanceof ToolObservation tool) {
        tool.failed(requireNonNullElse(failure.getCause(), failure));
      }
      return processor.process(failure);
    }
  }

  @Override
  boolean isAnswered() {
    return true;
  }

  @Override
  void describe() {
    span.arguments(observation.getToolCallArguments()).result(observation.getToolCallResult());
  }

  /** An annotated method knows what is redacted, and Spring AI's own capture does not. */
  @Override
  boolean keeps(String tag) {
    return super.keeps(tag)
        && !(isTaken() && tag.matches("spring\\.ai\\.tool\\.call\\.(arguments|result)"));
  }
}
