package dev.spanmint.langchain4j;

import dev.langchain4j.exception.HttpException;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpClientBuilderLoader;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.HttpStreamingEvent;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.spanmint.spi.Scopes;
import dev.spanmint.spi.WireFormat;
import io.opentelemetry.context.Scope;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Flow;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stands in front of a model's HTTP client, and tells each call what its listener cannot hear:
 * where it goes, when its chunks arrive, and that it was cancelled.
 */
record HttpTap(HttpClient client, WireFormat format) implements HttpClient {
  /** Returns a builder of tapped clients. Null stands for the one on the class path. */
  static HttpClientBuilder builder(@Nullable HttpClientBuilder own, WireFormat format) {
    HttpClientBuilder builder = own != null ? own : HttpClientBuilderLoader.loadHttpClientBuilder();
    return Forwarding.complete(HttpClientBuilder.class, new Builder(builder, format), builder);
  }

  /** Taps the client inside a Gemini or a Responses model, which ask no factory for theirs. */
  static void fit(@Nullable Object model) {
    if (model == null) {
      return;
    } else if (model.getClass().getName().startsWith("dev.langchain4j.model.googleai.")) {
      fit(PrivateFields.get(model, "geminiService"), WireFormat.GEMINI);
    } else if (model
        .getClass()
        .getName()
        .startsWith("dev.langchain4j.model.openai.OpenAiResponses")) {
      fit(PrivateFields.get(model, "client"), WireFormat.OPENAI_RESPONSES);
    }
  }

  private static void fit(@Nullable Object owner, WireFormat format) {
    if (owner != null) {
      PrivateFields.<HttpClient>wrap(owner, "httpClient", client -> of(client, format));
    }
  }

  private static HttpClient of(HttpClient client, WireFormat format) {
    return Forwarding.decoratorOf(client) instanceof HttpTap
        ? client
        : Forwarding.complete(HttpClient.class, new HttpTap(client, format), client);
  }

  @Override
  public SuccessfulHttpResponse execute(HttpRequest request) {
    Destination call = sending(request);
    try (Scope bare = Scopes.enterWithoutIds()) {
      return client.execute(request);
    } catch (RuntimeException failure) {
      if (call != null) {
        attempted(call, failure);
        call.awaitAddress();
      }
      throw failure;
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The model gets the client's own future.
  public CompletableFuture<SuccessfulHttpResponse> executeAsync(HttpRequest request) {
    Destination call = sending(request);
    CompletableFuture<SuccessfulHttpResponse> reply;
    try (Scope bare = Scopes.enterWithoutIds()) {
      reply = client.executeAsync(request);
    }
    if (call != null) {
      reply.whenComplete((response, failure) -> attempted(call, failure));
    }
    return reply;
  }

  /** An error's status is a reply too. */
  private static void attempted(Destination call, @Nullable Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    call.attempts.ended(cause instanceof HttpException ? null : cause);
  }

  @Override
  public void execute(HttpRequest request, ServerSentEventListener listener) {
    try (Scope bare = Scopes.enterWithoutIds()) {
      client.execute(request, HeardEvents.of(sending(request), listener));
    }
  }

  @Override
  public void execute(
      HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
    try (Scope bare = Scopes.enterWithoutIds()) {
      client.execute(request, parser, HeardEvents.of(sending(request), listener));
    }
  }

  @Override
  public Flow.Publisher<HttpStreamingEvent> stream(HttpRequest request) {
    return heard(sending(request), client.stream(request));
  }

  @Override
  public Flow.Publisher<HttpStreamingEvent> stream(
      HttpRequest request, ServerSentEventParser parser) {
    return heard(sending(request), client.stream(request, parser));
  }

  private @Nullable Destination sending(HttpRequest request) {
    Destination call = Destination.take(format);
    if (call != null) {
      Faults.quietly(() -> call.sendingTo(request.url()));
    }
    return call;
  }

  private static <T> Flow.Publisher<T> heard(@Nullable Destination call, Flow.Publisher<T> events) {
    if (call == null) {
      return events;
    }
    Consumer<Object> hearing =
        event -> {
          if (event instanceof ServerSentEvent sent) {
            call.event(sent.data());
          }
        };
    return subscriber ->
        events.subscribe(new Watcher<>(subscriber, hearing, call.lifetime::cancel));
  }

  private record Builder(HttpClientBuilder builder, WireFormat format)
      implements HttpClientBuilder {
    @Override
    public Duration connectTimeout() {
      return builder.connectTimeout();
    }

    @Override
    public HttpClientBuilder connectTimeout(Duration timeout) {
      return HttpTap.builder(builder.connectTimeout(timeout), format);
    }

    @Override
    public Duration readTimeout() {
      return builder.readTimeout();
    }

    @Override
    public HttpClientBuilder readTimeout(Duration timeout) {
      return HttpTap.builder(builder.readTimeout(timeout), format);
    }

    @Override
    public HttpClient build() {
      HttpClient client = builder.build();
      return Faults.quietly(() -> of(client, format), client);
    }
  }
}
