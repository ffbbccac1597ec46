package dev.spanmint.springboot.ai;

import dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationView;
import java.lang.ref.WeakReference;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import reactor.util.context.ContextView;

/** Tells a model's client which observation its request belongs to. */
final class Handover {
  /** Micrometer's key in Reactor's context. */
  static final String OBSERVATION_KEY = "micrometer.observation";

  /** A stream opens no scope. It starts its observation, and calls its client straight after. */
  private static final ThreadLocal<WeakReference<ModelObservation<?>>> JUST_STARTED =
      new ThreadLocal<>();

  /** Another's call would be left on the thread, for the next user's request to find. */
  private static final Set<String> ASK_ON_THREAD =
      Set.of(
          GenAiProviderNameValues.ANTHROPIC,
          GenAiProviderNameValues.AWS_BEDROCK,
          GenAiProviderNameValues.AZURE_AI_OPENAI,
          GenAiProviderNameValues.GCP_GEN_AI,
          GenAiProviderNameValues.OPENAI);

  private Handover() {}

  static void announce(@Nullable Observed<?> started) {
    if (started instanceof ModelObservation<?> call && ASK_ON_THREAD.contains(call.provider())) {
      JUST_STARTED.set(new WeakReference<>(call));
    } else {
      JUST_STARTED.remove();
    }
  }

  /** Returns the call for which this thread is about to send a request, if it is observed. */
  static @Nullable ModelObservation<?> onThread() {
    WeakReference<ModelObservation<?>> announced = JUST_STARTED.get();
    JUST_STARTED.remove();
    ModelObservation<?> call = announced == null ? null : announced.get();
    return call != null && call.isOpen() ? call : callOf(Nesting.current());
  }

  /** Returns the call for which a subscriber is about to send a request, if it is observed. */
  static @Nullable ModelObservation<?> of(ContextView subscriber) {
    JUST_STARTED.remove();
    // The request may have an observation of its own, inside the call's.
    ObservationView view = subscriber.getOrDefault(OBSERVATION_KEY, null);
    while (view != null) {
      Observation.ContextView observation = view.getContextView();
      Nesting nesting = observation.get(Nesting.class);
      if (nesting != null) {
        return callOf(nesting);
      }
      view = observation.getParentObservation();
    }
    return null;
  }

  private static @Nullable ModelObservation<?> callOf(@Nullable Nesting nesting) {
    return nesting != null && nesting.typed() instanceof ModelObservation<?> call ? call : null;
  }
}
