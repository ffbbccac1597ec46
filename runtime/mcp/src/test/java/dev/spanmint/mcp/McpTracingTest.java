package dev.spanmint.mcp;

import static dev.spanmint.mcp.Route.request;
import static dev.spanmint.mcp.TwoProcesses.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.spanmint.Spanmint;
import dev.spanmint.reactor.ReactorTracing;
import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpStreamableServerSession;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.metrics.data.MetricData;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class McpTracingTest {
  private static final String CALL = "tools/call act";
  private static final Map<Route, Route.Client> clients = new EnumMap<>(Route.class);
  private static TwoProcesses both;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    both = new TwoProcesses(folder);
  }

  @AfterAll
  static void stop() {
    try (TwoProcesses closing = both) {
      clients.values().forEach(client -> client.closer().run());
    }
  }

  @ParameterizedTest
  @EnumSource
  void oneTraceRunsThroughBothProcesses(Route route) {
    RemoteSpan agent =
        both.inAgent(
            () -> {
              Context before = Context.current();
              assertThat(client(route).call("act", "secret")).contains("traceparent=00-");
              assertThat(Context.current()).isSameAs(before);
            });

    RemoteSpan client = both.child(agent, CALL);
    RemoteSpan server = both.child(client, CALL);
    assertThat(both.child(server, "flow.node work").trace()).isEqualTo(agent.trace());
    assertThat(List.of(client.kind(), server.kind())).containsExactly("CLIENT", "SERVER");
    assertThat(List.of(client, server))
        .allSatisfy(
            span -> {
              assertThat(span.status()).isEqualTo("UNSET");
              assertThat(span.toString()).doesNotContain("secret", "cancelled");
              assertThat(span.attributes())
                  .contains(
                      entry("mcp.method.name", "tools/call"),
                      entry("gen_ai.operation.name", "execute_tool"),
                      entry("gen_ai.tool.name", "act"),
                      entry("network.transport", route.isHttp() ? "tcp" : "pipe"),
                      entry("jsonrpc.request.id", client.attributes().get("jsonrpc.request.id")));
            });
    assertThat(client.attributes().get("mcp.protocol.version")).matches("20\\d\\d-\\d\\d-\\d\\d");
    if (route.isHttp()) {
      assertThat(client.attributes()).containsEntry("server.port", "" + both.http.getPort());
      assertThat(both.await("link", span -> server.links().contains(span.id())).name())
          .isEqualTo("POST");
    } else {
      assertThat(server.links()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void isErrorIsAToolError(Route route) {
    RemoteSpan agent = both.inAgent(() -> client(route).call("act", "refuse"));

    assertBothEndsFailed(both.child(agent, CALL), "tool_error");
  }

  /** Over HTTP, the modern client refuses an unlisted tool without asking. */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "MODERN_ASYNC_HTTP")
  void aJsonRpcErrorGivesItsCodeAndNotItsMessage(Route route) {
    RemoteSpan agent =
        both.inAgent(() -> assertThatThrownBy(() -> client(route).call("missing", "secret")));

    RemoteSpan client = both.child(agent, "tools/call missing");
    assertBothEndsFailed(client, "-32602");
    assertThat(client.attributes()).containsEntry("rpc.response.status_code", "-32602");
  }

  /** Traced or not, the Streamable HTTP servlet now and then cuts such a response short. */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SYNC_STREAMABLE_HTTP")
  void aHandlerThatThrowsIsAnInternalError(Route route) {
    RemoteSpan agent =
        both.inAgent(() -> assertThatThrownBy(() -> client(route).call("act", "throw")));

    assertBothEndsFailed(both.child(agent, CALL), "-32603");
  }

  @ParameterizedTest
  @EnumSource
  void oneExecutionHasOneExecuteToolSpanInEachProcess(Route route) {
    RemoteSpan agent =
        both.inAgent(
            () -> both.spanmint.tool("act").run(tool -> client(route).call("act", "use a tool")));

    RemoteSpan tool = both.child(agent, "execute_tool act");
    RemoteSpan server = both.child(tool, CALL);
    assertThat(tool.attributes()).containsEntry("mcp.method.name", "tools/call");
    assertThat(server.kind()).isEqualTo("SERVER");
    assertThat(server.attributes()).doesNotContainKey("gen_ai.operation.name");
    assertThat(both.children(server)).contains("execute_tool act");
  }

  @ParameterizedTest
  @EnumSource(names = {"MODERN_SYNC_STDIO", "MODERN_ASYNC_HTTP"})
  void aStreamedResponseEndsTheSpan(Route route) {
    RemoteSpan agent = both.inAgent(() -> client(route).call("act", "stream"));

    RemoteSpan server = both.child(both.child(agent, CALL), CALL);
    assertThat(server.attributes()).doesNotContainKey("spanmint.cancelled");
    assertThat(both.children(server)).containsExactly("flow.node work");
  }

  @ParameterizedTest
  @EnumSource(names = {"SYNC_STDIO", "SYNC_STREAMABLE_HTTP"})
  void whatAServerSendsHasAClientSpanThereAndAServerSpanHere(Route route) {
    RemoteSpan agent = both.inAgent(() -> client(route).call("act", "call back"));

    RemoteSpan server = both.child(both.child(agent, CALL), CALL);
    for (String method : List.of("notifications/progress", "ping")) {
      RemoteSpan sent = both.child(server, method);
      assertThat(sent.kind()).isEqualTo("CLIENT");
      assertThat(sent.attributes()).doesNotContainKey("spanmint.cancelled");
      assertThat(both.child(sent, method).kind()).isEqualTo("SERVER");
    }
  }

  @Test
  void callersWhoWaitForOneHandshakeKeepTheirOwnTraces() {
    McpSyncClient client =
        both.tracing.syncClient(both.streamable("/streamable"), PATIENCE).build();
    List<CompletableFuture<RemoteSpan>> callers =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> both.inAgent(() -> client.callTool(request("act", "echo"))),
                        task -> new Thread(task).start()))
            .toList();
    List<RemoteSpan> agents = callers.stream().map(CompletableFuture::join).toList();
    both.metrics.collectAllMetrics();
    client.closeGracefully();

    assertThat(agents).allSatisfy(agent -> assertThat(both.children(agent)).containsOnlyOnce(CALL));
    List<RemoteSpan> first =
        agents.stream().filter(agent -> both.children(agent).contains("initialize")).toList();
    assertThat(first).hasSize(1);
    for (String method : List.of("initialize", "notifications/initialized")) {
      assertThat(both.child(both.child(first.get(0), method), method).attributes())
          .containsKeys("mcp.session.id", "mcp.protocol.version");
    }
    assertThat(both.metrics.collectAllMetrics())
        .extracting(MetricData::getName)
        .contains("mcp.client.session.duration");
  }

  @Test
  void onlyTheContextIsAddedToWhatIsSent() {
    Map<String, Object> arguments = new LinkedHashMap<>();
    arguments.put("float", 0.1f);
    arguments.put("decimal", new BigDecimal("1.10"));
    arguments.put("bytes", new byte[] {1, 2});
    arguments.put("none", null);
    arguments.put("nested", List.of(Map.of("big", Long.MAX_VALUE)));
    CallToolRequest request = new CallToolRequest("act", arguments, Map.of("progressToken", 7));
    List<String> bodies = new ArrayList<>();
    for (boolean traced : List.of(false, true)) {
      McpClientTransport transport =
          HttpClientStreamableHttpTransport.builder(both.http.toString())
              .endpoint("/untraced")
              .addHttpRequestCustomizer(
                  (builder, method, uri, body, context) -> {
                    if (body != null && body.contains("tools/call")) {
                      bodies.add(body.replaceAll("\"id\":\"[^\"]*\"", ""));
                    }
                  })
              .build();
      try (McpSyncClient client =
          McpClient.sync(traced ? both.tracing.wrap(transport, PATIENCE) : transport).build()) {
        client.callTool(request);
      }
    }

    assertThat(bodies.get(1)).containsPattern(",\"traceparent\":\"00-\\w{32}-\\w{16}-0\\d\"");
    assertThat(bodies.get(1).replaceAll(",\"traceparent\":\"[^\"]*\"", ""))
        .isEqualTo(bodies.get(0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "00-nonsense"})
  void withoutUsableContextTheServerSpanIsTheTransportsChild(String traceparent) {
    Map<String, Object> meta = traceparent.isEmpty() ? null : Map.of("traceparent", traceparent);
    String tool = "unknown-" + traceparent.length();
    try (McpSyncClient untraced = McpClient.sync(both.streamable("/streamable")).build()) {
      var result = untraced.callTool(new CallToolRequest("act", Map.of("do", "echo"), meta));
      assertThat(((TextContent) result.content().get(0)).text()).startsWith("{do=echo}");
      assertThatThrownBy(() -> untraced.callTool(new CallToolRequest(tool, Map.of(), meta)));
    }

    RemoteSpan server = both.await(tool, span -> span.name().equals("tools/call " + tool));
    assertThat(both.await("parent", span -> span.id().equals(server.parent())).name())
        .isEqualTo("POST");
    assertThat(server.links()).isEmpty();
  }

  @Test
  void aRequestThatTimesOutEndsItsSpan() {
    McpClientTransport transport = both.streamable("/streamable");
    Duration timeout = Duration.ofSeconds(1);
    // The handshake gets all the time that it needs, and the call's span no more than its own.
    McpAsyncClient client =
        McpClient.async(both.tracing.wrap(transport, timeout)).requestTimeout(PATIENCE).build();
    client.initialize().block();

    RemoteSpan agent =
        both.inAgent(() -> client.callTool(request("act", "hang")).onErrorComplete().subscribe());

    assertThat(both.child(agent, CALL).attributes())
        .containsEntry("error.type", TimeoutException.class.getName());
    client.close();
  }

  @Test
  void aServerThatNeverAnswersTimesTheHandshakeOut() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      var transport =
          HttpClientStreamableHttpTransport.builder("http://localhost:" + silent.getLocalPort());
      try (McpSyncClient client =
          both.tracing.syncClient(transport.build(), Duration.ofMillis(200)).build()) {
        RemoteSpan agent = both.inAgent(() -> assertThatThrownBy(client::initialize));

        assertThat(both.child(agent, "initialize").attributes())
            .containsEntry("error.type", TimeoutException.class.getName());
      }
    }
  }

  @Test
  void aTracedMonoIsTheParentEvenAfterTheHandshake() {
    McpAsyncClient client =
        both.tracing.asyncClient(both.streamable("/streamable"), PATIENCE).build();

    RemoteSpan agent =
        both.inAgent(
            () ->
                ReactorTracing.mono(
                        both.spanmint.tool("act"), tool -> client.callTool(request("act", "echo")))
                    .block());
    client.closeGracefully().block();

    assertThat(both.children(both.child(agent, "execute_tool act")))
        .containsExactlyInAnyOrder("initialize", "notifications/initialized", CALL);
  }

  @Test
  void closingAClientCancelsWhatItWaitsFor() {
    McpAsyncClient client =
        both.tracing.asyncClient(both.streamable("/streamable"), PATIENCE).build();
    client.initialize().block();

    RemoteSpan agent =
        both.inAgent(() -> client.callTool(request("act", "hang")).onErrorComplete().subscribe());
    client.closeGracefully().onErrorComplete().block();

    RemoteSpan call = both.child(agent, CALL);
    assertThat(call.attributes()).containsEntry("spanmint.cancelled", "true");
    assertThat(call.status()).isEqualTo("UNSET");
  }

  @Test
  void aModernClientsTimeOutAndCancellationEndItsSpans() {
    var client =
        both.tracing
            .asyncClient(HttpClientMcpTransport.builder(both.http.resolve("/modern")).build())
            .roundTimeout(PATIENCE)
            .build();
    client.tools().list().block();
    var hang = client.tool("act").arguments(Map.of("do", "hang"));

    RemoteSpan cancelled = both.inAgent(() -> hang.call().subscribe().dispose());
    RemoteSpan late =
        both.inAgent(
            () -> hang.roundTimeout(Duration.ofMillis(50)).call().onErrorComplete().block());

    assertThat(both.child(cancelled, CALL).attributes())
        .containsEntry("spanmint.cancelled", "true");
    assertThat(both.child(late, CALL).attributes().get("error.type"))
        .endsWith("McpTimeoutException");
  }

  @Test
  void anHttpRefusalGivesItsStatus() {
    McpSyncClient session =
        both.tracing.syncClient(both.streamable("/forbidden"), PATIENCE).build();
    var modern =
        both.tracing
            .syncClient(HttpClientMcpTransport.builder(both.http.resolve("/forbidden")).build())
            .build();

    RemoteSpan agent =
        both.inAgent(
            () -> {
              assertThatThrownBy(session::initialize);
              assertThatThrownBy(modern::discover);
            });

    assertThat(both.child(agent, "initialize").attributes()).containsEntry("error.type", "403");
    assertThat(both.child(agent, "server/discover").attributes())
        .containsEntry("error.type", "403");
  }

  @Test
  void aStdioServerWritesOnlyItsResponses() throws Exception {
    Process server = both.start("sync");
    try (PrintStream in = new PrintStream(server.getOutputStream(), true, UTF_8);
        BufferedReader out = server.inputReader(UTF_8)) {
      in.println("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\",\"params\":[1]}");
      in.println("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\",\"params\":{\"_meta\":\"x\"}}");
      assertThat(out.readLine()).isEqualTo("{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{}}");
      in.println(
          "{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"nope\",\"params\":{\"_meta\":{\"traceparent\":7}}}");
      assertThat(out.readLine()).startsWith("{\"jsonrpc\":\"2.0\",\"id\":2,\"error\":");
      server.getOutputStream().close();
      assertThat(out.readLine()).isNull();
    } finally {
      server.destroyForcibly().waitFor();
    }
    assertThat(both.await("nope", span -> span.name().equals("nope")).attributes())
        .containsEntry("error.type", "-32601");
  }

  @Test
  void wrapsOnceAndOnlyIfSomethingIsRecorded() {
    McpClientTransport plain = both.streamable("/streamable");
    McpClientTransport traced = both.tracing.wrap(plain, PATIENCE);

    assertThat(both.tracing.wrap(traced, PATIENCE)).isSameAs(traced).isNotSameAs(plain);
    assertThat(McpTracing.create(Spanmint.noop()).wrap(plain, PATIENCE)).isSameAs(plain);
    assertThatThrownBy(() -> both.tracing.wrap(plain, Duration.ZERO)).hasMessageContaining("PT0S");
    assertThatThrownBy(() -> both.tracing.withServer(URI.create("localhost:80")))
        .hasMessageContaining("no host");
  }

  /** A method that a newer SDK adds would otherwise run on the wrapper's empty state. */
  @Test
  void theSessionWrappersDelegateAllThatHasState() {
    assertThat(inherited(TracedSession.class, McpServerSession.class)).containsExactly("getId");
    assertThat(inherited(TracedStreamableSession.class, McpStreamableServerSession.class))
        .containsExactly("getId");
  }

  private static List<String> inherited(Class<?> wrapper, Class<?> session) {
    return Arrays.stream(wrapper.getMethods())
        .filter(method -> method.getDeclaringClass() == session)
        .map(Method::getName)
        .toList();
  }

  private static void assertBothEndsFailed(RemoteSpan client, String errorType) {
    assertThat(List.of(client, both.child(client, client.name())))
        .allSatisfy(
            span -> {
              assertThat(span.attributes()).containsEntry("error.type", errorType);
              assertThat(span.status()).isEqualTo("ERROR");
            });
  }

  private static Route.Client client(Route route) {
    return clients.computeIfAbsent(route, absent -> route.connect(both));
  }
}
