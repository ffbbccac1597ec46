package dev.spanmint.testing;

import dev.spanmint.Spanmint;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.test.context.event.BeforeTestMethodEvent;

/** Boot adds each span processor bean to its SDK. This is no component, so no scan finds it. */
final class RecorderBeans {
  @Bean
  Traces spanmintRecordedTraces() {
    return new Traces();
  }

  @Bean
  TraceRecorder spanmintTraceRecorder(Traces traces, ObjectProvider<Spanmint> spanmint) {
    return new TraceRecorder(traces, spanmint::getObject);
  }

  @Bean
  ApplicationListener<BeforeTestMethodEvent> spanmintTraceRecorderReset(Traces traces) {
    return event -> traces.reset();
  }
}
