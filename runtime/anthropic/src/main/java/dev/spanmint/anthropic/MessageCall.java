package dev.spanmint.anthropic;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.CoreAttributes.SERVER_ADDRESS;
import static dev.spanmint.semconv.CoreAttributes.SERVER_PORT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MODEL;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_STREAM;

import com.anthropic.core.http.HttpRequest;
import com.anthropic.core.http.HttpRequestBody;
import com.anthropic.core.http.HttpResponse;
import dev.spanmint.ChatSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.Lifetimes;
import dev.spanmint.spi.ReplyReader;
import dev.spanmint.spi.RequestReader;
import dev.spanmint.spi.UnknownCharges.Attempts;
import dev.spanmint.spi.WireFormat;
import dev.spanmint.spi.extension.Lifetime;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One call of the Messages API, over all its attempts. */
final class MessageCall extends ClientSpan {
  static final ContextKey<MessageCall> KEY = ContextKey.named("spanmint-anthropic-call");

  private static final AttributeKey<String> STOP_REASON =
      AttributeKey.stringKey("anthropic.message.stop_reason");
  private static final AttributeKey<Long> STATUS_CODE =
      AttributeKey.longKey("http.response.status_code");

  private final Spanmint spanmint;
  private final String provider;
  private final Attributes described;
  private final Context parent;
  private final Context context;
  private final boolean streamed;

  private final Attempts attempts;

  private ChatSpan span;
  private Lifetime lifetime;
  private boolean requestSeen;
  private @Nullable ReplyReader reply;
  private @Nullable RecordedReply recorded;
  private volatile @Nullable Throwable thrown;

  MessageCall(Spanmint spanmint, String provider, Attributes described, Context parent) {
    this.spanmint = spanmint;
    this.provider = provider;
    this.described = described;
    this.parent = parent;
    streamed = Boolean.TRUE.equals(described.get(GEN_AI_REQUEST_STREAM));
    span = start();
    lifetime = Lifetimes.of(span);
    attempts = new Attempts(span);
    context = span.context().with(KEY, this);
  }

  private ChatSpan start() {
    int port = Objects.requireNonNullElse(described.get(SERVER_PORT), 0L).intValue();
    ChatSpan started =
        spanmint
            .chat(provider, described.get(GEN_AI_REQUEST_MODEL))
            .server(described.get(SERVER_ADDRESS), port)
            .conversation(described.get(GEN_AI_CONVERSATION_ID))
            .parent(parent)
            .start();
    return streamed ? started.streaming() : started;
  }

  @Override
  Context context() {
    return context;
  }

  /** Takes the request of an attempt. */
  synchronized void sending(HttpRequest request) {
    ReplyReader earlier = reply;
    reply = null;
    if (earlier != null && earlier.isComplete()) {
      // No retry: an interceptor, such as the fallback after a refusal, makes a second model call.
      earlier.record();
      lifetime.complete();
      span = start();
      lifetime = Lifetimes.of(span);
      requestSeen = false;
    }
    if (!requestSeen) {
      requestSeen = true;
      lifetime.quietly(() -> record(request));
    }
  }

  private void record(HttpRequest request) {
    HttpRequestBody body = ClientVersion.body(request);
    if (body != null && body.repeatable()) {
      RequestReader.readWritten(WireFormat.ANTHROPIC_MESSAGES, span, body::writeTo);
    }
  }

  /** Takes the response to an attempt, and returns what the client is to read. */
  synchronized HttpResponse received(HttpResponse response) {
    attempts.ended(null);
    RecordedReply recording = new RecordedReply(response);
    recorded = recording;
    if (response.statusCode() / 100 != 2) {
      return WatchedResponse.of(response, recording::watch);
    }
    Lifetime life = lifetime;
    life.touch();
    ReplyReader reader = ReplyReader.of(WireFormat.ANTHROPIC_MESSAGES, span, streamed);
    reply = reader;
    return WatchedResponse.of(response, body -> reader.watch(recording.watch(body), life));
  }

  /** Takes what an attempt threw, or null if it gave a response. */
  void threw(@Nullable Throwable failure) {
    thrown = failure;
    if (failure != null) {
      attempts.ended(failure);
    }
  }

  @Override
  synchronized void ended(StatusCode status, Attributes reported) {
    ReplyReader last = reply;
    reply = null;
    // The client ends a response that was dropped from a Cleaner, and gives no other sign of it.
    boolean abandoned = Thread.currentThread().getName().startsWith("Cleaner-");
    if (last != null) {
      last.record();
    } else if (!requestSeen) {
      recordSummary(reported);
    }
    if (status == StatusCode.ERROR) {
      if (thrown == null && lastStatus(reported) / 100 == 4) {
        span.refused();
      }
      lifetime.quietly(() -> failWithException(reported));
      // Neither has any effect if the exception was found.
      span.error(Adapter.errorTypeOfCode(reported.get(ERROR_TYPE)));
      lifetime.complete();
    } else if (abandoned) {
      lifetime.abandon();
    } else if (status == StatusCode.OK || (last != null && last.isComplete())) {
      lifetime.complete();
    } else {
      lifetime.cancel();
    }
  }

  private long lastStatus(Attributes reported) {
    return recorded != null
        ? recorded.statusCode()
        : Objects.requireNonNullElse(reported.get(STATUS_CODE), 0L);
  }

  /** Ends the span with what the caller is about to catch, if the last attempt explains it. */
  private void failWithException(Attributes reported) {
    Throwable original = thrown;
    if (original != null) {
      lifetime.fail(original);
    } else if (recorded != null
        && recorded.statusCode() == Objects.requireNonNullElse(reported.get(STATUS_CODE), 0L)) {
      Throwable copy = recorded.exception(streamed);
      if (copy != null) {
        lifetime.failLike(copy);
      }
    }
  }

  /**
   * The exchange was not seen, as when an interceptor answered by itself. The client's own summary
   * has the tokens, but not all that a price depends on.
   */
  private void recordSummary(Attributes reported) {
    span.unpriced().finishReason(reported.get(STOP_REASON));
    reported.forEach(
        (key, value) -> {
          if (key.getKey().startsWith("gen_ai.usage.")
              || key.getKey().startsWith("gen_ai.response.")) {
            copy(reported, key);
          }
        });
  }

  private <T> void copy(Attributes reported, AttributeKey<T> key) {
    span.set(key, reported.get(key));
  }
}
