package dev.spanmint.agentextension;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.internal.ExtendedSpanProcessor;
import java.util.concurrent.Executor;

/** Hands the agent's model spans to a ledger, with the HTTP requests that name their servers. */
final class ModelSpanProcessor implements ExtendedSpanProcessor {
  private static final AttributeKey<String> HTTP_METHOD =
      AttributeKey.stringKey("http.request.method");

  private final Ledgers ledgers;

  ModelSpanProcessor(Ledgers ledgers) {
    this.ledgers = ledgers;
  }

  @Override
  public void onStart(Context parent, ReadWriteSpan span) {
    String library = span.getInstrumentationScopeInfo().getName();
    if (!library.startsWith("io.opentelemetry.")) {
      return;
    }
    try {
      OpenCall above =
          span.getAttribute(HTTP_METHOD) == null ? null : OpenCall.of(Span.fromContext(parent));
      if (above != null || span.getAttribute(GEN_AI_OPERATION_NAME) != null) {
        var end = ledgers.start(library, in(parent), in(parent.with(span)), OpenCall.textOf(span));
        if (end != null) {
          OpenCall.open(span, above, end);
        }
      }
    } catch (RuntimeException | LinkageError fault) {
      Trouble.report("Following the Java agent's span", fault);
    }
  }

  @Override
  public void onEnding(ReadWriteSpan span) {
    try {
      OpenCall call = OpenCall.remove(span);
      if (call != null) {
        call.end(span, in(Context.root().with(span)));
      }
    } catch (RuntimeException | LinkageError fault) {
      Trouble.report("Counting the Java agent's model call", fault);
    }
  }

  private static Executor in(Context context) {
    return task -> context.wrap(task).run();
  }

  @Override
  public void onEnd(ReadableSpan span) {}

  @Override
  public boolean isStartRequired() {
    return true;
  }

  @Override
  public boolean isOnEndingRequired() {
    return true;
  }

  @Override
  public boolean isEndRequired() {
    return false;
  }
}
