package dev.spanmint.mcp;

import dev.spanmint.ChatSpan;
import dev.spanmint.Spanmint;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import io.modelcontextprotocol.server.McpServerFeatures.AsyncToolSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerFeatures;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ProgressNotification;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Mono;

/** One tool, {@code act}, for each kind of server. Its argument {@code do} says what it does. */
final class TestTools {
  private static final Map<String, Object> SCHEMA = Map.of("type", "object");
  private static final Tool TOOL = Tool.builder("act", SCHEMA).build();

  private final Spanmint spanmint;

  TestTools(Spanmint spanmint) {
    this.spanmint = spanmint;
  }

  SyncToolSpecification sync() {
    return new SyncToolSpecification(
        TOOL,
        (exchange, request) -> {
          if (asks(request.arguments(), "call back")) {
            exchange.progressNotification(ProgressNotification.builder("p", 0.5).build());
            exchange.ping();
          }
          return result(request);
        });
  }

  AsyncToolSpecification async() {
    return new AsyncToolSpecification(
        TOOL, (exchange, request) -> Mono.delay(Duration.ofMillis(1)).map(due -> result(request)));
  }

  McpStatelessServerFeatures.SyncToolSpecification stateless() {
    return new McpStatelessServerFeatures.SyncToolSpecification(
        TOOL, (context, request) -> result(request));
  }

  McpServer modern() {
    return McpServer.builder()
        .serverInfo(
            io.modelcontextprotocol.modern.McpSchema.Implementation.builder("test", "1").build())
        .feature(ToolsFeature.ofSync(new ModernTools()))
        .build();
  }

  private CallToolResult result(CallToolRequest request) {
    return CallToolResult.builder()
        .addTextContent(act(request.arguments(), request.meta()))
        .isError(asks(request.arguments(), "refuse"))
        .build();
  }

  /** Answers with the arguments and the {@code _meta} that it was sent. */
  private String act(Map<String, Object> arguments, Map<String, Object> meta) {
    if (asks(arguments, "throw")) {
      throw new IllegalStateException("secret");
    } else if (asks(arguments, "hang")) {
      new CompletableFuture<Void>().join();
    } else if (asks(arguments, "use a tool")) {
      spanmint.tool("act").run(tool -> {});
    } else if (arguments.get("do") instanceof String provider && provider.startsWith("http:")) {
      askModel(URI.create(provider));
    }
    spanmint.step("work").run(step -> {});
    return arguments + " " + new TreeMap<>(meta == null ? Map.of() : meta);
  }

  /** Asks twice: with the model's span current, and as a listener does, without. */
  void askModel(URI provider) {
    spanmint
        .agent("far")
        .run(
            agent -> {
              spanmint.chat("openai", "m").run(chat -> PlainHttp.post(provider, "{}"));
              ChatSpan chat = spanmint.chat("openai", "m").start();
              PlainHttp.post(provider, "{}");
              chat.end();
            });
  }

  private static boolean asks(Map<String, Object> arguments, String action) {
    return action.equals(arguments.get("do"));
  }

  private final class ModernTools implements McpSyncToolRepository {
    private final io.modelcontextprotocol.modern.McpSchema.Tool tool =
        io.modelcontextprotocol.modern.McpSchema.Tool.builder("act", SCHEMA).build();

    @Override
    public ToolsPage list(McpRequestContext context, String cursor) {
      return ToolsPage.of(List.of(tool));
    }

    @Override
    public McpSyncTool find(McpRequestContext ignored, String name) {
      return !name.equals("act")
          ? null
          : McpSyncTool.of(
              tool,
              (context, request) ->
                  asks(request.arguments(), "stream")
                      ? McpSyncResponse.streaming(notifier -> result(request))
                      : McpSyncResponse.result(result(request)));
    }

    private io.modelcontextprotocol.modern.McpSchema.CallToolResult result(
        io.modelcontextprotocol.modern.McpSchema.CallToolRequest request) {
      String text = act(request.arguments(), request.meta());
      return io.modelcontextprotocol.modern.McpSchema.CallToolResult.builder()
          .addContent(new io.modelcontextprotocol.modern.McpSchema.TextContent(null, text, null))
          .isError(asks(request.arguments(), "refuse"))
          .build();
    }
  }
}
