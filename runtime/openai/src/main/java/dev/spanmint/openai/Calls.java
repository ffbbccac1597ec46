package dev.spanmint.openai;

import com.openai.core.ClientOptions;
import com.openai.core.JsonMissing;
import com.openai.core.RequestOptions;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import com.openai.models.chat.completions.StructuredChatCompletionCreateParams;
import com.openai.models.completions.CompletionCreateParams;
import com.openai.models.embeddings.EmbeddingCreateParams;
import com.openai.models.responses.ResponseCreateParams;
import com.openai.models.responses.StructuredResponseCreateParams;
import dev.spanmint.ChatSpan;
import dev.spanmint.EmbeddingsSpan;
import dev.spanmint.ModelSpan;
import dev.spanmint.ModelSpanBuilder;
import dev.spanmint.Spanmint;
import dev.spanmint.clientsupport.ClientAdapter;
import dev.spanmint.clientsupport.TracedService;
import dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues;
import dev.spanmint.spi.QueuedCalls;
import dev.spanmint.spi.ReplyReader;
import dev.spanmint.spi.RequestReader;
import dev.spanmint.spi.Scopes;
import dev.spanmint.spi.WireFormat;
import dev.spanmint.spi.extension.ProxyCall;
import dev.spanmint.usage.Unpriced;
import dev.spanmint.usage.Usage;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the model calls of one client, and starts their spans. */
record Calls(
    Spanmint spanmint,
    @Nullable String statedProvider,
    boolean includeUsage,
    QueuedCalls queued,
    Server server,
    Patience patience)
    implements ClientAdapter<ClientOptions.Builder> {
  private static final Set<String> SERVICES =
      Set.of(
          "com.openai.client.OpenAIClient",
          "com.openai.services.blocking.ChatService",
          "com.openai.services.blocking.chat.ChatCompletionService",
          "com.openai.services.blocking.ResponseService",
          "com.openai.services.blocking.BetaService",
          "com.openai.services.blocking.beta.ResponseService",
          "com.openai.services.blocking.CompletionService",
          "com.openai.services.blocking.EmbeddingService");

  @Override
  public boolean leadsToModelCalls(String interfaceName) {
    return SERVICES.contains(interfaceName) || UntracedCalls.mayBeIn(interfaceName);
  }

  @Override
  public Calls configure(ClientOptions.Builder options) {
    ClientOptions built = options.build();
    return new Calls(
        spanmint,
        statedProvider,
        includeUsage,
        queued,
        Server.of(spanmint, built),
        Patience.of(built));
  }

  @Override
  public boolean needsCopy() {
    return false;
  }

  @Override
  public @Nullable Object call(ProxyCall asked) {
    String service = TracedService.blockingName(asked.method().getDeclaringClass());
    if (UntracedCalls.mayBeIn(service)) {
      try (Scope bare = Scopes.enterWithoutIds()) {
        return UntracedCalls.call(service, asked);
      }
    }
    return switch (asked.method().getName()) {
      case "create", "compact" -> create(asked, false);
      case "createStreaming" -> create(asked, true);
      case "retrieve", "retrieveStreaming", "cancel" ->
          service.endsWith(".ResponseService")
              ? new Poll(spanmint, queued).follow(withoutSpan(asked))
              : withoutSpan(asked);
      default -> withoutSpan(asked);
    };
  }

  private static @Nullable Object withoutSpan(ProxyCall asked) {
    try (Scope bare = Scopes.enterWithoutIds()) {
      return asked.proceed();
    }
  }

  private @Nullable Object create(ProxyCall asked, boolean streamed) {
    Call call = start(plainRequest(asked), streamed);
    if (call == null) {
      return withoutSpan(asked);
    }
    // The bytes of a raw response are the application's own, so no chunk can be kept from it.
    boolean raw = asked.method().getDeclaringClass().getName().endsWith("WithRawResponse");
    boolean wantsUsage = includeUsage && streamed && !raw;
    Object asking = wantsUsage ? UsageChunk.askedFor(asked.firstArgument()) : null;
    Patience its = patience.with(asked.lastArgument());
    return asking == null
        ? call.send(its, asked::proceed)
        : call.hiding(UsageChunk::is).send(its, asked.withFirstArgument(asking)::proceed);
  }

  /** Returns the request that an overload stands for. The overload is still the one to call. */
  private static @Nullable Object plainRequest(ProxyCall asked) {
    Object first = asked.firstArgument();
    if (first instanceof StructuredChatCompletionCreateParams<?> structured) {
      return structured.rawParams();
    } else if (first instanceof StructuredResponseCreateParams<?> structured) {
      return structured.rawParams();
    }
    // Only a response can be asked for with no parameters at all.
    boolean none = asked.method().getParameterCount() == 0 || first instanceof RequestOptions;
    return none ? ResponseCreateParams.builder().build() : first;
  }

  private @Nullable Call start(@Nullable Object request, boolean streamed) {
    if (request instanceof ChatCompletionCreateParams params) {
      return chat(
          WireFormat.OPENAI_CHAT,
          name(() -> params._model()),
          streamed,
          whole -> Values.request(params, whole));
    } else if (request instanceof ResponseCreateParams params) {
      return chat(
          WireFormat.OPENAI_RESPONSES,
          name(() -> params._model()),
          streamed,
          whole -> Values.request(params, whole));
    } else if (request != null && BetaResponses.isRequest(request)) {
      return chat(
          WireFormat.OPENAI_RESPONSES,
          name(() -> BetaResponses.model(request)),
          streamed,
          whole -> BetaResponses.body(request, whole));
    } else if (request instanceof EmbeddingCreateParams params) {
      EmbeddingsSpan span = open(spanmint.embeddings(null, name(() -> params._model())));
      return new Call(
          WireFormat.OPENAI_EMBEDDINGS,
          span,
          streamed,
          () -> Values.request(params),
          ReplyReader::record);
    } else if (request instanceof CompletionCreateParams) {
      Map<?, ?> body = Values.body(request);
      ChatSpan span = open(spanmint.textCompletion(null, name(() -> body.get("model"))));
      return new Call(
          WireFormat.OPENAI_CHAT,
          streamed ? span.streaming() : span,
          streamed,
          () -> body,
          ReplyReader::record);
    } else if (request != null && request.getClass().getName().endsWith(".ResponseCompactParams")) {
      return compaction(Values.body(request));
    }
    return null;
  }

  private Call compaction(Map<?, ?> body) {
    ChatSpan span = open(spanmint.chat(null, name(() -> body.get("model"))));
    // The reply does not say in which tier it was served.
    if (body.get("service_tier") instanceof String tier && !tier.matches("auto|default")) {
      span.unpriced();
    }
    return new Call(WireFormat.OPENAI_RESPONSES, span, false, () -> body, ReplyReader::record);
  }

  private Call chat(
      WireFormat format,
      @Nullable String model,
      boolean streamed,
      Function<Boolean, @Nullable Object> body) {
    Context parent = Context.current();
    ChatSpan span = open(spanmint.chat(null, model));
    return new Call(
        format,
        streamed ? span.streaming() : span,
        streamed,
        () -> body.apply(RequestReader.wantsContent(span)),
        reply -> {
          reply.record();
          String id = reply.responseId();
          if (reply.isQueued() && id != null) {
            queued.add(id, span, () -> open(spanmint.chat(null, model).parent(parent)));
          }
        });
  }

  private static @Nullable String name(Supplier<?> model) {
    return Values.jsonOr(model, JsonMissing.of()) instanceof String name ? name : null;
  }

  private <S extends ModelSpan<S>> S open(ModelSpanBuilder<S, ?> builder) {
    String provider = statedProvider != null ? statedProvider : server.provider();
    S span =
        builder
            .provider(provider != null ? provider : GenAiProviderNameValues.OPENAI)
            .server(server.host(), server.port())
            .start();
    return provider != null ? span : span.usage(Usage.UNKNOWN.unpriced(Unpriced.UNKNOWN_PROVIDER));
  }
}
