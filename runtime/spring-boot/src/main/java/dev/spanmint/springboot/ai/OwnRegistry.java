package dev.spanmint.springboot.ai;

import static java.util.Comparator.comparing;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;

/**
 * Observes a client or model that was built with no registry, as by {@code
 * ChatClient.create(model)}. It has only Spanmint's handlers, so the application's meters and
 * prompt loggers hear no more than they did.
 */
record OwnRegistry(ObservationRegistry plain) implements ObservationRegistry {
  static OwnRegistry of(ListableBeanFactory beans) {
    ObservationRegistry plain = ObservationRegistry.create();
    // By name, so that none of the application's handlers is made early.
    Stream.of(beans.getBeanNamesForType(ObservationHandler.class))
        .filter(name -> name.startsWith("spanmint"))
        .<ObservationHandler<?>>map(name -> beans.getBean(name, ObservationHandler.class))
        .sorted(comparing(handler -> !(handler instanceof SpringAiHandler)))
        .forEach(plain.observationConfig()::observationHandler);
    return new OwnRegistry(plain);
  }

  /** Spring AI's static defaults may still hold that of an earlier application in this JVM. */
  @SuppressWarnings("ReferenceEquality")
  static boolean standsInFor(Object registry) {
    return registry == NOOP || registry instanceof OwnRegistry;
  }

  @Override
  public @Nullable Observation getCurrentObservation() {
    return plain.getCurrentObservation();
  }

  @Override
  public Observation.@Nullable Scope getCurrentObservationScope() {
    return plain.getCurrentObservationScope();
  }

  @Override
  public void setCurrentObservationScope(Observation.@Nullable Scope scope) {
    plain.setCurrentObservationScope(scope);
  }

  @Override
  public ObservationConfig observationConfig() {
    return plain.observationConfig();
  }

  @Override
  public boolean isNoop() {
    return plain.isNoop();
  }
}
