package dev.spanmint.springboot.ai;

import dev.spanmint.ModelSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues;
import io.opentelemetry.context.Context;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.model.observation.ModelObservationContext;
import org.springframework.core.NestedExceptionUtils;

/** A call of a model, which Spring AI may attempt several times. */
abstract class ModelObservation<S extends ModelSpan<S>> extends Observed<S> {
  /** Spring AI's exceptions have a reply's status only at the start of their messages. */
  private static final Pattern REFUSAL = Pattern.compile("(HTTP )?4\\d\\d ");

  private final ModelObservationContext<?, ?> observation;
  private final Context parent;
  private final AtomicReference<@Nullable Consumer<@Nullable Throwable>> attempt =
      new AtomicReference<>();
  private volatile boolean stopped;

  ModelObservation(
      ModelObservationContext<?, ?> observation, Spanmint spanmint, Context parent, S span) {
    super(spanmint, span);
    this.observation = observation;
    this.parent = parent;
    countBeforeParentEnds();
  }

  /** Returns the conventions' name for the provider that Spring AI names. */
  final String provider() {
    String named = observation.getOperationMetadata().provider();
    return switch (named) {
      case "azure-openai" -> GenAiProviderNameValues.AZURE_AI_OPENAI;
      case "bedrock_converse" -> GenAiProviderNameValues.AWS_BEDROCK;
      case "google_genai" -> GenAiProviderNameValues.GCP_GEN_AI;
      case "openai_sdk" -> GenAiProviderNameValues.OPENAI;
      case "vertex_ai" -> GenAiProviderNameValues.GCP_VERTEX_AI;
      default -> named;
    };
  }

  /** Returns the context for a request. The first takes this span, and each retry gets its own. */
  final Context nextAttempt() {
    endAttempt(null);
    return isTaken() ? parent : span.context();
  }

  /**
   * Takes charge of an attempt, in case its reply does not end it: Spring AI throws later for an
   * error status, and leaves the reply of a cancelled stream open.
   *
   * @param end is given the call's exception, or null if it is stopped or attempted again
   */
  final void follow(Consumer<@Nullable Throwable> end) {
    attempt.set(end);
  }

  final boolean isOpen() {
    return !stopped;
  }

  @Override
  final boolean isAnswered() {
    return observation.getResponse() != null;
  }

  @Override
  final void failed(Throwable failure) {
    endAttempt(failure);
    if (isRefusal(NestedExceptionUtils.getMostSpecificCause(failure))) {
      span.refused();
    }
    super.failed(failure);
  }

  private boolean isRefusal(Throwable failure) {
    return !hasChildren()
        && failure.getClass().getName().startsWith("org.springframework.")
        && REFUSAL.matcher(String.valueOf(failure.getMessage())).lookingAt();
  }

  @Override
  final void stop() {
    stopped = true;
    endAttempt(null);
    super.stop();
  }

  private void endAttempt(@Nullable Throwable failure) {
    Consumer<@Nullable Throwable> end = attempt.getAndSet(null);
    if (end != null) {
      end.accept(failure);
    }
  }
}
