package dev.spanmint.internal.content;

import static dev.spanmint.internal.content.Fixtures.INPUT;
import static dev.spanmint.internal.content.Fixtures.KEY;
import static dev.spanmint.internal.content.Fixtures.encoder;
import static dev.spanmint.internal.content.Fixtures.json;
import static dev.spanmint.internal.content.Fixtures.parse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.content.Document;
import dev.spanmint.content.Json;
import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import dev.spanmint.content.ToolDefinition;
import io.opentelemetry.api.common.KeyValue;
import io.opentelemetry.api.common.Value;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MessageShapesTest {
  private final ContentEncoder encoder = encoder(32_768);

  @Test
  void eachPartHasTheShapeOfTheConventions() {
    Encoded parts = encoder.parts(KEY, Fixtures.standardParts("hi"));

    assertThat(parts.truncated()).isFalse();
    assertThat(parse(parts).valueStream().map(Object::toString))
        .containsExactlyElementsOf(
            """
            {"type":"text","content":"hi"}
            {"type":"reasoning","content":"hi"}
            {"type":"text","content":"{\\"a\\":\\"hi\\"}"}
            {"type":"tool_call","id":"c1","name":"find","arguments":{"q":"hi"}}
            {"type":"tool_call","name":"ping"}
            {"type":"tool_call_response","id":"c1","response":["hi"]}
            {"type":"tool_call_response","response":null}
            {"type":"blob","modality":"image","mime_type":"image/png","content":"<4 bytes>"}
            {"type":"uri","modality":"image","uri":"https://example.com/a.png"}
            {"type":"file","modality":"document","mime_type":"application/pdf","file_id":"file_1"}
            {"type":"server_tool_call","id":"s1","name":"web_search","server_tool_call":{"type":"web_search","arguments":{"query":"hi"}}}
            {"type":"server_tool_call_response","id":"s1","server_tool_call_response":{"type":"web_search","response":"hi"}}
            """
                .lines()
                .toList());
  }

  @Test
  void aProvidersOwnPartKeepsItsType() {
    assertThat(encoder.parts(KEY, List.of(Part.other("refusal", "No"))).text())
        .isEqualTo(json("[{'type':'refusal','content':'No'}]"));
  }

  @Test
  void inputMessagesKeepTheirOrderAndHaveNoFinishReason() {
    List<Message> messages =
        List.of(Message.user("Hi"), Message.assistant("Hello").withFinishReason("stop"));

    assertThat(encoder.inputMessages(INPUT, messages, null).text())
        .isEqualTo(
            json(
                "[{'role':'user','parts':[{'type':'text','content':'Hi'}]},"
                    + "{'role':'assistant','parts':[{'type':'text','content':'Hello'}]}]"));
  }

  @Test
  void outputMessagesAlwaysHaveAFinishReason() {
    Message empty = Message.of("assistant");

    assertThat(
            encoder
                .outputMessages(KEY, List.of(empty, empty.withFinishReason("length")), null)
                .text())
        .isEqualTo(
            json(
                "[{'role':'assistant','parts':[],'finish_reason':'stop'},"
                    + "{'role':'assistant','parts':[],'finish_reason':'length'}]"));
  }

  @Test
  void toolArgumentsThatWereCutShortBecomeAString() {
    Part call = Part.toolCall("c1", "find", new Json("{\"q\":\"Cai"));

    assertThat(parse(encoder.parts(KEY, List.of(call))).at("/0/arguments").asString())
        .isEqualTo("{\"q\":\"Cai");
  }

  @Test
  void documentsAreOnlyTheirIdsAndScores() {
    List<Object> found =
        List.of(
            new Document("a", 0.9),
            Map.of("id", 7, "score", 1, "text", "private"),
            new Json(json("{'id':'c','score':0.5,'text':'private'}")));

    assertThat(encoder.documents(KEY, found, null))
        .isEqualTo(
            new Encoded(
                json("[{'id':'a','score':0.9},{'id':'7','score':1},{'id':'c','score':0.5}]"),
                false));
    assertThat(encoder.documents(KEY, List.of(), null)).isEqualTo(new Encoded("[]", false));
    assertThat(encoder.documents(KEY, List.of("plain text"), null)).isNull();
    assertThat(encoder.documents(KEY, List.of(new Document("a", Double.NaN)), null)).isNull();
  }

  @Test
  void aToolsSchemaIsWholeOrLeftOut() {
    String schema = json("{'type':'object','properties':{'city':{'type':'string'}}}");
    List<ToolDefinition> tools = List.of(new ToolDefinition("weather", "Now", schema));
    String start = json("[{'type':'function','name':'weather','description':'Now','parameters':");

    assertThat(encoder.toolDefinitions(KEY, tools))
        .isEqualTo(new Encoded(start + schema + "}]", false));
    assertThat(encoder(100).toolDefinitions(KEY, tools))
        .isEqualTo(new Encoded(start + "null}]", true));
  }

  @Test
  void theStructuredFormHasTheSameValues() {
    assertThat(new Encoded(json("{'a':[1,2.5,true,'x']}"), false).structured())
        .isEqualTo(
            Value.of(
                KeyValue.of(
                    "a", Value.of(Value.of(1), Value.of(2.5), Value.of(true), Value.of("x")))));
  }
}
