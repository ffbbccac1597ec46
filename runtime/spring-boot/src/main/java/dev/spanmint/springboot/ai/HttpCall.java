package dev.spanmint.springboot.ai;

import static java.util.Objects.requireNonNullElse;

import dev.spanmint.ChatSpan;
import dev.spanmint.ModelSpan;
import dev.spanmint.ModelSpanBuilder;
import dev.spanmint.Spanmint;
import dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues;
import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.Lifetimes;
import dev.spanmint.spi.ReplyReader;
import dev.spanmint.spi.RequestReader;
import dev.spanmint.spi.ServerAddress;
import dev.spanmint.spi.WireFormat;
import dev.spanmint.spi.extension.Lifetime;
import dev.spanmint.usage.Unpriced;
import dev.spanmint.usage.Usage;
import io.opentelemetry.context.Context;
import java.io.InputStream;
import java.net.URI;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One request of a model that speaks HTTP without its provider's client. */
final class HttpCall {
  private final WireFormat format;
  private final ModelSpan<?> span;
  private final boolean followed;
  private final AtomicReference<@Nullable ReplyReader> reply;
  private final Lifetime lifetime;
  private volatile boolean streamed;
  private volatile int errorStatus;

  private HttpCall(WireFormat format, ModelSpan<?> span, boolean followed) {
    this.format = format;
    this.span = span;
    this.followed = followed;
    AtomicReference<@Nullable ReplyReader> read = new AtomicReference<>();
    reply = read;
    lifetime =
        Lifetimes.of(
            span,
            () -> {
              ReplyReader reader = read.get();
              if (reader != null) {
                reader.record();
              }
            });
  }

  /**
   * Returns null for a request that calls no model in a known format.
   *
   * @param toldOfEnd whether the observation hears how the request ends. If not, it is stopped now,
   *     and the reply alone ends the span.
   */
  static @Nullable HttpCall start(
      Spanmint spanmint, URI url, @Nullable ModelObservation<?> observed, boolean toldOfEnd) {
    WireFormat format = formatOf(requireNonNullElse(url.getPath(), ""));
    if (format == null) {
      return null;
    }
    ServerAddress at = ServerAddress.of(url);
    String ofHost = Adapter.of(spanmint).providerAt(at.host(), at.port(), format);
    String provider = ofHost != null ? ofHost : namedProvider(format, observed);
    ModelSpanBuilder<?, ?> builder =
        format == WireFormat.OPENAI_EMBEDDINGS
            ? spanmint.embeddings(provider, null)
            : spanmint.chat(provider, null);
    builder.server(at.host(), at.port());
    builder.parent(observed == null ? Context.current() : observed.nextAttempt());
    ModelSpan<?> span = builder.start();
    // Many servers speak OpenAI's protocol, at prices of their own.
    if (ofHost == null && provider.equals(GenAiProviderNameValues.OPENAI)) {
      span.usage(Usage.UNKNOWN.unpriced(Unpriced.UNKNOWN_PROVIDER));
    }
    HttpCall call = new HttpCall(format, span, observed != null && toldOfEnd);
    if (observed != null && toldOfEnd) {
      observed.follow(call::end);
    } else if (observed != null) {
      observed.stop();
    }
    return call;
  }

  private static @Nullable WireFormat formatOf(String path) {
    return switch (path.substring(path.lastIndexOf('/') + 1)) {
      case "completions" -> WireFormat.OPENAI_CHAT;
      case "embeddings" -> WireFormat.OPENAI_EMBEDDINGS;
      case "messages" -> WireFormat.ANTHROPIC_MESSAGES;
      default -> null;
    };
  }

  private static String namedProvider(WireFormat format, @Nullable ModelObservation<?> observed) {
    if (observed != null) {
      return observed.provider();
    }
    return format == WireFormat.ANTHROPIC_MESSAGES
        ? GenAiProviderNameValues.ANTHROPIC
        : GenAiProviderNameValues.OPENAI;
  }

  void sending(byte[] json) {
    RequestReader.read(format, span, json);
  }

  /** Returns the same wait for the head of the reply, which ends the span if none comes. */
  <T> Mono<T> watchHead(Mono<T> head) {
    AtomicBoolean came = new AtomicBoolean();
    return head.doOnNext(any -> came.set(true))
        .doOnError(this::failed)
        .doOnCancel(
            () -> {
              if (!came.get()) {
                lifetime.cancel();
              }
            });
  }

  /** Takes the head of the reply, and tells whether its body is to be watched. */
  boolean answered(int status, @Nullable String contentType) {
    if (status / 100 != 2) {
      noteError(status);
      return false;
    }
    streamed = contentType != null && contentType.contains("event-stream");
    if (streamed && span instanceof ChatSpan chat) {
      chat.streaming();
    }
    reply.set(ReplyReader.of(format, span, streamed));
    return true;
  }

  private void noteError(int status) {
    errorStatus = status;
    if (status / 100 == 4) {
      span.refused();
    }
    if (!followed) {
      end(null);
    }
  }

  private void end(@Nullable Throwable failure) {
    if (failure != null) {
      failed(failure);
    } else if (errorStatus != 0) {
      span.error(String.valueOf(errorStatus));
      lifetime.complete();
    } else {
      closed();
    }
  }

  InputStream watch(InputStream body) {
    ReplyReader reader = reply.get();
    return reader == null ? body : reader.watch(body, lifetime);
  }

  /** Returns the same body, which ends the span. */
  <T> Flux<T> watch(Flux<T> body, Function<T, byte[]> copy) {
    return body.doOnNext(piece -> lifetime.quietly(() -> read(copy.apply(piece))))
        .doOnComplete(lifetime::complete)
        .doOnError(this::failed)
        .doOnCancel(this::closed);
  }

  void read(byte[] bytes) {
    ReplyReader reader = reply.get();
    if (reader != null) {
      lifetime.touch();
      reader.read(bytes, 0, bytes.length);
    }
  }

  void failed(Throwable failure) {
    lifetime.fail(failure);
  }

  /** Spring AI stops reading a stream at its last event, without waiting for its end. */
  void closed() {
    ReplyReader reader = reply.get();
    if (reader != null && (!streamed || reader.isComplete())) {
      lifetime.complete();
    } else {
      lifetime.cancel();
    }
  }
}
