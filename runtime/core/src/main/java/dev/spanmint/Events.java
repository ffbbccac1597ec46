package dev.spanmint;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.logs.LogRecordBuilder;
import io.opentelemetry.api.logs.Logger;
import io.opentelemetry.api.logs.LoggerBuilder;
import io.opentelemetry.api.logs.LoggerProvider;
import io.opentelemetry.api.logs.Severity;
import io.opentelemetry.context.Context;
import org.jspecify.annotations.Nullable;

/** Emits the conventions' events, which are log records with a name. */
final class Events {
  static final String INFERENCE_DETAILS = "gen_ai.client.inference.operation.details";
  static final String EVALUATION_RESULT = "gen_ai.evaluation.result";
  static final String CLIENT_EXCEPTION = "gen_ai.client.operation.exception";
  static final String INFERENCE_EXCEPTION = "gen_ai.client.inference.exception";
  static final String EMBEDDINGS_EXCEPTION = "gen_ai.client.embeddings.exception";
  static final String TOOL_EXCEPTION = "gen_ai.execute_tool.exception";
  static final String AGENT_EXCEPTION = "gen_ai.invoke_agent.exception";

  /** The core conventions' name, for operations that have none of their own. */
  static final String EXCEPTION = "exception";

  private final Logger logger;

  private Events(Logger logger) {
    this.logger = logger;
  }

  /** Returns null if log records would go nowhere. */
  static @Nullable Events of(OpenTelemetry openTelemetry, Conventions conventions) {
    LoggerBuilder logger = openTelemetry.getLogsBridge().loggerBuilder(Recorder.SCOPE_NAME);
    if (logger == LoggerProvider.noop().loggerBuilder(Recorder.SCOPE_NAME)) {
      return null;
    }
    return new Events(
        logger
            .setInstrumentationVersion(Recorder.SCOPE_VERSION)
            .setSchemaUrl(conventions.schemaUrl)
            .build());
  }

  void emit(String name, Severity severity, Context context, Attributes attributes) {
    LogRecordBuilder event =
        logger
            .logRecordBuilder()
            .setContext(context)
            .setSeverity(severity)
            .setAllAttributes(attributes);
    NewerApi.setEventName(event, name);
    event.emit();
  }
}
