package dev.spanmint.processor;

import static dev.spanmint.processor.ContentTest.json;
import static dev.spanmint.processor.Sources.main;
import static dev.spanmint.processor.Sources.source;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.content.ToolDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ToolSchemaTest {
  private static final int MANY_CONSTANTS = 1_000;
  private static final Map<String, String> SCHEMAS = new HashMap<>();

  @BeforeAll
  static void compile() throws ReflectiveOperationException {
    String constants =
        IntStream.range(0, MANY_CONSTANTS).mapToObj(i -> "C".repeat(80) + i).collect(joining(","));
    Program program =
        Program.compileWithUnclaimed(
            source(
                "org.springframework.ai.tool.annotation.ToolParam",
                ForeignAnnotationsTest.runtimeAnnotation("ToolParam")),
            source("Huge", "enum Huge {" + constants + "}"),
            source(
                "Kit",
                """
                import org.jspecify.annotations.Nullable;
                import org.springframework.ai.tool.annotation.ToolParam;
                public class Kit {
                  enum Unit { C, F }
                  record Page<T>(List<T> items, @Nullable String next) {}
                  record Tree(List<Tree> children) {}
                  record Nest<T>(Nest<List<T>> a, Nest<Set<T>> b) {}
                  sealed interface Shape { record Circle(double r) implements Shape {} record Dot() implements Shape {} }

                  @Tool void none(@ToolCallId String id) {}
                  @Tool void scalars(@Redact String s, int i, Double d, boolean b, Unit u, UUID id, java.time.LocalDate day, Object any, Thread other) {}
                  @Tool void containers(int[] a, Set<? extends Long> s, Map<String, Unit> m, byte[] bytes) {}
                  @Tool void optional(Optional<String> a, @Nullable String b,
                      @ToolParam(description = "say \\"c\\"\\n", required = false) String c) {}
                  @Tool void generic(Page<Integer> page) {}
                  @Tool void recursive(Tree a, Tree b) {}
                  @Tool void sealed(Shape shape) {}
                  @Tool void endless(Nest<String> nest) {}
                  @Tool void huge(Huge huge) {}
                }
                """));
    for (Object tool :
        (List<?>) program.load("app.KitSpans").getField("TOOL_DEFINITIONS").get(null)) {
      SCHEMAS.put(((ToolDefinition) tool).name(), ((ToolDefinition) tool).parametersSchema());
    }
  }

  @Test
  void idsAreNoArguments() {
    assertSchema("none", "{'type':'object','properties':{}}");
  }

  @Test
  void scalars() {
    assertSchema(
        "scalars",
        """
        {'type':'object','properties':{'s':{'type':'string'},'i':{'type':'integer'},'d':{'type':'number'},
        'b':{'type':'boolean'},'u':{'type':'string','enum':['C','F']},'id':{'type':'string','format':'uuid'},
        'day':{'type':'string','format':'date'},'any':{},'other':{'type':'object'}},
        'required':['s','i','d','b','u','id','day','any','other']}
        """);
  }

  @Test
  void containers() {
    assertSchema(
        "containers",
        """
        {'type':'object','properties':{'a':{'type':'array','items':{'type':'integer'}},
        's':{'type':'array','items':{'type':'integer'}},
        'm':{'type':'object','additionalProperties':{'type':'string','enum':['C','F']}},
        'bytes':{'type':'string','contentEncoding':'base64'}},'required':['a','s','m','bytes']}
        """);
  }

  @Test
  void optionalArgumentsAreNotRequired() {
    assertSchema(
        "optional",
        """
        {'type':'object','properties':{'a':{'type':'string'},'b':{'type':'string'},
        'c':{'type':'string','description':'say \\'c\\'\\u000a'}}}
        """);
  }

  @Test
  void recordsTakeTheirTypeArguments() {
    assertSchema(
        "generic",
        """
        {'type':'object','properties':{'page':{'type':'object','properties':{
        'items':{'type':'array','items':{'type':'integer'}},'next':{'type':'string'}},
        'required':['items']}},'required':['page']}
        """);
  }

  @Test
  void aRepeatedRecordRefersToItsFirstOccurrence() {
    assertSchema(
        "recursive",
        """
        {'type':'object','properties':{'a':{'type':'object','properties':{
        'children':{'type':'array','items':{'$ref':'#/properties/a'}}},'required':['children']},
        'b':{'$ref':'#/properties/a'}},'required':['a','b']}
        """);
  }

  @Test
  void aSealedTypeIsAnyOfItsCases() {
    assertSchema(
        "sealed",
        """
        {'type':'object','properties':{'shape':{'anyOf':[
        {'type':'object','properties':{'r':{'type':'number'}},'required':['r']},
        {'type':'object','properties':{}}]}},'required':['shape']}
        """);
  }

  @Test
  void endlessNestingIsCut() {
    assertThat(SCHEMAS.get("endless")).contains(json("{'a':{},'b':{}}")).hasSizeLessThan(1_000);
  }

  @Test
  void aSchemaMayBeLongerThanAStringConstant() {
    assertThat(SCHEMAS.get("huge")).hasSizeGreaterThan(65_535).contains("C" + (MANY_CONSTANTS - 1));
  }

  @Test
  void anAgentListsItsTypesToolsWhenAskedTo() {
    Program program =
        Program.compile(
            source(
                "Desk",
                "@Agent class Desk { public void ask() {} @Tool(description = \"Adds\") void add(int n) {} }"),
            main("new TracedDesk(spanmint).ask();"));

    assertThat(
            program
                .run(builder -> builder.captureToolDefinitions(true))
                .attributes("invoke_agent Desk")
                .get("gen_ai.tool.definitions"))
        .asString()
        .contains(
            json("'name':'add'"), json("'description':'Adds'"), json("'n':{'type':'integer'}"));
    assertThat(program.run().attributes("invoke_agent Desk"))
        .doesNotContainKey("gen_ai.tool.definitions");
  }

  private static void assertSchema(String tool, String expected) {
    assertThat(SCHEMAS.get(tool)).isEqualTo(json(expected).replace("\n", ""));
  }
}
