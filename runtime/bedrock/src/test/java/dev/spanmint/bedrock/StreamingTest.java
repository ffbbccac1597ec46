package dev.spanmint.bedrock;

import static dev.spanmint.bedrock.FakeBedrock.exception;
import static dev.spanmint.fixtures.Telemetry.attributes;
import static dev.spanmint.fixtures.Telemetry.cost;
import static dev.spanmint.fixtures.Telemetry.tokens;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;
import software.amazon.awssdk.core.async.SdkPublisher;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeAsyncClient;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamOutput;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamRequest;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamResponse;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamResponseHandler;
import software.amazon.awssdk.services.bedrockruntime.model.ValidationException;

class StreamingTest extends ClientFixture {
  /** Notes each signal, and asks for the first events at once. */
  private static final class Handler
      implements ConverseStreamResponseHandler, Subscriber<ConverseStreamOutput> {
    final BlockingQueue<String> signals = new LinkedBlockingQueue<>();
    final long demand;
    volatile Subscription subscription;

    Handler(long demand) {
      this.demand = demand;
    }

    void awaitEvent() throws InterruptedException {
      while (!signals.take().startsWith("next")) {}
    }

    @Override
    public void responseReceived(ConverseStreamResponse response) {
      signals.add("response");
    }

    @Override
    public void onEventStream(SdkPublisher<ConverseStreamOutput> events) {
      signals.add("stream");
      events.subscribe(this);
    }

    @Override
    public void exceptionOccurred(Throwable failure) {
      signals.add("exception " + failure.getClass());
    }

    @Override
    public void complete() {
      signals.add("complete");
    }

    @Override
    public void onSubscribe(Subscription given) {
      subscription = given;
      given.request(demand);
    }

    @Override
    public void onNext(ConverseStreamOutput event) {
      signals.add("next " + event);
    }

    @Override
    public void onError(Throwable failure) {
      signals.add("error " + failure.getClass());
    }

    @Override
    public void onComplete() {
      signals.add("end");
    }
  }

  @Test
  void aStreamHasItsUsageTimingAndOutput() {
    server.fail(429, "ThrottlingException").stream(EVENTS);

    BedrockTracing.wrap(capturing(), bareAsync)
        .converseStream(ClientFixture::streamHi, each(event -> {}))
        .join();

    assertThat(cost(telemetry.onlySpan())).isCloseTo(COST, within(1e-9));
    assertThat(attributes(telemetry.onlySpan()))
        .containsEntry("gen_ai.request.stream", true)
        .containsEntry("gen_ai.response.id", "r-1")
        .containsEntry("gen_ai.response.finish_reasons", List.of("stop"))
        .containsKey("gen_ai.response.time_to_first_chunk")
        .doesNotContainKey("error.type")
        .hasEntrySatisfying(
            "gen_ai.output.messages", output -> assertThat(output).asString().contains("Hello"));
  }

  @Test
  void withoutCaptureEachTextButAnEmptyOneIsAChunk() {
    server.stream(List.of(text("a"), text("b"), text(""), text("c"), text("d"), STOPPED, METADATA));

    async.converseStream(ClientFixture::streamHi, each(event -> {})).join();

    assertThat(tokens(telemetry.onlySpan())).isEqualTo("1000/500");
    assertThat(telemetry.histogram("gen_ai.client.operation.time_per_output_chunk"))
        .singleElement()
        .returns(3L, HistogramPointData::getCount);
  }

  @Test
  void theHandlerHearsWhatItWouldFromTheBareClient() {
    List<Runnable> scripts =
        List.of(
            () -> server.stream(EVENTS),
            () -> server.fail(400, "ValidationException"),
            () -> server.fail(429, "ThrottlingException").stream(EVENTS),
            () -> server.stream(List.of(text("Hel"), exception("validationException"))));

    for (Runnable script : scripts) {
      assertThat(signals(async, script)).isNotEmpty().isEqualTo(signals(bareAsync, script));
    }
    assertThat(telemetry.spans()).hasSameSizeAs(scripts);
  }

  private static List<String> signals(BedrockRuntimeAsyncClient from, Runnable script) {
    script.run();
    Handler handler = new Handler(Long.MAX_VALUE);
    String outcome =
        from.converseStream(ClientFixture::streamHi, handler)
            .handle(
                (none, failure) -> failure == null ? "done" : failure.getCause().getClass() + "")
            .join();
    // The SDK tells the subscriber of a failure, and the future, in either order.
    return handler.signals.stream()
        .filter(signal -> !signal.startsWith("error"))
        .map(signal -> signal + ", " + outcome)
        .toList();
  }

  @Test
  void onlyWhatWasAskedForIsReadAndCancellingIsNoError() throws Exception {
    server.stream(EVENTS);
    Handler handler = new Handler(1);

    var done = async.converseStream(ClientFixture::streamHi, handler);
    handler.awaitEvent();
    handler.subscription.request(1);
    handler.awaitEvent();
    handler.subscription.cancel();
    done.handle((none, failure) -> null).join();

    assertThat(handler.signals).noneMatch(signal -> signal.startsWith("next"));
    assertThat(tokens(telemetry.onlySpan())).isEqualTo("null/null");
    assertThat(attributes(telemetry.onlySpan()))
        .containsEntry("spanmint.cancelled", true)
        .doesNotContainKey("error.type");
  }

  @Test
  void cancellingTheFutureCancelsTheSpan() throws Exception {
    server.streamThenStall(List.of(text("Hel")));
    Handler handler = new Handler(1);

    var done = async.converseStream(ClientFixture::streamHi, handler);
    handler.awaitEvent();
    done.cancel(true);

    assertThat(attributes(telemetry.onlySpan()))
        .containsEntry("spanmint.cancelled", true)
        .doesNotContainKey("error.type");
  }

  @Test
  void aConsumerThatThrowsIsNotTheModelsFailure() {
    server.stream(EVENTS);
    var handler =
        each(
            event -> {
              throw new IllegalStateException();
            });

    async.converseStream(ClientFixture::streamHi, handler).handle((none, failure) -> null).join();

    assertThat(attributes(telemetry.onlySpan()))
        .containsEntry("spanmint.cancelled", true)
        .doesNotContainKey("error.type");
  }

  @Test
  void aFailureWithinAStreamIsNoRefusal() {
    server.stream(List.of(text("Hel"), exception("validationException")));

    spanmint
        .agent("a")
        .run(
            agent ->
                assertThatThrownBy(
                        async.converseStream(ClientFixture::streamHi, each(event -> {}))::join)
                    .hasCauseInstanceOf(ValidationException.class));

    assertThat(telemetry.attributes("chat " + MODEL))
        .containsEntry("error.type", ValidationException.class.getName());
    assertThat(telemetry.attributes("invoke_agent a"))
        .containsEntry("spanmint.total.partial", true);
  }

  @Test
  void aStreamThatIsRetriedHalfwayHasTheLastOutputAndNoCost() {
    server.stream(List.of(text("Lost"), exception("throttlingException"))).stream(EVENTS);

    BedrockTracing.wrap(capturing(), bareAsync)
        .converseStream(ClientFixture::streamHi, each(event -> {}))
        .join();

    assertThat(tokens(telemetry.onlySpan())).isEqualTo("1000/500");
    assertThat(attributes(telemetry.onlySpan()))
        .containsEntry("spanmint.unpriced_reason", "incomplete_usage");
    assertThat(telemetry.everything()).contains("Hello").doesNotContain("Lost");
  }

  @Test
  void aStreamThatStopsEarlyHasNoFigure() {
    server.stream(List.of(text("Hel")));

    async.converseStream(ClientFixture::streamHi, each(event -> {})).join();

    assertThat(tokens(telemetry.onlySpan())).isEqualTo("null/null");
    assertThat(attributes(telemetry.onlySpan()))
        .containsEntry("gen_ai.response.finish_reasons", List.of("error"));
  }

  @Test
  void theHandlerRunsInTheCallersSpan() {
    server.stream(EVENTS);
    Set<String> seen = ConcurrentHashMap.newKeySet();
    var handler = each(event -> seen.add(Span.current().getSpanContext().getSpanId()));

    spanmint.agent("a").run(agent -> async.converseStream(ClientFixture::streamHi, handler).join());

    assertThat(seen).containsExactly(telemetry.span("invoke_agent a").getSpanId());
  }

  @Test
  void aCallThatNothingCanFinishIsAbandoned() {
    class Forgetful implements BedrockRuntimeAsyncClient {
      @Override
      public CompletableFuture<Void> converseStream(
          ConverseStreamRequest request, ConverseStreamResponseHandler handler) {
        return new CompletableFuture<>();
      }

      @Override
      public String serviceName() {
        return SERVICE_NAME;
      }

      @Override
      public void close() {}
    }

    assertThat(
            BedrockTracing.wrap(spanmint, new Forgetful())
                .converseStream(ClientFixture::streamHi, each(event -> {}))
                .isDone())
        .isFalse();

    assertThat(attributes(telemetry.spansAfterCollection(1).get(0)))
        .containsEntry("spanmint.abandoned", true);
  }
}
