package dev.spanmint.springboot.mcp;

import dev.spanmint.mcp.McpTracing;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.McpStreamableServerTransportProvider;

/** Traces a starter's server. */
final class Servers {
  private Servers() {}

  /** Wraps a transport as the kind that the starter will take it for. */
  static Object traced(McpTracing tracing, Class<?> parameter, Object transport) {
    if (parameter == McpStatelessServerTransport.class) {
      return tracing.wrap((McpStatelessServerTransport) transport);
    }
    return transport instanceof McpStreamableServerTransportProvider streamable
        ? tracing.wrap(streamable)
        : tracing.wrap((McpServerTransportProvider) transport);
  }
}
