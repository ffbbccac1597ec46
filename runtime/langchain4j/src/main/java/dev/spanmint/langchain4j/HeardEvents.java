package dev.spanmint.langchain4j;

import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.http.client.sse.ServerSentEventContext;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import org.jspecify.annotations.Nullable;

/** Passes a stream's events on to the model, and tells the call of them. */
record HeardEvents(Destination call, ServerSentEventListener model)
    implements ServerSentEventListener {
  static ServerSentEventListener of(@Nullable Destination call, ServerSentEventListener model) {
    return call == null
        ? model
        : Forwarding.complete(ServerSentEventListener.class, new HeardEvents(call, model), model);
  }

  @Override
  public void onOpen(SuccessfulHttpResponse response) {
    model.onOpen(response);
  }

  @Override
  public void onEvent(ServerSentEvent event, ServerSentEventContext context) {
    call.event(event.data());
    model.onEvent(event, context);
    if (context != null && context.parsingHandle().isCancelled()) {
      call.lifetime.cancel();
    }
  }

  @Override
  public void onEvent(ServerSentEvent event) {
    call.event(event.data());
    model.onEvent(event);
  }

  @Override
  public void onError(Throwable failure) {
    model.onError(failure);
  }

  @Override
  public void onClose() {
    model.onClose();
  }
}
