package dev.spanmint.soak.adapters;

import dev.spanmint.Spanmint;
import dev.spanmint.mcp.McpTracing;
import dev.spanmint.soak.Fate;
import dev.spanmint.soak.Node;
import dev.spanmint.soak.Turn;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.HttpServletStreamableServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Scope;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.Wrapper;
import org.apache.catalina.startup.Tomcat;

/** An agent whose tool is on a server, in one long session. The turn's ids cross with the call. */
final class Mcp extends Scenario {
  private final Spanmint spanmint = ledger.getSpanmint();
  private final Tomcat tomcat = new Tomcat();
  private final McpSyncClient client;

  Mcp() {
    McpTracing tracing = McpTracing.create(spanmint);
    var servlet =
        HttpServletStreamableServerTransportProvider.builder().mcpEndpoint("/mcp").build();
    McpServer.sync(tracing.wrap(servlet))
        .toolCall(
            Tool.builder("t", Map.of("type", "object")).build(),
            (exchange, request) -> serve(request))
        .build();
    tomcat.setBaseDir("target/tomcat");
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    Wrapper mounted = Tomcat.addServlet(tomcat.addContext("", null), "mcp", servlet);
    mounted.setAsyncSupported(true);
    mounted.addMapping("/mcp");
    try {
      tomcat.start();
    } catch (LifecycleException e) {
      throw new IllegalStateException(e);
    }
    String url = "http://127.0.0.1:" + tomcat.getConnector().getLocalPort();
    client =
        tracing
            .syncClient(
                HttpClientStreamableHttpTransport.builder(url).build(), Duration.ofMinutes(1))
            .build();
    // The handshake is in no turn, so it is left unsampled.
    SpanContext unsampled =
        SpanContext.create(
            "1".repeat(32), "1".repeat(16), TraceFlags.getDefault(), TraceState.getDefault());
    try (Scope scope = Span.wrap(unsampled).makeCurrent()) {
      client.initialize();
    }
  }

  private CallToolResult serve(CallToolRequest request) {
    spanmint.retrieval("r").run(search -> {});
    boolean fails = request.arguments().get("fate").equals(Fate.FAILS.name());
    return CallToolResult.builder().addTextContent("Done").isError(fails).build();
  }

  @Override
  void take(long number) {
    Turn turn = new Turn(number, /* canBeAbandoned= */ false);
    Fate fate = turn.getFate() == Fate.FAILS ? Fate.FAILS : Fate.SUCCEEDS;
    Node served =
        new Node("tools/call t", fate).over(List.of(new Node("retrieval r", Fate.SUCCEEDS)));
    Node tool = new Node("execute_tool t", fate, null, turn.expectedTool().getPicodollars());
    Node expected = turn.expectedAgent("a", fate, List.of(tool.over(List.of(served))));
    expect(turn, expected, () -> turn.agent(spanmint).run(agent -> callTool(fate)));
  }

  private void callTool(Fate fate) {
    var request = CallToolRequest.builder("t").arguments(Map.of("fate", fate.name())).build();
    if (spanmint
        .tool("t")
        .costUsd(Turn.TOOL_USD)
        .call(tool -> client.callTool(request))
        .isError()) {
      throw new Turn.PlannedFailure();
    }
  }

  @Override
  public void close() {
    client.close();
    try {
      tomcat.stop();
      tomcat.destroy();
    } catch (LifecycleException e) {
      throw new IllegalStateException(e);
    }
  }
}
