package dev.spanmint.mcp;

import static dev.spanmint.mcp.TwoProcesses.PATIENCE;

import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import java.util.Map;
import java.util.function.BiFunction;

/** The ways from a client to a server: both APIs, blocking and reactive, over stdio and HTTP. */
enum Route {
  SYNC_STDIO,
  ASYNC_STDIO,
  SYNC_STREAMABLE_HTTP,
  ASYNC_STATELESS_HTTP,
  MODERN_SYNC_STDIO,
  MODERN_ASYNC_HTTP;

  /** Calls a tool by its name and what it is to do, and gives the text of the result. */
  record Client(BiFunction<String, String, Object> calls, Runnable closer) {
    String call(String tool, String action) {
      return calls.apply(tool, action).toString();
    }
  }

  static CallToolRequest request(String tool, String action) {
    return CallToolRequest.builder(tool).arguments(Map.of("do", action)).build();
  }

  boolean isHttp() {
    return name().endsWith("HTTP");
  }

  Client connect(TwoProcesses both) {
    McpTracing tracing = isHttp() ? both.tracing.withServer(both.http) : both.tracing;
    return switch (this) {
      case SYNC_STDIO -> sync(tracing, stdio(both, "sync"));
      case ASYNC_STDIO -> async(tracing, stdio(both, "async"));
      case SYNC_STREAMABLE_HTTP -> sync(tracing, both.streamable("/streamable"));
      case ASYNC_STATELESS_HTTP -> async(tracing, both.streamable("/stateless"));
      case MODERN_SYNC_STDIO -> {
        var transport = StdioMcpClientTransport.builder(both.stdio("modern")).start();
        var client = tracing.syncClient(transport).roundTimeout(PATIENCE).build();
        yield new Client(
            (tool, action) -> client.tool(tool).arguments(Map.of("do", action)).call(),
            transport::close);
      }
      case MODERN_ASYNC_HTTP -> {
        var transport = HttpClientMcpTransport.builder(both.http.resolve("/modern")).build();
        var client = tracing.asyncClient(transport).roundTimeout(PATIENCE).build();
        yield new Client(
            (tool, action) ->
                client
                    .tool(tool)
                    .arguments(Map.of("do", action))
                    .call()
                    .contextWrite(McpTracing::fromCaller)
                    .block(),
            () -> {});
      }
    };
  }

  private static McpClientTransport stdio(TwoProcesses both, String server) {
    return new StdioClientTransport(both.stdio(server), McpJsonDefaults.getMapper());
  }

  private static Client sync(McpTracing tracing, McpClientTransport transport) {
    McpSyncClient client = tracing.syncClient(transport, PATIENCE).build();
    return new Client(
        (tool, action) -> client.callTool(request(tool, action)), client::closeGracefully);
  }

  private static Client async(McpTracing tracing, McpClientTransport transport) {
    McpAsyncClient client = tracing.asyncClient(transport, PATIENCE).build();
    return new Client(
        (tool, action) ->
            client.callTool(request(tool, action)).contextWrite(McpTracing::fromCaller).block(),
        () -> client.closeGracefully().block());
  }
}
