package dev.spanmint.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.spanmint.Conventions;
import dev.spanmint.Profile;
import dev.spanmint.Spanmint;
import dev.spanmint.fixtures.Telemetry;
import dev.spanmint.fixtures.Warnings;
import dev.spanmint.spi.Proxies;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.opentelemetry.api.baggage.Baggage;
import io.opentelemetry.api.baggage.propagation.W3CBaggagePropagator;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;

class McpCallTest {
  private static final String TRACE = "0af7651916cd43dd8448eb211c80319c";
  private static final String PARENT = "00-" + TRACE + "-b7ad6b7169203331-01";
  private static final Map<String, ?> FIND = Map.of("name", "find", "arguments", Map.of("q", "x"));

  private final Telemetry telemetry = new Telemetry();

  @ParameterizedTest
  @CsvSource({
    "V1_41,     true,  -32602, rpc.response.status_code, -32602",
    "V1_41,     false, -32602, rpc.response.status_code, -32602",
    "GENAI_0_1, true,  -32602, rpc.status_code,          -32602",
    "GENAI_0_1, false, -32602, rpc.status_code,",
    "GENAI_0_1, false, -32603, rpc.status_code,          -32603"
  })
  void errorCodes(Conventions edition, boolean sent, int code, String key, String errorType) {
    Spanmint spanmint = telemetry.builder().conventions(edition).build();
    (sent ? send(spanmint) : receive(spanmint, FIND)).error(code, "secret");

    assertThat(telemetry.attributes("tools/call find")).containsEntry(key, "" + code);
    assertThat(telemetry.attributes("tools/call find").get("error.type")).isEqualTo(errorType);
    assertThat(telemetry.span("tools/call find").getStatus().getStatusCode())
        .isEqualTo(errorType == null ? StatusCode.UNSET : StatusCode.ERROR);
    assertThat(telemetry.everything()).doesNotContain("secret");
  }

  @Test
  void withCaptureTheErrorMessageDescribesTheStatus() {
    send(telemetry
            .builder()
            .captureContent(true)
            .masker((key, text) -> text.replace('7', '*'))
            .build())
        .error(-32603, "No user 7");

    assertThat(telemetry.span("tools/call find").getStatus().getDescription())
        .isEqualTo("No user *");
  }

  @ParameterizedTest
  @EnumSource(Conventions.class)
  void metricsHaveNoIds(Conventions edition) {
    McpConnection client =
        McpConnection.ofClient(telemetry.builder().conventions(edition).build())
            .overHttp()
            .server("mcp.example", 443)
            .sessionId("s-1");
    client.openSession();
    client
        .send("initialize", 0, () -> null, Context.root())
        .result(false, () -> Map.of("protocolVersion", "2025-11-25"));
    client.send("tools/call", 1, () -> FIND, Context.root()).result(true, Map::of);
    client.closeSession();
    client.closeSession();

    Map<String, Object> expected = new HashMap<>();
    expected.putAll(Map.of("server.address", "mcp.example", "server.port", 443L));
    expected.putAll(Map.of("mcp.protocol.version", "2025-11-25", "network.protocol.name", "http"));
    if (edition == Conventions.V1_41) {
      expected.put("network.transport", "tcp");
    }
    assertThat(series("mcp.client.session.duration")).containsExactly(expected);
    assertThat(telemetry.samples("mcp.client.session.duration")).isEqualTo(1);
    expected.putAll(Map.of("network.transport", "tcp", "mcp.method.name", "tools/call"));
    expected.putAll(Map.of("gen_ai.operation.name", "execute_tool", "gen_ai.tool.name", "find"));
    expected.put("error.type", "tool_error");
    assertThat(series("mcp.client.operation.duration")).hasSize(2).contains(expected);
  }

  @Test
  void aFailedHandshakeFailsTheSession() {
    McpConnection server = McpConnection.ofServer(telemetry.builder().build());
    server.openSession();
    server.receive("initialize", 0, () -> null, Context.root()).error(-32603, null);
    server.closeSession();

    assertThat(series("mcp.server.session.duration"))
        .containsExactly(Map.of("error.type", "-32603"));
    assertThat(telemetry.samples("mcp.server.operation.duration")).isEqualTo(1);
  }

  @Test
  void contentHasMediaAsItsSize() {
    send(telemetry.builder().captureContent(true).build())
        .result(
            false,
            () ->
                Map.of(
                    "content",
                    List.of(Map.of("data", "AAAA"), Map.of("resource", Map.of("blob", "AA==")))));

    assertThat(telemetry.attributes("tools/call find"))
        .contains(
            entry("gen_ai.tool.call.arguments", "{\"q\":\"x\"}"),
            entry(
                "gen_ai.tool.call.result",
                "{\"content\":[{\"size\":3},{\"resource\":{\"size\":1}}]}"));
  }

  @ParameterizedTest
  @EnumSource(Conventions.class)
  void onlyTheLatestEditionHasContentOnTheReceiverAndPrompts(Conventions edition) {
    Spanmint spanmint = telemetry.builder().conventions(edition).captureContent(true).build();
    receive(spanmint, FIND).result(false, () -> Map.of("structuredContent", Map.of("n", 1)));
    McpConnection.ofClient(spanmint).send("prompts/get", 2, () -> FIND, Context.root()).end();

    boolean latest = edition == Conventions.GENAI_0_1;
    assertThat(telemetry.attributes("tools/call find").keySet())
        .filteredOn(key -> key.startsWith("gen_ai.tool.call."))
        .hasSize(latest ? 2 : 0);
    Map<String, Object> prompt = telemetry.attributes("prompts/get find");
    assertThat(prompt).containsEntry("gen_ai.prompt.name", "find");
    assertThat(prompt).doesNotContainKey("gen_ai.operation.name");
    assertThat(prompt.containsKey("gen_ai.prompt.variables")).isEqualTo(latest);
  }

  @ParameterizedTest
  @CsvSource({
    "postgres://ann:p@ss@db/orders?token=t#f, postgres://db/orders",
    "postgres://ann:p#s?s@db/orders, postgres://db/orders",
    "file:///home/ann@work/a.txt, file:///home/ann@work/a.txt",
    "https://hooks.example.com/services/T01/B02/q7ZxK2mN9pLw4RtY8vBc1DfG, https://hooks.example.com/...",
    "https://example.com/orders/9f1c2b7e-5d3a-4c8f-a1b2-3c4d5e6f7a8b, https://example.com/orders/9f1c2b7e-5d3a-4c8f-a1b2-3c4d5e6f7a8b",
    "data:text/plain;private, data:"
  })
  void aResourceUriLosesItsSecrets(String uri, String recorded) {
    McpConnection client = McpConnection.ofClient(telemetry.builder().build());
    client.send("resources/read", 1, () -> Map.of("uri", uri), Context.root()).end();

    assertThat(telemetry.attributes("resources/read")).containsEntry("mcp.resource.uri", recorded);
    assertThat(telemetry.metrics().toString()).doesNotContain("mcp.resource.uri");
  }

  @Test
  void traceStateTravelsOnAndStaleContextDoesNot() {
    Spanmint spanmint = telemetry.builder().build();
    Map<String, ?> params = Map.of("_meta", Map.of("traceparent", PARENT, "tracestate", "a=1"));
    Context served = receive(spanmint, params).context();

    assertThat(metaSent(spanmint, Map.of(), served)).containsEntry("tracestate", "a=1");
    assertThat(metaSent(spanmint, Map.of(), served).get("traceparent")).asString().contains(TRACE);
    assertThat(metaSent(spanmint, params, Context.root())).containsOnlyKeys("traceparent");
    assertThat(metaSent(spanmint, params, Context.root()).toString()).doesNotContain(TRACE);
  }

  @Test
  void baggageTravelsOnlyIfTheApplicationPropagatesIt() {
    Context context = Context.root().with(Baggage.builder().put("tenant", "t").build());
    Spanmint propagating =
        Spanmint.create(
            OpenTelemetrySdk.builder()
                .setTracerProvider(telemetry.sdk().getSdkTracerProvider())
                .setPropagators(ContextPropagators.create(W3CBaggagePropagator.getInstance()))
                .build());

    assertThat(metaSent(telemetry.builder().build(), Map.of(), context))
        .containsOnlyKeys("traceparent");
    assertThat(metaSent(propagating, Map.of(), context)).containsEntry("baggage", "tenant=t");
  }

  @Test
  void idsJoinTheCallersOwnBaggageInPlaceOfAnyThatWerePassedOn() {
    Spanmint spanmint = telemetry.builder().propagateIds(true).build();
    Map<?, ?> params = Map.of("_meta", Map.of("baggage", "mine=1, spanmint.ids=stale"));

    assertThat(metaSent(spanmint, params, Context.root().with(spanmint.scope().user("ann"))))
        .extractingByKey("baggage")
        .asString()
        .matches("mine=1,spanmint.ids=[^,]*ann[^,]*");
    assertThat(metaSent(spanmint, params, Context.root())).containsEntry("baggage", "mine=1");
  }

  @Test
  void theIdsOfATransportsRequestAreNotThoseOfItsMessages() {
    Spanmint spanmint = telemetry.builder().propagateIds(true).build();
    Baggage opener = Baggage.builder().put("spanmint.ids", "{\"user.id\":\"ann\"}").build();

    McpConnection.ofServer(spanmint).receive("ping", 1, Map::of, Context.root().with(opener)).end();

    assertThat(telemetry.attributes("ping")).doesNotContainKey("user.id");
  }

  @Test
  void aServersAddressIsAsTheOtherAdaptersWriteIt() {
    McpClientTransport refusing =
        Proxies.of(
            McpClientTransport.class,
            HttpClientStreamableHttpTransport.builder("http://127.0.0.1").build(),
            call -> Mono.error(new IOException()));

    McpTracing.create(telemetry.builder().build())
        .withServer(URI.create("https://[::1]/mcp"))
        .wrap(refusing, Duration.ofSeconds(1))
        .sendMessage(new JSONRPCNotification("2.0", "ping", null))
        .onErrorComplete()
        .block();

    assertThat(telemetry.attributes("ping"))
        .contains(entry("server.address", "::1"), entry("server.port", 443L));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anErrorWithNoCodeFailsTheCall(boolean sent) {
    Spanmint spanmint = telemetry.builder().build();

    (sent ? send(spanmint) : receive(spanmint, FIND)).error(null, "No");

    assertThat(telemetry.attributes("tools/call find"))
        .containsEntry("error.type", "_OTHER")
        .doesNotContainKey("rpc.response.status_code");
  }

  @Test
  void paramsThatCannotBeReadAreSentAsTheyAre() {
    McpConnection client = McpConnection.ofClient(telemetry.builder().build());
    Supplier<Map<?, ?>> failing =
        () -> {
          throw new IllegalArgumentException("secret");
        };
    List<String> logged =
        Warnings.during(
            () -> {
              McpCall unreadable = client.send("ping", 1, failing, Context.root());
              unreadable.end();
              assertThat(unreadable.paramsToSend()).isNull();
            });

    assertThat(client.send("ping", 2, () -> Map.of("_meta", 1), Context.root()).paramsToSend())
        .isNull();
    assertThat(telemetry.span("ping").hasEnded()).isTrue();
    assertThat(logged).singleElement().asString().doesNotContain("secret");
  }

  @Test
  void aCallJoinsTheToolOfItsNameAndLeavesItTheContent() {
    Spanmint spanmint = telemetry.builder().captureContent(true).build();
    spanmint
        .tool("find")
        .run(
            tool -> {
              McpCall call = send(spanmint);
              assertThat(Span.fromContext(call.context())).isSameAs(Span.current());
              call.result(true, Map::of);
            });

    assertThat(telemetry.spans()).hasSize(1);
    assertThat(telemetry.attributes("execute_tool find"))
        .contains(entry("jsonrpc.request.id", "1"), entry("error.type", "tool_error"))
        .doesNotContainKey("gen_ai.tool.call.arguments");
    assertThat(telemetry.samples("mcp.client.operation.duration")).isEqualTo(1);
  }

  @Test
  void aRetryHasItsOwnSpanAndItsSuccessClearsTheTool() {
    Spanmint spanmint = telemetry.builder().build();
    spanmint
        .tool("find")
        .run(
            tool -> {
              send(spanmint).error(-32603, null);
              send(spanmint).result(false, Map::of);
            });

    assertThat(telemetry.attributes("execute_tool find")).doesNotContainKey("error.type");
    assertThat(telemetry.attributes("tools/call find")).doesNotContainKey("gen_ai.operation.name");
  }

  @Test
  void aCallInsideAnotherToolIsNoSecondExecution() {
    Spanmint spanmint = telemetry.builder().profile(Profile.OPENINFERENCE).build();
    spanmint.tool("lookup").run(tool -> send(spanmint).result(true, Map::of));

    assertThat(telemetry.attributes("execute_tool lookup"))
        .doesNotContainKeys("mcp.method.name", "error.type");
    assertThat(telemetry.attributes("tools/call find"))
        .contains(entry("openinference.span.kind", "CHAIN"), entry("error.type", "tool_error"))
        .doesNotContainKey("gen_ai.operation.name");
  }

  private List<Map<String, Object>> series(String metric) {
    return telemetry.histogram(metric).stream()
        .map(point -> Telemetry.byName(point.getAttributes()))
        .toList();
  }

  private static Map<Object, Object> metaSent(Spanmint spanmint, Map<?, ?> params, Context parent) {
    Map<?, ?> sent =
        McpConnection.ofClient(spanmint).send("ping", 1, () -> params, parent).paramsToSend();
    return Map.copyOf((Map<?, ?>) sent.get("_meta"));
  }

  private static McpCall send(Spanmint spanmint) {
    return McpConnection.ofClient(spanmint).send("tools/call", 1, () -> FIND, Context.current());
  }

  private static McpCall receive(Spanmint spanmint, Map<?, ?> params) {
    return McpConnection.ofServer(spanmint).receive("tools/call", 1, () -> params, Context.root());
  }
}
