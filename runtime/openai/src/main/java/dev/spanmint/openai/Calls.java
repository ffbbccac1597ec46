package dev.spanmint.openai;

import static java.util.Objects.requireNonNull;

import com.openai.core.ClientOptions;
import com.openai.core.JsonField;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import com.openai.models.embeddings.EmbeddingCreateParams;
import com.openai.models.responses.ResponseCreateParams;
import dev.spanmint.ChatSpan;
import dev.spanmint.EmbeddingsSpan;
import dev.spanmint.ModelSpan;
import dev.spanmint.ModelSpanBuilder;
import dev.spanmint.Spanmint;
import dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts the spans of one client. The decorators that the build writes call this. */
record Calls(Spanmint spanmint, @Nullable String statedProvider, Server server) {
  /** Returns the provider to state when the client is wrapped again. */
  @Nullable String unlessRestated(@Nullable String provider) {
    return provider != null ? provider : statedProvider;
  }

  /** Copies a client or a service, which is the only time that it shows its options. */
  <S> S withOptions(
      Function<Consumer<ClientOptions.Builder>, S> copier,
      Consumer<ClientOptions.Builder> modifier,
      BiFunction<S, Calls, S> decorator) {
    AtomicReference<Server> seen = new AtomicReference<>(server);
    S copy = copier.apply(modifier.andThen(options -> seen.set(Server.of(options.build()))));
    return decorator.apply(copy, new Calls(spanmint, statedProvider, requireNonNull(seen.get())));
  }

  Call start(ChatCompletionCreateParams params, boolean streamed) {
    ChatSpan span = chat(params._model(), streamed);
    return new Call(span, new ChatCompletionReply(span), streamed, Values::tree)
        .reading(() -> Requests.record(params, span));
  }

  Call start(ResponseCreateParams params, boolean streamed) {
    ChatSpan span = chat(params._model(), streamed);
    return new Call(span, new ResponseReply(span), streamed, Values::tree)
        .reading(() -> Requests.record(params, span));
  }

  Call start(EmbeddingCreateParams params, boolean streamed) {
    EmbeddingsSpan span = open(spanmint.embeddings(null, null), params._model());
    return new Call(span, new EmbeddingsReply(span), streamed, EmbeddingsReply::withoutVectors)
        .reading(() -> Requests.record(params, span));
  }

  private ChatSpan chat(JsonField<?> model, boolean streamed) {
    ChatSpan span = open(spanmint.chat(null, null), model);
    return streamed ? span.streaming() : span;
  }

  private <S extends ModelSpan<S>> S open(ModelSpanBuilder<S, ?> builder, JsonField<?> model) {
    String provider = statedProvider != null ? statedProvider : server.provider();
    S span =
        builder
            .provider(provider != null ? provider : GenAiProviderNameValues.OPENAI)
            .model(Values.tree(model).text())
            .server(server.host(), server.port())
            .start();
    return provider != null ? span : span.unpriced();
  }
}
