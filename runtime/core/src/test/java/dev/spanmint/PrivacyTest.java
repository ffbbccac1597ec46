package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ARGUMENTS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_RESULT;
import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.content.Fields;
import dev.spanmint.content.Message;
import dev.spanmint.content.ToolDefinition;
import io.opentelemetry.context.Scope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PrivacyTest {
  private static final String MARKER = "s3cr3t";

  @AutoClose final Telemetry telemetry = new Telemetry();
  private final List<String> planted = new ArrayList<>();

  @ParameterizedTest
  @EnumSource(Conventions.class)
  void nothingPrivateLeavesByDefault(Conventions conventions) {
    plantMarkersEverywhere(
        telemetry.spanmint(it -> it.conventions(conventions).estimator(TokenEstimator.simple())));

    assertThat(telemetry.logged).isNotEmpty();
    assertThat(telemetry.everything()).contains("java.io.IOException").doesNotContain(MARKER);
  }

  /** Shows that the search above would find each marker. */
  @ParameterizedTest
  @EnumSource(Conventions.class)
  void withCaptureOnEveryMarkerLeaves(Conventions conventions) {
    plantMarkersEverywhere(
        telemetry.spanmint(
            it -> it.conventions(conventions).captureContent(true).captureToolDefinitions(true)));

    assertThat(telemetry.everything()).contains(planted);
    assertThat(telemetry.logged.toString()).doesNotContain(MARKER);
  }

  @Test
  void aScopeWinsOverTheBuilder() {
    Spanmint on = telemetry.spanmint(it -> it.captureContent(ContentCapture.SPAN_AND_EVENT));
    Spanmint off = telemetry.spanmint();
    try (Scope turn = on.scope().captureContent(false).makeCurrent()) {
      plantMarkersEverywhere(on);
    }
    try (Scope turn = off.scope().captureContent(true).makeCurrent()) {
      off.tool("shown").call(tool -> "sunny");
    }

    assertThat(telemetry.everything()).doesNotContain(MARKER);
    assertThat(telemetry.attributes("execute_tool shown"))
        .containsEntry("gen_ai.tool.call.result", "\"sunny\"");
  }

  @Test
  void eventOnlyKeepsContentOffSpans() {
    plantMarkersEverywhere(telemetry.spanmint(it -> it.captureContent(ContentCapture.EVENT_ONLY)));

    assertThat(telemetry.spans().toString()).doesNotContain(MARKER);
    assertThat(telemetry.events("gen_ai.client.inference.operation.details").toString())
        .contains(MARKER + "-prompt", MARKER + "-reply");
  }

  @Test
  void theMaskerSeesEveryMarker() {
    plantMarkersEverywhere(
        telemetry.spanmint(
            it ->
                it.captureContent(ContentCapture.SPAN_AND_EVENT)
                    .masker((key, text) -> text.replace(MARKER, "#"))));

    assertThat(telemetry.everything()).contains("#-prompt").doesNotContain(MARKER);
  }

  @Test
  void aRedactedResultIsNeverCaptured() {
    Spanmint spanmint = telemetry.spanmint(it -> it.captureContent(true));

    spanmint.tool("value").redactResult().call(tool -> MARKER);
    spanmint
        .tool("future")
        .redactResult()
        .start()
        .endWith(CompletableFuture.completedFuture(MARKER));
    assertThat(
            spanmint.agent("stream").redactResult().callStream(agent -> Stream.of(MARKER)).toList())
        .hasSize(1);

    assertThat(telemetry.spans()).hasSize(3);
    assertThat(telemetry.everything()).doesNotContain(MARKER);
  }

  private void plantMarkersEverywhere(Spanmint spanmint) {
    spanmint
        .agent("a")
        .input(() -> Fields.of("question", MARKER + "-question"))
        .call(
            agent -> {
              agent.systemInstructions(marker("role"));
              spanmint
                  .chat("acme", "m")
                  .run(
                      chat ->
                          chat.systemInstructions(marker("instructions"))
                              .inputMessages(List.of(Message.user(marker("prompt"))))
                              .toolDefinitions(
                                  List.of(new ToolDefinition("t", marker("definition"), null)))
                              .outputMessages(List.of(Message.assistant(marker("reply")))));
              Fields arguments = Fields.of("city", marker("argument"));
              spanmint.tool("t").input(() -> arguments).call(tool -> marker("result"));
              spanmint
                  .tool("by key")
                  .set(GEN_AI_TOOL_CALL_ARGUMENTS, marker("early key"))
                  .run(
                      tool ->
                          tool.set(GEN_AI_TOOL_CALL_RESULT, marker("late key"))
                              .set(stringKey("gen_ai.prompt"), marker("retired key")));
              spanmint.retrieval("kb").run(search -> search.query(marker("query")));
              spanmint
                  .operation("search_memory")
                  .call(search -> List.of(Map.of("content", marker("memory"))));
              assertThat(
                      spanmint
                          .chat("acme", "m")
                          .callStream(chat -> Stream.of(marker("chunk")))
                          .toList())
                  .hasSize(1);
              spanmint.evaluation("e").explanation(marker("explanation")).emit();

              IOException failure =
                  new IOException(marker("message"), new IllegalStateException(marker("cause")));
              failure.addSuppressed(new IllegalArgumentException(marker("suppressed")));
              spanmint.tool("failing").start().fail(failure);
              spanmint
                  .tool("faulty")
                  .onResult(
                      (tool, result) -> {
                        throw new IllegalStateException(MARKER);
                      })
                  .call(tool -> 1);
              return marker("answer");
            });
    marker("question");
  }

  private String marker(String place) {
    planted.add(MARKER + "-" + place);
    return MARKER + "-" + place;
  }
}
