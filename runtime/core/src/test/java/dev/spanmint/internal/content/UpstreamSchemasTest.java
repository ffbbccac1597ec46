package dev.spanmint.internal.content;

import static dev.spanmint.internal.content.Fixtures.INPUT;
import static dev.spanmint.internal.content.Fixtures.JSON;
import static dev.spanmint.internal.content.Fixtures.KEY;
import static dev.spanmint.internal.content.Fixtures.encoder;
import static dev.spanmint.internal.content.Fixtures.json;
import static dev.spanmint.internal.content.Fixtures.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.spanmint.content.Document;
import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import dev.spanmint.content.ToolDefinition;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** Runs where a copy of the conventions lies beside the repository. */
class UpstreamSchemasTest {
  private static final Path SCHEMAS = Path.of("../../../shared/conventions/v1.41/docs/gen-ai");
  private static final List<Part> PARTS = Fixtures.standardParts("a \"long\" text ".repeat(8));
  private static final List<Message> MESSAGES =
      List.of(Message.system("Be brief"), Message.of("user", PARTS), Message.assistant("Done"));

  @BeforeAll
  static void needsTheSchemas() {
    assumeTrue(Files.isDirectory(SCHEMAS), "No schemas in " + SCHEMAS);
  }

  @Test
  void inputMessages() {
    assertValidAtEveryLimit("input-messages", e -> e.inputMessages(INPUT, MESSAGES, null));
  }

  @Test
  void inputMessagesThatWereSetAsJsonText() {
    String text = encoder(32_768).inputMessages(INPUT, MESSAGES, null).text();

    assertValidAtEveryLimit("input-messages", e -> e.json(INPUT, text));
  }

  @Test
  void outputMessages() {
    assertValidAtEveryLimit("output-messages", e -> e.outputMessages(KEY, MESSAGES, null));
  }

  @Test
  void systemInstructions() {
    // This schema has no parts for the provider's own tools, which are the last two.
    List<Part> parts = PARTS.subList(0, PARTS.size() - 2);

    assertValidAtEveryLimit("system-instructions", e -> e.parts(KEY, parts));
  }

  @Test
  void documents() {
    List<Document> documents = Collections.nCopies(20, new Document("doc-1", 0.25));

    assertValidAtEveryLimit("retrieval-documents", e -> e.documents(KEY, documents, null));
  }

  @Test
  void toolDefinitions() {
    String schema = json("{'type':'object','properties':{'a':{'type':'string'}},'required':['a']}");
    List<ToolDefinition> tools =
        List.of(
            new ToolDefinition("a", "What it does. ".repeat(20), schema),
            new ToolDefinition("b", null, schema),
            new ToolDefinition("c", null, null));

    assertValidAtEveryLimit("tool-definitions", e -> e.toolDefinitions(KEY, tools));
  }

  @Test
  void withoutTheCatchAllAMisshapenPartFails() {
    JsonNode misshapen = JSON.readTree(json("[{'role':'user','parts':[{'type':'text'}]}]"));

    assertThat(schema("input-messages").validate(misshapen)).isNotEmpty();
  }

  private static void assertValidAtEveryLimit(
      String name, Function<ContentEncoder, Encoded> encode) {
    Schema schema = schema(name);
    int whole = encode.apply(encoder(32_768)).text().length();
    for (int limit = whole; limit >= ContentEncoder.MIN_LIMIT; limit -= 7) {
      Encoded encoded = encode.apply(encoder(limit));
      assertThat(schema.validate(parse(encoded))).as(encoded.text()).isEmpty();
      assertThat(encoded.truncated()).as(encoded.text()).isEqualTo(limit < whole);
    }
  }

  /** Leaves out the catch-all alternatives, which accept any object that has a type. */
  private static Schema schema(String name) {
    JsonNode schema = JSON.readTree(SCHEMAS.resolve("gen-ai-" + name + ".json"));
    for (JsonNode alternatives : schema.findValues("anyOf")) {
      ((ArrayNode) alternatives)
          .removeIf(option -> option.path("$ref").asString("").matches(".*/Generic(Part|ToolD.*)"));
    }
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(schema);
  }
}
