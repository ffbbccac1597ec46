package dev.spanmint.bedrock;

import dev.spanmint.ModelSpan;
import dev.spanmint.spi.Lifetimes;
import dev.spanmint.spi.Scopes;
import dev.spanmint.spi.UnknownCharges.Attempts;
import dev.spanmint.spi.extension.Lifetime;
import io.opentelemetry.context.Scope;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkResponse;
import software.amazon.awssdk.core.exception.SdkServiceException;

/** One model call over all of the SDK's attempts. It decides how the span ends. */
final class Call {
  private static final Pattern NO_REPLY =
      Pattern.compile(
          "Read timed out|did not complete before the specified timeout|failed to respond|Connection reset|connection was closed");

  private final ModelSpan<?> span;
  private final Answer answer;
  private final Lifetime lifetime;

  /** What broke the latest attempt's stream. The SDK may yet retry, so this ends nothing. */
  private volatile @Nullable Throwable broken;

  private volatile boolean consumerThrew;

  Call(ModelSpan<?> span, Answer answer) {
    this.span = span;
    this.answer = answer;
    lifetime = Lifetimes.of(span, answer::record);
  }

  <R extends SdkResponse> R blocking(Supplier<R> request) {
    return succeeded(send(request));
  }

  <R extends @Nullable Object> CompletableFuture<R> async(Supplier<CompletableFuture<R>> request) {
    CompletableFuture<R> future = send(request);
    if (future == null) { // As from a test double.
      lifetime.complete();
      return future;
    }
    return Lifetimes.future(future, this::succeeded, this::failed);
  }

  /** Shows the answer something that has come. A fault in reading it goes no further. */
  void read(Consumer<Answer> reading) {
    lifetime.touch();
    lifetime.quietly(() -> reading.accept(answer));
  }

  void streamBegins() {
    broken = null;
    consumerThrew = false;
    read(Answer::streamBegins);
  }

  void streamBroke(Throwable failure) {
    broken = failure;
    // No attempt follows this one, and the handler may end the agent above as soon as it hears.
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    if (cause instanceof SdkServiceException reply
        && reply.statusCode() == 400
        && !reply.isThrottlingException()
        && !reply.isClockSkewException()
        && !answer.wasAccepted()) {
      failed(failure);
    }
  }

  /** The SDK will report this as the stream's failure, which it is not. */
  void consumerThrew() {
    consumerThrew = true;
  }

  void streamEnded() {
    lifetime.complete();
  }

  void streamCancelled() {
    if (broken != null) {
      return;
    }
    if (answer.isComplete()) {
      lifetime.complete();
    } else {
      lifetime.cancel();
    }
  }

  private <T> T send(Supplier<T> request) {
    try (Scope current = lifetime.producing();
        Scope alone = Scopes.enter(Suppression.ofCurrent())) {
      return request.get();
    } catch (Throwable failure) {
      failed(failure);
      throw failure;
    }
  }

  private <R extends @Nullable Object> R succeeded(R result) {
    if (result instanceof SdkResponse response) {
      read(whole -> whole.response(response));
    }
    Throwable failure = broken;
    if (failure != null) {
      failed(failure);
    } else {
      lifetime.complete();
    }
    return result;
  }

  /** Takes null if the caller completed the future itself. */
  private void failed(@Nullable Throwable failure) {
    if (failure == null || consumerThrew) {
      lifetime.cancel();
      return;
    }
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    // The SDK keeps only the messages of its earlier attempts, and only if the last one fails too.
    if (cause != null
        && Arrays.stream(cause.getSuppressed())
            .anyMatch(earlier -> NO_REPLY.matcher(earlier.toString()).find())) {
      Attempts attempts = new Attempts(span);
      attempts.lost();
      attempts.ended(cause instanceof SdkServiceException ? null : cause);
    }
    // Throttling can also come within a stream, when the model has already worked.
    if (cause instanceof SdkServiceException reply
        && reply.statusCode() / 100 == 4
        && !answer.wasAccepted()) {
      span.refused();
    }
    lifetime.fail(failure);
  }
}
