package dev.spanmint.openai;

import static dev.spanmint.fixtures.FakeProvider.json;
import static dev.spanmint.fixtures.Telemetry.attributes;
import static dev.spanmint.fixtures.Telemetry.cost;
import static dev.spanmint.fixtures.Telemetry.tokens;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.spanmint.fixtures.Telemetry;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResponsesTest extends ClientFixture {
  private static final String CREATED =
      "{'type':'response.created','response':{'id':'r1','status':'in_progress','output':[]}}";
  private static final String SAYING =
      "{'type':'response.output_text.delta','output_index':0,'delta':'Hel'}";

  @Test
  void aRemoteToolsResultIsCaptured() {
    server.reply(
        response(
            "'status':'completed'",
            "{'type':'mcp_call','id':'m1','name':'weather','output':'Dry'}"));

    capturing().responses().create(ask().build());

    assertThat(telemetry.everything()).contains("server_tool_call_response", "Dry");
  }

  @Test
  void usageDetailsAreSubsetsOfTheTotals() {
    server.reply(RESPONSE).reply(RESPONSE);

    client.responses().create(ask().maxOutputTokens(64).build());
    client.async().responses().create(ask().maxOutputTokens(64).build()).join();

    assertThat(telemetry.spans(2))
        .allSatisfy(
            span -> {
              assertThat(span.getName()).isEqualTo("chat gpt-5");
              assertThat(tokens(span)).isEqualTo("10000/2000");
              assertThat(cost(span)).isCloseTo(0.0235, within(1e-12));
              assertThat(attributes(span))
                  .containsEntry("openai.api.type", "responses")
                  .containsEntry("gen_ai.request.max_tokens", 64L)
                  .containsEntry("gen_ai.usage.cache_read.input_tokens", 8000L)
                  .containsEntry("gen_ai.usage.reasoning.output_tokens", 1500L);
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          stop      |              | 'status':'completed' | {'type':'web_search_call','id':'w'}
          tool_call |              | 'status':'completed' | {'type':'function_call','call_id':'t','name':'f'}
          length    |              | 'status':'incomplete','incomplete_details':{'reason':'max_output_tokens'} | ""
          error     | server_error | 'status':'failed','error':{'code':'server_error','message':'secret'} | ""
                    |              | 'status':'queued' | ""
          """)
  void theStatusGivesTheFinishReason(String reason, String error, String status, String output) {
    server.reply(response(status, output));

    client.responses().create(ask().build());

    assertThat(telemetry.spans(1))
        .map(Telemetry.values("gen_ai.response.finish_reasons", "error.type"))
        .containsExactly(tuple(reason == null ? null : List.of(reason), error));
    assertThat(telemetry.everything()).doesNotContain("secret");
  }

  @Test
  void searchesArePricedButNotThePagesOpened() {
    String call = "{'type':'web_search_call','action':{'type':'%s'}}";
    String calls = call.formatted("search") + "," + call.formatted("open_page");
    server.reply(response("'status':'completed'", calls));

    client.responses().create(ask().build());

    assertThat(cost(telemetry.onlySpan())).isCloseTo(0.0235 + 0.01, within(1e-12));
  }

  @Test
  void aStreamGivesTheFinalResponseOrWhatCameBeforeItWasCut() {
    String completed = "{'type':'response.completed','response':" + RESPONSE + "}";
    server.stream(List.of(CREATED, "{'type':'response.new_event'}", SAYING, completed));
    server.stream(List.of(CREATED, SAYING));

    for (long events : List.of(4L, 2L)) {
      try (var stream = capturing().responses().createStreaming(ask().build())) {
        assertThat(stream.stream().count()).isEqualTo(events);
      }
    }

    String said =
        json(
            "[{'role':'assistant','parts':[{'type':'text','content':'%s'}],'finish_reason':'%s'}]");
    assertThat(telemetry.spans(2))
        .allMatch(span -> attributes(span).containsKey("gen_ai.response.time_to_first_chunk"))
        .map(Telemetry.values("gen_ai.usage.input_tokens", "gen_ai.output.messages"))
        .containsExactly(
            tuple(10000L, said.formatted("Hello", "stop")),
            tuple(null, said.formatted("Hel", "error")));
  }

  @Test
  void anErrorEventFailsTheSpan() {
    server.stream(List.of(CREATED, "{'type':'error','code':'rate_limit_exceeded'}"));

    client
        .async()
        .responses()
        .createStreaming(ask().build())
        .subscribe(event -> {})
        .onCompleteFuture()
        .join();

    assertThat(attributes(telemetry.onlySpan())).containsEntry("error.type", "rate_limit_exceeded");
  }

  @Test
  void inputItemsBecomeMessages() throws IOException {
    String input =
        """
        [{'role':'user','content':[{'type':'input_file','file_id':'f1'}]},
         {'type':'reasoning','summary':[{'type':'summary_text','text':'Hm'}],'encrypted_content':'x'},
         {'type':'function_call','call_id':'t1','name':'read','arguments':'{}'},
         {'type':'function_call_output','call_id':'t1','output':'Done'}]
        """;
    server.reply(RESPONSE);

    capturing().responses().create(ask().instructions("Be brief").input(raw(input)).build());

    assertThat(attributes(telemetry.onlySpan()))
        .containsEntry("gen_ai.system_instructions", json("[{'type':'text','content':'Be brief'}]"))
        .containsEntry(
            "gen_ai.input.messages",
            json(
                "[{'role':'user','parts':[{'type':'file','modality':'document','file_id':'f1'}]},"
                    + "{'role':'assistant','parts':[{'type':'reasoning','content':'Hm'}]},"
                    + "{'role':'assistant','parts':[{'type':'tool_call','id':'t1','name':'read','arguments':{}}]},"
                    + "{'role':'tool','parts':[{'type':'tool_call_response','id':'t1','response':'Done'}]}]"));
  }

  @Test
  void screenshotsGeneratedImagesAndTheKeysOfToolsStayOut() throws IOException {
    String data = "QUJD".repeat(1_000);
    String input =
        """
        [{'type':'computer_call_output','call_id':'t1',
          'output':{'type':'computer_screenshot','image_url':'data:image/png;base64,%s'}}]
        """;
    String tools =
        """
        [{'type':'mcp','server_label':'shop','server_url':'http://127.0.0.1/key-in-url',
          'authorization':'key-in-tool','headers':{'X-Key':'key-in-tool'}}]
        """;
    String drawn = "{'type':'image_generation_call','id':'i1','result':'" + data + "'}";
    server.reply(response("'status':'completed'", drawn));

    capturing()
        .responses()
        .create(ask().input(raw(input.formatted(data))).tools(raw(tools)).build());

    assertThat(telemetry.everything())
        .contains("computer_screenshot", "3000 bytes", "image_generation")
        .doesNotContain("QUJD", "key-in");
  }

  @Test
  void aRequestWithoutAModelIsTraced() {
    server.reply(RESPONSE);

    client.responses().create();

    assertThat(telemetry.onlySpan().getName()).isEqualTo("chat");
    assertThat(cost(telemetry.onlySpan())).isCloseTo(0.0235, within(1e-12));
  }

  @Test
  void embeddingsHaveInputTokensOnly() {
    server.reply(EMBEDDINGS);

    var reply = client.embeddings().create(embed().dimensions(1).build());

    assertThat(reply.data().get(0).embedding()).containsExactly(0.5f);
    SpanData span = telemetry.onlySpan();
    assertThat(span.getName()).isEqualTo("embeddings text-embedding-3-small");
    assertThat(tokens(span)).isEqualTo("8/null");
    assertThat(cost(span)).isCloseTo(8 * 0.02 / 1e6, within(1e-15));
    assertThat(attributes(span)).containsEntry("gen_ai.embeddings.dimension.count", 1L);
  }
}
