package dev.spanmint.samples.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spanmint.Profile;
import dev.spanmint.Spanmint;
import dev.spanmint.mcp.McpTracing;
import dev.spanmint.samples.kit.Latency;
import dev.spanmint.samples.kit.Telemetry;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;

/** An MCP server over stdio. What it would print goes to the file that its argument names. */
public final class TimetableServer {
  static final long COLD_START_MILLIS = 6_000;

  private final Spanmint spanmint;

  private TimetableServer(Spanmint spanmint) {
    this.spanmint = spanmint;
  }

  public static void main(String[] args) throws IOException {
    // Standard output carries the protocol, so no exporter may print there.
    var stdio =
        new StdioServerTransportProvider(McpJsonDefaults.getMapper(), System.in, System.out);
    System.setOut(new PrintStream(args[0], UTF_8));

    // Flushes when the client stops this process.
    OpenTelemetrySdk openTelemetry = Telemetry.start("timetable");
    Runtime.getRuntime().addShutdownHook(new Thread(openTelemetry::close));
    Spanmint spanmint = Spanmint.builder(openTelemetry).profile(Profile.OPENINFERENCE).build();
    TimetableServer server = new TimetableServer(spanmint);
    Latency.pause(COLD_START_MILLIS);

    McpTracing tracing = McpTracing.create(spanmint);
    McpServer.sync(tracing.wrap(stdio))
        .toolCall(
            Tool.builder("find_trains", Map.of("type", "object")).build(),
            (exchange, request) -> server.findTrains(request))
        .build();
  }

  private CallToolResult findTrains(CallToolRequest request) {
    spanmint.retrieval("timetable").run(search -> Latency.pause(120));
    String train = "the 09:12 to " + request.arguments().get("city");
    return CallToolResult.builder().addTextContent(train).build();
  }
}
