package dev.spanmint.openai;

import com.openai.core.http.AsyncStreamResponse;
import com.openai.core.http.HttpResponseFor;
import com.openai.core.http.StreamResponse;
import com.openai.errors.OpenAIServiceException;
import dev.spanmint.ModelSpan;
import dev.spanmint.clientsupport.ClientStream;
import dev.spanmint.spi.Lifetimes;
import dev.spanmint.spi.Proxies;
import dev.spanmint.spi.ReplyReader;
import dev.spanmint.spi.RequestReader;
import dev.spanmint.spi.UnknownCharges.Attempts;
import dev.spanmint.spi.WireFormat;
import dev.spanmint.spi.extension.Lifetime;
import io.opentelemetry.context.Scope;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One model call, whose span ends when its result, of whatever kind, is done. */
final class Call {
  private final ModelSpan<?> span;
  private final ReplyReader reader;
  private final Lifetime lifetime;
  private final boolean streamed;
  private final TextChunks chunks = new TextChunks();
  private @Nullable Predicate<Object> hidden;
  private Patience patience = Patience.UNKNOWN;
  private long sentNanos;
  private volatile boolean waiting;

  /**
   * Takes charge of a span.
   *
   * @param beforeEnd has the last look at the reply
   */
  Call(
      WireFormat format,
      ModelSpan<?> span,
      boolean streamed,
      Supplier<@Nullable Object> request,
      Consumer<ReplyReader> beforeEnd) {
    ReplyReader reply = ReplyReader.of(format, span, streamed);
    this.span = span;
    this.reader = reply;
    this.lifetime = Lifetimes.of(span, () -> beforeEnd.accept(reply));
    this.streamed = streamed;
    lifetime.quietly(() -> RequestReader.readParsed(format, span, request.get()));
  }

  /** Keeps some elements of the stream from the application. */
  Call hiding(Predicate<Object> elements) {
    hidden = elements;
    return this;
  }

  /** Makes the call, and returns what the application is to get. */
  @Nullable Object send(Patience patience, Supplier<@Nullable Object> request) {
    this.patience = patience;
    sentNanos = System.nanoTime();
    waiting = true;
    return run(request);
  }

  /** Makes the call, or parses its raw response, and returns what the application is to get. */
  @Nullable Object run(Supplier<@Nullable Object> work) {
    Object result;
    try (Scope current = lifetime.producing()) {
      result = work.get();
    } catch (Throwable failure) {
      fail(failure);
      throw failure;
    }
    if (result == null) {
      lifetime.complete();
      return null;
    }
    return follow(result);
  }

  /** Takes the body of a raw response that the application reads itself. */
  InputStream watch(InputStream body) {
    return reader.watch(body, lifetime);
  }

  /** Ends the span of a raw response, unless parsing it did. */
  void closed() {
    if (!streamed || reader.isComplete()) {
      lifetime.complete();
    } else {
      lifetime.cancel();
    }
  }

  @SuppressWarnings({"unchecked", "FutureReturnValueIgnored"}) // The caller gets the future.
  private Object follow(Object result) {
    lifetime.touch();
    if (result instanceof CompletableFuture<?> future) {
      return Lifetimes.future((CompletableFuture<Object>) future, this::follow, this::unanswered);
    } else if (result instanceof HttpResponseFor<?> raw) {
      lastAttemptEnded(null);
      noteStatus(raw.statusCode());
      return Proxies.of(HttpResponseFor.class, raw, new RawResponse(this));
    } else if (result instanceof StreamResponse<?> stream) {
      lastAttemptEnded(null);
      return OpenAiStreams.traced((StreamResponse<Object>) stream, streamLife());
    } else if (result instanceof AsyncStreamResponse<?> stream) {
      return OpenAiStreams.traced((AsyncStreamResponse<Object>) stream, streamLife());
    }
    observe(result);
    lifetime.complete();
    return result;
  }

  private void unanswered(@Nullable Throwable failure) {
    if (failure != null) {
      fail(failure);
    } else {
      lifetime.cancel();
    }
  }

  private void fail(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    lastAttemptEnded(cause instanceof OpenAIServiceException ? null : failure);
    if (cause instanceof OpenAIServiceException reply) {
      noteStatus(reply.statusCode());
    }
    lifetime.fail(failure);
  }

  private void lastAttemptEnded(@Nullable Throwable failure) {
    if (waiting) {
      waiting = false;
      if (patience.isOutlastedBy(Duration.ofNanos(System.nanoTime() - sentNanos))) {
        Attempts attempts = new Attempts(span);
        attempts.lost();
        attempts.ended(failure);
      }
    }
  }

  private void noteStatus(int status) {
    if (status / 100 == 4) {
      span.refused();
    }
  }

  private ClientStream<Object> streamLife() {
    return ClientStream.ofCall(lifetime, this::observe, this::fail, hidden);
  }

  private void observe(Object parsed) {
    lastAttemptEnded(null);
    lifetime.touch();
    lifetime.quietly(
        () -> {
          if (!span.wantsContent() && chunks.repeatsLast(parsed)) {
            reader.readMoreText();
          } else {
            reader.readParsed(Values.reply(parsed));
          }
        });
  }
}
