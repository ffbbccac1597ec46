package dev.spanmint.langchain4j;

import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.listener.ChatModelErrorContext;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.listener.ChatModelRequestContext;
import dev.langchain4j.model.chat.listener.ChatModelResponseContext;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.embedding.listener.EmbeddingModelErrorContext;
import dev.langchain4j.model.embedding.listener.EmbeddingModelListener;
import dev.langchain4j.model.embedding.listener.EmbeddingModelRequestContext;
import dev.langchain4j.model.embedding.listener.EmbeddingModelResponseContext;
import dev.spanmint.ChatSpan;
import dev.spanmint.EmbeddingsSpan;
import dev.spanmint.ModelSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.Lifetimes;
import dev.spanmint.spi.WireFormat;
import dev.spanmint.spi.extension.Lifetime;
import dev.spanmint.usage.Usage;
import io.opentelemetry.context.Context;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Records each call of a model as a {@code chat} or {@code embeddings} span, with its usage and
 * cost. It makes no span current, since a stream ends on another thread than it starts on.
 */
public final class SpanmintModelListener implements ChatModelListener, EmbeddingModelListener {
  /**
   * Kept in the attributes that LangChain4j holds for a call. It tells no listener of a cancelled
   * call, which therefore ends when the attributes are collected.
   */
  private record Call(
      ModelSpan<?> span, Lifetime lifetime, Context parent, @Nullable Destination destination) {
    Usage tapped() {
      Supplier<Usage> usage = destination == null ? null : destination.usage;
      return usage == null ? Usage.UNKNOWN : usage.get();
    }

    void end(@Nullable Object response) {
      if (destination != null) {
        destination.attempts.ended(null);
      }
      span.endWith(response);
      lifetime.complete();
    }
  }

  final Spanmint spanmint;

  /** Whether a service that is built on a model with this listener is traced too. */
  final boolean tracesServices;

  private final @Nullable String provider;
  private final boolean isTracing;

  SpanmintModelListener(Spanmint spanmint, @Nullable String provider, boolean tracesServices) {
    this.tracesServices = tracesServices;
    this.spanmint = spanmint;
    this.provider = provider;
    isTracing = !spanmint.isNoop() && Release.isTraceable();
  }

  @Override
  public void onRequest(ChatModelRequestContext request) {
    if (isTracing) {
      Faults.quietly(() -> start(request));
    }
  }

  @Override
  public void onResponse(ChatModelResponseContext response) {
    Faults.quietly(() -> end(response));
  }

  @Override
  public void onError(ChatModelErrorContext error) {
    Faults.quietly(() -> fail(error.attributes(), error.error()));
  }

  @Override
  public void onRequest(EmbeddingModelRequestContext request) {
    if (isTracing) {
      Faults.quietly(() -> start(request));
    }
  }

  @Override
  public void onResponse(EmbeddingModelResponseContext response) {
    Faults.quietly(
        () -> {
          if (response.attributes().remove(Call.class) instanceof Call call) {
            call.end(response.embeddingResponse());
          }
        });
  }

  @Override
  public void onError(EmbeddingModelErrorContext error) {
    Faults.quietly(() -> fail(error.attributes(), error.error()));
  }

  private void start(ChatModelRequestContext request) {
    if (request.attributes().containsKey(Call.class)) {
      return;
    }
    ChatRequest asked = request.chatRequest();
    ServiceCall service = ServiceCall.asking(asked);
    // Asked even where the service knows, so that the last round's context is let go.
    Context loop = ToolLoops.parentOf(request);
    Context parent = service != null ? service.parent() : loop;
    ChatRequestParameters parameters = asked.parameters();
    ModelProvider reported = request.modelProvider();
    ChatSpan span =
        spanmint
            .chat(provider(reported), parameters.modelName())
            .parent(parent)
            .onResult((chat, response) -> ChatDetails.response(chat, (ChatResponse) response))
            .start();
    if (service != null) {
      service.asks(span);
    }
    WireFormat format = Providers.formatOf(reported, parameters);
    Call call = call(span, parent, format, Providers.tellsAddress(format, parameters));
    request.attributes().put(Call.class, call);
    if (reported == ModelProvider.GOOGLE_AI_GEMINI) {
      GeminiTap.fit();
      GeminiReply.forget();
    }
    StreamRun run = StreamRun.announce(parent, span, asked);
    if (run != null) {
      request.attributes().put(StreamRun.class, run);
    }
    if (call.destination() != null) {
      call.destination().timesChunks = !StreamRun.times(parent, span);
    }
    ChatDetails.request(span, asked);
  }

  private void start(EmbeddingModelRequestContext request) {
    if (request.attributes().containsKey(Call.class)) {
      return;
    }
    EmbeddingsSpan span =
        spanmint
            .embeddings(provider(request.modelProvider()), EmbeddingDetails.model(request))
            .onResult(EmbeddingDetails::response)
            .start();
    WireFormat format = Providers.formatOf(request.modelProvider());
    request
        .attributes()
        .put(Call.class, call(span, Context.current(), format, /* tellsAddress= */ true));
  }

  private static void end(ChatModelResponseContext response) {
    if (response.attributes().remove(Call.class) instanceof Call call) {
      if (call.destination() != null) {
        call.destination().answeredBy(response.chatRequest().modelName());
        call.destination().answeredBy(response.chatResponse().modelName());
      }
      Faults.quietly(
          () ->
              ChatDetails.usage(
                  (ChatSpan) call.span(),
                  response.modelProvider(),
                  call.tapped(),
                  response.chatResponse()));
      call.end(response.chatResponse());
      ToolLoops.note(response, call.parent());
      if (response.attributes().get(StreamRun.class) instanceof StreamRun run
          && run.responded(response.chatResponse()) == null) {
        run.lastRoundEnded(response.chatResponse());
      }
    }
  }

  /** A tool's failure is told as that of the call that asked for it, after the call's response. */
  private static void fail(Map<Object, Object> attributes, Throwable failure) {
    if (attributes.remove(Call.class) instanceof Call call) {
      Refusals.note(call.span(), failure);
      call.lifetime().fail(failure);
    }
    if (attributes.get(StreamRun.class) instanceof StreamRun run) {
      run.roundFailed(failure);
    }
  }

  private @Nullable String provider(@Nullable ModelProvider reported) {
    return provider != null ? provider : Providers.nameOf(reported);
  }

  private Call call(
      ModelSpan<?> span, Context parent, @Nullable WireFormat format, boolean tellsAddress) {
    Lifetime lifetime = Lifetimes.of(span);
    if (format == null) {
      return new Call(span, lifetime, parent, null);
    }
    var destination = new Destination(Adapter.of(spanmint), span, lifetime, format, provider);
    if (tellsAddress) {
      destination.awaitAddress();
    }
    return new Call(span, lifetime, parent, destination);
  }
}
