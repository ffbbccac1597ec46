package dev.spanmint.langchain4j;

import static java.util.concurrent.CompletableFuture.supplyAsync;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.SubmissionPublisher;

/** Gives the models of an older provider's module the methods that asynchronous services call. */
final class AsyncModels {
  private AsyncModels() {}

  static ChatModel of(ChatModel model) {
    return new ChatModel() {
      @Override
      public ChatResponse chat(ChatRequest request) {
        return model.chat(request);
      }

      @Override
      public CompletableFuture<ChatResponse> doChatAsync(ChatRequest request) {
        return supplyAsync(() -> model.doChat(request), task -> new Thread(task).start());
      }

      @Override
      public ChatRequestParameters defaultRequestParameters() {
        return model.defaultRequestParameters();
      }

      @Override
      public List<ChatModelListener> listeners() {
        return model.listeners();
      }
    };
  }

  static StreamingChatModel of(StreamingChatModel model) {
    return new StreamingChatModel() {
      @Override
      public void chat(ChatRequest request, StreamingChatResponseHandler handler) {
        model.chat(request, handler);
      }

      @Override
      public Flow.Publisher<ChatModelStreamingEvent> chat(ChatRequest request) {
        return subscriber -> {
          var events = new SubmissionPublisher<ChatModelStreamingEvent>();
          events.subscribe(subscriber);
          model.chat(request, new Publishing(events));
        };
      }
    };
  }

  private record Publishing(SubmissionPublisher<ChatModelStreamingEvent> events)
      implements StreamingChatResponseHandler {
    @Override
    public void onPartialResponse(String text) {
      events.submit(new PartialResponse(text));
    }

    @Override
    public void onCompleteToolCall(CompleteToolCall call) {
      events.submit(call);
    }

    @Override
    public void onCompleteResponse(ChatResponse response) {
      events.submit(new CompleteResponse(response));
      events.close();
    }

    @Override
    public void onError(Throwable failure) {
      events.closeExceptionally(failure);
    }
  }
}
