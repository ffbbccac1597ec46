package dev.spanmint.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.PartialToolCallContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.spanmint.spi.Scopes;

/**
 * Passes a model's events on to the AI service, in the stream's context. The service runs tools,
 * guardrails and the next round from within these calls, so no scope outlasts one of them.
 */
final class ObservedRound implements StreamingChatResponseHandler {
  private final StreamRun run;
  private final StreamingChatResponseHandler service;

  private ObservedRound(StreamRun run, StreamingChatResponseHandler service) {
    this.run = run;
    this.service = service;
  }

  static StreamingChatResponseHandler of(StreamRun run, StreamingChatResponseHandler service) {
    return Forwarding.complete(
        StreamingChatResponseHandler.class, new ObservedRound(run, service), service);
  }

  @Override
  public void onCompleteResponse(ChatResponse response) {
    ToolExecutionRequest tool = run.responded(response);
    try {
      pass(() -> service.onCompleteResponse(response));
    } catch (Throwable failure) {
      run.roundFailed(failure);
      throw failure;
    }
    // A tool that returns immediately ends the loop with no further round.
    if (tool == null || run.stillAwaits(tool)) {
      run.lastRoundEnded(response);
    }
  }

  @Override
  public void onError(Throwable failure) {
    run.roundFailed(failure);
    pass(() -> service.onError(failure));
  }

  @Override
  public void onPartialResponse(String text) {
    text(() -> service.onPartialResponse(text));
  }

  @Override
  public void onPartialResponse(PartialResponse text, PartialResponseContext context) {
    text(() -> service.onPartialResponse(text, run.cancelling(context)));
  }

  @Override
  public void onPartialThinking(PartialThinking thought) {
    chunk(() -> service.onPartialThinking(thought));
  }

  @Override
  public void onPartialThinking(PartialThinking thought, PartialThinkingContext context) {
    chunk(() -> service.onPartialThinking(thought, run.cancelling(context)));
  }

  @Override
  public void onPartialToolCall(PartialToolCall call) {
    chunk(() -> service.onPartialToolCall(call));
  }

  @Override
  public void onPartialToolCall(PartialToolCall call, PartialToolCallContext context) {
    chunk(() -> service.onPartialToolCall(call, run.cancelling(context)));
  }

  @Override
  public void onCompleteToolCall(CompleteToolCall call) {
    pass(() -> service.onCompleteToolCall(call));
  }

  @Override
  public void onUnmappedRawEvent(Object event) {
    pass(() -> service.onUnmappedRawEvent(event));
  }

  private void text(Runnable event) {
    if (run.callerHandlesText) {
      run.chunk();
      event.run();
    } else {
      chunk(event);
    }
  }

  private void chunk(Runnable event) {
    run.chunk();
    pass(event);
  }

  private void pass(Runnable event) {
    Scopes.wrap(run.working, event).run();
  }
}
