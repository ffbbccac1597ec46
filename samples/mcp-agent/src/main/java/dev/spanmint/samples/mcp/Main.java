package dev.spanmint.samples.mcp;

import com.anthropic.client.AnthropicClient;
import dev.spanmint.Profile;
import dev.spanmint.Spanmint;
import dev.spanmint.anthropic.AnthropicTracing;
import dev.spanmint.mcp.McpTracing;
import dev.spanmint.samples.kit.Claude;
import dev.spanmint.samples.kit.Telemetry;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Plans two trips. The first waits for the timetable server to start, and the second does not. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    Path serverOutput = Files.createTempFile("timetable", ".out");
    try {
      planTwoTrips(serverOutput);
      if (Files.size(serverOutput) > 0) {
        System.err.println("From the timetable server's process:");
        System.out.print(Files.readString(serverOutput));
      }
    } finally {
      Files.delete(serverOutput);
    }
  }

  private static void planTwoTrips(Path serverOutput) throws IOException {
    try (OpenTelemetrySdk openTelemetry = Telemetry.start("trip-planner");
        Claude connection = Claude.connect(Dialogue::replyTo)) {
      Spanmint spanmint = Spanmint.builder(openTelemetry).profile(Profile.OPENINFERENCE).build();
      AnthropicClient claude = AnthropicTracing.wrap(spanmint, connection.client());

      // The server's process starts when the client is first used.
      StdioClientTransport transport = timetableProcess(serverOutput);
      McpTracing tracing = McpTracing.create(spanmint);
      McpSyncClient timetable = tracing.syncClient(transport, Duration.ofMinutes(2)).build();
      try {
        TripAgent agent =
            new TracedTripAgent(
                spanmint, claude, timetable, new TracedHotelAgent(spanmint, claude));
        System.out.println(agent.plan("trip-1", "Plan a Friday in Lyon") + "\n");
        System.out.println(agent.plan("trip-1", "Or else a Friday in Turin") + "\n");
      } finally {
        // Waits for the server to exit, and so for its spans to be exported.
        timetable.closeGracefully();
      }
    }
  }

  /** The process inherits this one's environment, and with it the {@code OTEL_*} settings. */
  private static StdioClientTransport timetableProcess(Path output) {
    ServerParameters command =
        ServerParameters.builder(Path.of(System.getProperty("java.home"), "bin", "java").toString())
            .args(
                "-classpath",
                System.getProperty("java.class.path"),
                TimetableServer.class.getName(),
                output.toString())
            .build();
    StdioClientTransport transport = new StdioClientTransport(command, McpJsonDefaults.getMapper());
    transport.setStdErrorHandler(System.err::println);
    return transport;
  }
}
