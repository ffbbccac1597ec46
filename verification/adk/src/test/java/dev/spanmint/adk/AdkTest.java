package dev.spanmint.adk;

import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_PARTIAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.adk.agents.LlmAgent;
import com.google.adk.models.Gemini;
import com.google.adk.runner.InMemoryRunner;
import com.google.adk.telemetry.Tracing;
import com.google.adk.tools.AgentTool;
import com.google.genai.Client;
import com.google.genai.types.Content;
import com.google.genai.types.HttpOptions;
import com.google.genai.types.Part;
import dev.spanmint.Spanmint;
import dev.spanmint.fixtures.FakeProvider;
import dev.spanmint.sdk.SpanmintSpanProcessor;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The real ADK, against a server on the loopback address. */
class AdkTest {
  private static final String HELLO = "{'text':'Hello'}";
  private static final double COST = 0.00155;

  @AutoClose private final FakeProvider server = new FakeProvider();

  @Test
  void aCallIsPricedWithItsThinking() {
    server.reply(reply(HELLO, "", ""));

    assertCalls(run(agent("boss").build()), 1);
  }

  @Test
  void aCallInsideAToolIsAnotherCall() {
    server.reply(reply("{'functionCall':{'name':'aide','args':{'request':'Hi'}}}", "", ""));
    server.reply(reply(HELLO, "", "")).reply(reply(HELLO, "", ""));

    assertCalls(run(agent("boss").tools(AgentTool.create(agent("aide").build())).build()), 3);
  }

  @Test
  void soIsOneAfterATransfer() {
    server.reply(
        reply(
            "{'functionCall':{'name':'transfer_to_agent','args':{'agent_name':'aide'}}}", "", ""));
    server.reply(reply(HELLO, "", ""));

    assertCalls(run(agent("boss").subAgents(agent("aide").build()).build()), 2);
  }

  @Test
  void aGroundedCallHasNoCost() {
    server.reply(reply(HELLO, ",'groundingMetadata':{'webSearchQueries':['rain']}", ""));

    Attributes totals = run(agent("boss").build());

    assertThat(totals.get(TOTAL_COST_USD)).isNull();
    assertThat(totals.get(TOTAL_PARTIAL)).isTrue();
  }

  @Test
  void aTierIsNotPricedAsTheStandardOne() {
    server.reply(reply(HELLO, "", ",'trafficType':'PROVISIONED_THROUGHPUT'"));

    Attributes totals = run(agent("boss").build());

    assertThat(totals.get(TOTAL_INPUT_TOKENS)).isEqualTo(1000);
    assertThat(totals.get(TOTAL_COST_USD)).isNull();
  }

  private static void assertCalls(Attributes totals, int calls) {
    assertThat(totals.get(TOTAL_INPUT_TOKENS)).isEqualTo(calls * 1000L);
    assertThat(totals.get(TOTAL_OUTPUT_TOKENS)).isEqualTo(calls * 500L);
    assertThat(totals.get(TOTAL_COST_USD)).isCloseTo(calls * COST, within(1e-12));
    assertThat(totals.get(TOTAL_PARTIAL)).isNull();
  }

  private static String reply(String part, String inCandidate, String inUsage) {
    return """
        {'candidates':[{'content':{'role':'model','parts':[%s]},'finishReason':'STOP'%s}],'usageMetadata':
        {'promptTokenCount':1000,'candidatesTokenCount':300,'thoughtsTokenCount':200,'totalTokenCount':1500%s}}"""
        .formatted(part, inCandidate, inUsage);
  }

  private LlmAgent.Builder agent(String name) {
    Client client =
        Client.builder()
            .vertexAI(false)
            .apiKey("fake")
            .httpOptions(HttpOptions.builder().baseUrl(server.url()).build())
            .build();
    return LlmAgent.builder()
        .name(name)
        .description("Helps")
        .model(new Gemini("gemini-2.5-flash", client));
  }

  private static Attributes run(LlmAgent agent) {
    InMemorySpanExporter spans = InMemorySpanExporter.create();
    SdkTracerProvider tracing =
        SdkTracerProvider.builder()
            .addSpanProcessor(SpanmintSpanProcessor.create())
            .addSpanProcessor(SimpleSpanProcessor.create(spans))
            .build();
    Tracing.setTracerForTesting(tracing.get("gcp.vertex.agent"));
    InMemoryRunner runner = new InMemoryRunner(agent);
    String session =
        runner.sessionService().createSession(runner.appName(), "u-7").blockingGet().id();

    Spanmint.create(OpenTelemetrySdk.builder().setTracerProvider(tracing).build())
        .agent("ours")
        .run(
            ours ->
                runner
                    .runAsync("u-7", session, Content.fromParts(Part.fromText("Hi")))
                    .blockingSubscribe());

    return spans.getFinishedSpanItems().stream()
        .filter(span -> span.getName().equals("invoke_agent ours"))
        .findFirst()
        .orElseThrow()
        .getAttributes();
  }
}
