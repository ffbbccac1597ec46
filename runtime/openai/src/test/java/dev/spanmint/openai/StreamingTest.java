package dev.spanmint.openai;

import static dev.spanmint.fixtures.FakeProvider.json;
import static dev.spanmint.fixtures.Telemetry.attributes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import com.openai.errors.BadRequestException;
import com.openai.errors.OpenAIIoException;
import com.openai.errors.SseException;
import dev.spanmint.fixtures.Telemetry;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class StreamingTest extends ClientFixture {
  private static final List<String> BEGUN = List.of(text("Hel"), text("lo"));

  @Test
  void aChunkOfTextIsReadIfOnlyItsFingerprintIsNew() {
    String marked = text("lo").replace("'usage'", "'system_fingerprint':'fp_2','usage'");
    server.stream(List.of(text("Hel"), marked, STOPPED, DONE));

    chunks(client);

    assertThat(attributes(telemetry.onlySpan()))
        .containsEntry("openai.response.system_fingerprint", "fp_2");
  }

  @Test
  void usageComesFromTheLastChunkOrIsAbsent() {
    server.stream(CHUNKS).stream(List.of(text("Hi"), STOPPED, DONE));

    chunks(client);
    chunks(client);

    assertThat(telemetry.spans(2))
        .allMatch(span -> attributes(span).containsKey("gen_ai.response.time_to_first_chunk"))
        .map(
            Telemetry.values(
                "gen_ai.usage.output_tokens",
                "gen_ai.response.id",
                "gen_ai.response.finish_reasons",
                "spanmint.cancelled"))
        .containsExactly(
            tuple(500L, "c1", List.of("stop"), null), tuple(null, "c1", List.of("stop"), null));
    assertThat(server.requests().get(1).body()).doesNotContain("include_usage");
    assertThat(telemetry.histogram("gen_ai.client.operation.time_per_output_chunk"))
        .singleElement()
        .returns(1L, HistogramPointData::getCount);
  }

  @Test
  @SuppressWarnings("MustBeClosedChecker") // It takes the futures for the resources.
  void asyncAndRawStreamsAreTraced() throws IOException {
    server.reply(429, BUSY).stream(CHUNKS).stream(CHUNKS).stream(CHUNKS);
    List<Object> seen = new CopyOnWriteArrayList<>();
    var completions = client.async().chat().completions();

    completions.createStreaming(chat().build()).subscribe(seen::add).onCompleteFuture().join();
    try (var parsed = completions.withRawResponse().createStreaming(chat().build()).join();
        var read = completions.withRawResponse().createStreaming(chat().build()).join()) {
      parsed.parse().stream().forEach(seen::add);
      read.body().transferTo(OutputStream.nullOutputStream());
    }

    assertThat(seen).hasSize(12);
    assertThat(telemetry.spans(3))
        .map(Telemetry.values("gen_ai.usage.input_tokens", "spanmint.cancelled"))
        .containsOnly(tuple(1000L, null));
  }

  @Test
  void theConsumerSeesItsOwnSpanAndMayCloseEarly() {
    server.streamThenStall(BEGUN);

    try (var stream = client.chat().completions().createStreaming(chat().build())) {
      assertThat(stream.stream().map(chunk -> Context.current()).findFirst())
          .containsSame(Context.current());
      assertThat(telemetry.spans()).isEmpty();
      stream.close();
    }

    assertOnlyCancelled(1);
  }

  @Test
  void closingAnAsyncStreamOrFailingInItsHandlerIsNoErrorOfTheCall() throws InterruptedException {
    server.streamThenStall(BEGUN).stream(CHUNKS);
    var completions = client.async().chat().completions();
    CountDownLatch begun = new CountDownLatch(2);
    IllegalStateException mine = new IllegalStateException();

    var closed = completions.createStreaming(chat().build()).subscribe(chunk -> begun.countDown());
    assertThat(begun.await(60, TimeUnit.SECONDS)).isTrue();
    // The client's close() waits for the read that is under way.
    CompletableFuture<Void> closing = CompletableFuture.runAsync(closed::close);
    var failing =
        completions
            .createStreaming(chat().build())
            .subscribe(
                chunk -> {
                  throw mine;
                });

    assertThat(catchThrowable(failing.onCompleteFuture()::join)).cause().isSameAs(mine);
    assertOnlyCancelled(2);
    server.close();
    closing.join();
  }

  @Test
  void aBrokenStreamSaysSo() {
    server.streamThenDrop(BEGUN).stream(List.of(BUSY)).stream(BEGUN).reply(400, BUSY);

    assertThatThrownBy(() -> chunks(client)).isInstanceOf(OpenAIIoException.class);
    assertThatThrownBy(() -> chunks(client)).isInstanceOf(SseException.class);
    assertThat(chunks(client)).hasSize(2);
    var unheard = client.async().chat().completions().createStreaming(chat().build());
    assertThatThrownBy(unheard.onCompleteFuture()::join)
        .hasCauseInstanceOf(BadRequestException.class);

    assertThat(telemetry.spans(4))
        .map(Telemetry.values("error.type", "gen_ai.response.finish_reasons"))
        .containsExactly(
            tuple("com.openai.errors.OpenAIIoException", List.of("error")),
            tuple("com.openai.errors.SseException", List.of("error")),
            tuple(null, List.of("error")),
            tuple("com.openai.errors.BadRequestException", List.of("error")));
  }

  @Test
  @SuppressWarnings("MustBeClosedChecker")
  void whatIsDroppedEndsAsAbandoned() {
    server.stream(CHUNKS).stream(CHUNKS).stream(CHUNKS);

    client.chat().completions().createStreaming(chat().build());
    client.chat().completions().withRawResponse().createStreaming(chat().build());
    client.async().chat().completions().createStreaming(chat().build());

    assertThat(telemetry.spansAfterCollection(3))
        .map(Telemetry.values("spanmint.abandoned"))
        .containsOnly(tuple(true));
  }

  @Test
  void choicesAndToolCallsArePutTogetherFromOddFragments() {
    String call = "'tool_calls':[{'index':%d,%s'function':{%s}}]";
    List<String> odd =
        List.of(
            chunk("{'index':1,'delta':{'content':'No'},'finish_reason':'stop'}", "null"),
            delta(call.formatted(0, "'id':'t1',", "'name':'a','arguments':''")),
            delta(call.formatted(1, "'id':'t2',", "'name':'b','arguments':'{\\'cut'")),
            "{'choices':7,'new_member':{}}",
            delta(call.formatted(0, "", "'arguments':'{\\'x\\':'")),
            delta(call.formatted(0, "", "'arguments':'1}'")),
            chunk("{'index':0,'delta':{},'finish_reason':'tool_calls'}", "null"),
            DONE);
    server.stream(odd).stream(odd);

    assertThat(chunks(capturing())).isEqualTo(chunks(bare));

    assertThat(attributes(telemetry.onlySpan()))
        .containsEntry("gen_ai.response.finish_reasons", List.of("tool_call", "stop"))
        .containsEntry(
            "gen_ai.output.messages",
            json(
                "[{'role':'assistant','parts':[{'type':'tool_call','id':'t1','name':'a','arguments':{'x':1}},"
                    + "{'type':'tool_call','id':'t2','name':'b','arguments':'{\\'cut'}],'finish_reason':'tool_call'},"
                    + "{'role':'assistant','parts':[{'type':'text','content':'No'}],'finish_reason':'stop'}]"));
  }

  private void assertOnlyCancelled(int spans) {
    assertThat(telemetry.spans(spans))
        .map(Telemetry.values("spanmint.cancelled", "error.type"))
        .containsOnly(tuple(true, null));
  }
}
