package dev.spanmint.anthropic;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What the client takes for its span. It listens for the outcome, and nothing that the client
 * writes is exported as it stands.
 */
abstract class ClientSpan implements Span {
  private final AttributesBuilder reported = Attributes.builder();
  private volatile StatusCode status = StatusCode.UNSET;

  /** Returns the context in which the real span is current. */
  abstract Context context();

  /** Ends the real span. The client leaves the status unset for work that was given up. */
  abstract void ended(StatusCode status, Attributes reported);

  @Override
  public final Context storeInContext(Context parent) {
    return context();
  }

  @Override
  public final SpanContext getSpanContext() {
    return Span.fromContext(context()).getSpanContext();
  }

  /** The client would not end a span that does not record, and metrics need the end. */
  @Override
  public final boolean isRecording() {
    return true;
  }

  @Override
  public final synchronized <T> Span setAttribute(AttributeKey<T> key, @Nullable T value) {
    reported.put(key, value);
    return this;
  }

  @Override
  public final Span setStatus(StatusCode code, String description) {
    status = code;
    return this;
  }

  @Override
  public final void end() {
    Attributes attributes;
    synchronized (this) {
      attributes = reported.build();
    }
    ended(status, attributes);
  }

  @Override
  public final void end(long timestamp, TimeUnit unit) {
    end();
  }

  @Override
  public final Span addEvent(String name, Attributes attributes) {
    return this;
  }

  @Override
  public final Span addEvent(String name, Attributes attributes, long timestamp, TimeUnit unit) {
    return this;
  }

  @Override
  public final Span recordException(Throwable exception, Attributes attributes) {
    return this;
  }

  @Override
  public final Span updateName(String name) {
    return this;
  }
}
