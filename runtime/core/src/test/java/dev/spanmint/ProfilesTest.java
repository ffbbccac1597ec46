package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.spanmint.content.Document;
import dev.spanmint.content.Fields;
import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProfilesTest {
  private static final String PROFILE_KEY =
      "(openinference|langfuse|langsmith|llm|input|output|session)\\..*|gen_ai\\.system";

  @AutoClose private final Telemetry telemetry = new Telemetry();

  @Test
  void addsNothingUnlessAskedTo() {
    turn(telemetry.spanmint(settings -> settings.captureContent(true)));

    assertThat(telemetry.spans()).hasSize(3);
    assertThat(telemetry.spans()).allSatisfy(span -> assertThat(added(span.getName())).isEmpty());
  }

  @Test
  void openInference() {
    turn(telemetry.spanmint(settings -> settings.profile(Profile.OPENINFERENCE)));

    assertThat(added("chat m"))
        .containsOnly(
            entry("openinference.span.kind", "LLM"),
            entry("session.id", "c-1"),
            entry("llm.cost.total", 0.5),
            entry("llm.token_count.completion_details.reasoning", 7L));
    assertThat(added("invoke_agent a"))
        .containsOnly(entry("openinference.span.kind", "AGENT"), entry("session.id", "c-1"));
  }

  @Test
  void langfuse() {
    turn(telemetry.spanmint(settings -> settings.profile(Profile.LANGFUSE)));

    assertThat(added("chat m"))
        .containsOnly(
            entry("langfuse.observation.type", "generation"),
            entry("session.id", "c-1"),
            entry("langfuse.session.id", "c-1"),
            entry("langfuse.user.id", "u-7"),
            entry("langfuse.observation.cost_details", "{\"total\":0.5}"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void langfuseShowsTheSystemPromptFirst(boolean setFirst) {
    ChatSpan chat = all(settings -> settings.captureContent(true)).chat("acme", "m").start();
    Runnable instructions = () -> chat.systemInstructions("Be brief");
    Runnable messages = () -> chat.inputMessages(List.of(Message.user("Hi")));
    (setFirst ? instructions : messages).run();
    (setFirst ? messages : instructions).run();
    chat.end();

    assertThat(added("chat m").get("langfuse.observation.input"))
        .isEqualTo(
            """
            [{"role":"system","parts":[{"type":"text","content":"Be brief"}]},\
            {"role":"user","parts":[{"type":"text","content":"Hi"}]}]""");
  }

  @Test
  void langfuseShowsWhenAStreamBegan() {
    ChatSpan chat = all(settings -> {}).chat("acme", "m").start();
    Instant before = Instant.now();
    chat.chunk();
    Instant after = Instant.now();
    chat.chunk();
    chat.end();

    assertThat(
            Instant.parse(
                (String) added("chat m").get("langfuse.observation.completion_start_time")))
        .isBetween(before, after);
  }

  @Test
  void openInferenceHasAMessageForEachToolResult() {
    Message results =
        Message.of(
            "user", Part.toolResult("a", "1"), Part.toolResult("b", "2"), Part.text("Go on"));
    all(settings -> settings.captureContent(true))
        .chat("acme", "m")
        .run(chat -> chat.inputMessages(List.of(results)));

    assertThat(telemetry.attributes("chat m").get("gen_ai.input.messages"))
        .isEqualTo(
            """
            [{"role":"tool","parts":[{"type":"tool_call_response","id":"a","response":"1"}]},\
            {"role":"tool","parts":[{"type":"tool_call_response","id":"b","response":"2"}]},\
            {"role":"user","parts":[{"type":"text","content":"Go on"}]}]""");
  }

  @Test
  void langSmith() {
    turn(telemetry.spanmint(settings -> settings.profile(Profile.LANGSMITH)));

    assertThat(added("chat m"))
        .containsOnly(
            entry("langsmith.span.kind", "llm"),
            entry("langsmith.metadata.thread_id", "c-1"),
            entry("langsmith.metadata.user_id", "u-7"),
            entry("gen_ai.system", "acme"));
  }

  @Test
  void everyKindOfSpanHasAKind() {
    Spanmint spanmint = all(settings -> {});
    Stream.of(
            spanmint.flow("f"),
            spanmint.step("s"),
            spanmint.tool("t"),
            spanmint.embeddings("acme", "m"),
            spanmint.retrieval(null),
            spanmint.guardrail("g"),
            spanmint.operation("rerank"),
            spanmint.operation("plan"))
        .forEach(builder -> builder.start().end());
    spanmint.operation("summarise").run(span -> span.inputTokens(1).outputTokens(1));

    assertThat(telemetry.spans())
        .extracting(span -> span.getAttributes().get(stringKey("openinference.span.kind")))
        .containsExactly(
            "CHAIN",
            "CHAIN",
            "TOOL",
            "EMBEDDING",
            "RETRIEVER",
            "GUARDRAIL",
            "RERANKER",
            "CHAIN",
            "LLM");
  }

  @ParameterizedTest
  @EnumSource(Conventions.class)
  void eachTokenHasOneKeyThatLangfuseKnows(Conventions edition) {
    turn(all(settings -> settings.conventions(edition)));

    assertThat(telemetry.attributes("chat m").keySet())
        .filteredOn(key -> key.contains("token"))
        .containsOnly(
            "gen_ai.usage.input_tokens",
            "gen_ai.usage.output_tokens",
            "gen_ai.usage.cache_creation.input_tokens",
            "gen_ai.usage.reasoning.output_tokens");
  }

  @Test
  void nestedSpansOfOneCallShowItsCostOnce() {
    Spanmint spanmint = all(settings -> {});
    spanmint
        .chat("acme", "outer")
        .run(
            outer -> {
              spanmint.chat("acme", "m").run(inner -> inner.costUsd(0.5));
              outer.costUsd(0.5);
            });

    assertThat(added("chat m")).containsKeys("llm.cost.total", "langfuse.observation.cost_details");
    assertThat(added("chat outer").keySet()).noneMatch(key -> key.contains("cost"));
  }

  @ParameterizedTest
  @EnumSource(Conventions.class)
  void contentIsRepeatedAsMaskedText(Conventions edition) {
    turn(
        all(
            settings ->
                settings
                    .conventions(edition)
                    .captureContent(true)
                    .masker((key, text) -> text.replace("Cairo", "***"))));

    assertThat(added("execute_tool t"))
        .contains(
            entry("input.value", "{\"city\":\"***\"}"),
            entry("input.mime_type", "application/json"),
            entry("output.value", "\"Sunny in ***\""),
            entry("langfuse.observation.input", "{\"city\":\"***\"}"),
            entry("langfuse.observation.output", "\"Sunny in ***\""));
    assertThat(added("invoke_agent a").get("output.value")).asString().contains("Sunny in ***");
    assertThat(telemetry.everything()).doesNotContain("Cairo");
  }

  @ParameterizedTest
  @EnumSource(names = {"NO_CONTENT", "EVENT_ONLY"})
  void contentStaysOffSpansWhenCaptureSaysSo(ContentCapture capture) {
    turn(all(settings -> settings.captureContent(capture)));

    assertThat(telemetry.spans().toString()).contains("langfuse").doesNotContain("Cairo");
  }

  @Test
  void redactionAndTheLimitHold() {
    all(settings -> settings.captureContent(true).maxContentLength(64))
        .tool("t")
        .input(() -> Fields.of("text", "word ".repeat(100)))
        .redactResult()
        .call(tool -> "secret");

    assertThat(added("execute_tool t").get("input.value")).asString().hasSizeBetween(20, 64);
    assertThat(telemetry.everything()).doesNotContain("secret");
  }

  @Test
  void whatTheUserSetsIsKeptOrRepeated() {
    all(settings -> settings.captureContent(true))
        .retrieval(null)
        .set(stringKey("output.value"), "mine")
        .run(
            span ->
                span.set(GEN_AI_CONVERSATION_ID, "late")
                    .query("rain")
                    .documents(List.of(new Document("d", 1.0))));

    assertThat(added("retrieval"))
        .contains(
            entry("session.id", "late"),
            entry("input.value", "rain"),
            entry("input.mime_type", "text/plain"),
            entry("output.value", "mine"));
  }

  private Spanmint all(Consumer<SpanmintBuilder> settings) {
    return telemetry.spanmint(settings.andThen(builder -> builder.profile(Profile.values())));
  }

  private Map<String, Object> added(String spanName) {
    Map<String, Object> attributes = telemetry.attributes(spanName);
    attributes.keySet().removeIf(key -> !key.matches(PROFILE_KEY));
    return attributes;
  }

  private static void turn(Spanmint spanmint) {
    spanmint
        .agent("a")
        .conversation("c-1")
        .user("u-7")
        .call(
            agent -> {
              spanmint.chat("acme", "m").run(ProfilesTest::reportUsage);
              return spanmint
                  .tool("t")
                  .input(() -> Fields.of("city", "Cairo"))
                  .call(tool -> "Sunny in Cairo");
            });
  }

  private static void reportUsage(ChatSpan chat) {
    chat.inputTokens(100).cacheWriteTokens(30).audioInputTokens(5);
    chat.outputTokens(20).reasoningTokens(7).costUsd(0.5);
  }
}
