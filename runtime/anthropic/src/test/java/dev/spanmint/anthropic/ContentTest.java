package dev.spanmint.anthropic;

import static dev.spanmint.fixtures.FakeProvider.json;
import static dev.spanmint.fixtures.Telemetry.attributes;
import static dev.spanmint.fixtures.Telemetry.tokens;
import static org.assertj.core.api.Assertions.assertThat;

import com.anthropic.client.AnthropicClient;
import com.anthropic.core.JsonField;
import com.anthropic.core.JsonValue;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ContentTest extends ClientFixture {
  private final AnthropicClient capturing =
      AnthropicTracing.wrap(
          telemetry
              .builder()
              .captureContent(true)
              .captureToolDefinitions(true)
              .maxContentLength(1_024)
              .build(),
          bare);

  @Test
  void aHostedToolsResultLosesItsDocumentsAndCiphertext() {
    String results =
        "{'type':'web_fetch_tool_result','tool_use_id':'s1','content':{'content':{'type':'document','source':{'type':'base64','media_type':'application/pdf','data':'QUJDQUJD'}}}},"
            + "{'type':'web_search_tool_result','tool_use_id':'s2','content':[{'title':'Cairo','encrypted_content':'sealed'}]}";
    server.reply(message(MODEL, results, "end_turn", USAGE));

    AnthropicTracing.wrap(telemetry.builder().captureContent(true).build(), bare)
        .messages()
        .create(request().build());

    assertThat(telemetry.everything())
        .contains("application/pdf", "Cairo")
        .doesNotContain("QUJD", "sealed");
  }

  @Test
  void messagesFollowTheSchema() throws IOException {
    String history =
        """
        [{'role':'user','content':'Weather?'},
         {'role':'assistant','content':[
           {'type':'redacted_thinking','data':'opaque'},
           {'type':'tool_use','id':'t1','name':'weather','input':{'city':'Cairo'}}]},
         {'role':'user','content':[{'type':'tool_result','tool_use_id':'t1','content':'Sunny'}]}]
        """;
    String tools = "[{'name':'weather','description':'Now','input_schema':{'type':'object'}}]";
    server.reply(message());

    capturing
        .messages()
        .create(request().system("Be brief").messages(raw(history)).tools(raw(tools)).build());

    assertThat(attributes(telemetry.onlySpan()))
        .containsEntry("gen_ai.system_instructions", json("[{'type':'text','content':'Be brief'}]"))
        .containsEntry(
            "gen_ai.input.messages",
            json(
                "[{'role':'user','parts':[{'type':'text','content':'Weather?'}]},"
                    + "{'role':'assistant','parts':[{'type':'anthropic.redacted_thinking'},"
                    + "{'type':'tool_call','id':'t1','name':'weather','arguments':{'city':'Cairo'}}]},"
                    + "{'role':'tool','parts':[{'type':'tool_call_response','id':'t1','response':'Sunny'}]}]"))
        .containsEntry(
            "gen_ai.output.messages",
            json(
                "[{'role':'assistant','parts':[{'type':'text','content':'Hello'}],'finish_reason':'stop'}]"))
        .containsEntry(
            "gen_ai.tool.definitions",
            json(
                "[{'type':'function','name':'weather','description':'Now','parameters':{'type':'object'}}]"));
  }

  @Test
  void anImageIsItsTypeAndSizeAndReachesTheProviderWhole() throws IOException {
    String data = Base64.getEncoder().encodeToString(new byte[5_000_000]);
    String image =
        "{'type':'image','source':{'type':'base64','media_type':'image/png','data':'%s'}}"
            .formatted(data);
    String history =
        "[{'role':'user','content':[%s,{'type':'tool_result','tool_use_id':'t','content':[%s]}]}]";
    server.reply(message());

    capturing.messages().create(request().messages(raw(history.formatted(image, image))).build());

    assertThat(server.requests().get(0).body().contains(data)).isTrue();
    assertThat((String) attributes(telemetry.onlySpan()).get("gen_ai.input.messages"))
        .containsSubsequence("image/png", "<5000000 bytes>", "image/png", "<5000000 bytes>")
        .doesNotContain("AAAA");
  }

  @Test
  void aDocumentThatTheServerFetchedIsOnlyItsSize() {
    String fetched =
        """
        {'type':'web_fetch_tool_result','tool_use_id':'s1','content':{'type':'web_fetch_result',
         'content':{'type':'document','source':{'type':'base64','data':'%s'}}}}
        """;
    server.reply(message(MODEL, fetched.formatted("Qk1a".repeat(1_000)), "end_turn", USAGE));

    capturing.messages().create(request().build());

    assertThat(telemetry.everything()).contains("3000 bytes").doesNotContain("Qk1a");
  }

  @Test
  void aLongStreamIsCutInsideValidJson() throws IOException {
    List<String> events = new ArrayList<>(List.of(START, OPEN_TEXT));
    events.addAll(Collections.nCopies(100, text("\\'😀".repeat(100))));
    events.addAll(List.of(stopping("end_turn", "'output_tokens':9"), STOP));
    server.stream(events);

    try (var stream = capturing.messages().createStreaming(request().build())) {
      assertThat(stream.stream().count()).isEqualTo(events.size());
    }

    Map<String, Object> span = attributes(telemetry.onlySpan());
    String output = (String) span.get("gen_ai.output.messages");
    assertThat(output).hasSizeLessThanOrEqualTo(1_024);
    assertThat(new JsonMapper().readTree(output).at("/0/parts/0/content").asText())
        .matches("(\"😀)+\"?\\.\\.\\.");
    assertThat(span).containsEntry("spanmint.content.truncated", true);
  }

  @Test
  void keysInHeadersAndInTheAddressStayOut() {
    server.reply(message());
    String url = server.url().replace("//", "//me:key-in-user@") + "/key-in-path";

    capturing.withOptions(options -> options.baseUrl(url)).messages().create(request().build());

    assertThat(tokens(telemetry.onlySpan())).isEqualTo("512/41");
    assertThat(telemetry.everything()).doesNotContain("key-in");
  }

  @SuppressWarnings("unchecked")
  private static <T> JsonField<List<T>> raw(String script) throws IOException {
    return JsonValue.fromJsonNode(new JsonMapper().readTree(json(script)));
  }
}
