package dev.spanmint.springboot.mcp;

import static java.util.Objects.requireNonNull;

import dev.spanmint.mcp.McpTracing;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.spec.McpClientTransport;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.core.env.Environment;

/**
 * Traces a starter's clients. Each one's builder is changed after the application's customizers,
 * which may set the time-out and the transport context. It has no getters, so its fields are read.
 */
record Clients(McpTracing tracing, Environment environment) {
  /** Returns a stand-in for what applies the customizers, whose types differ between versions. */
  Object tracingAfter(Object configurer) {
    ProxyFactory proxy = new ProxyFactory(configurer);
    proxy.setProxyTargetClass(true);
    proxy.addAdvice(
        (MethodInterceptor)
            call -> {
              Object builder = call.proceed();
              if (builder != null && call.getMethod().getName().equals("configure")) {
                trace(String.valueOf(call.getArguments()[0]), builder);
              }
              return builder;
            });
    return proxy.getProxy(configurer.getClass().getClassLoader());
  }

  private void trace(String connection, Object builder) {
    try {
      DirectFieldAccessor fields = new DirectFieldAccessor(builder);
      var transport = (McpClientTransport) read(fields, "transport");
      var timeout = (Duration) read(fields, "requestTimeout");
      if (builder instanceof McpClient.SyncSpec blocking) {
        var contexts = (Supplier<?>) read(fields, "contextProvider");
        blocking.transportContextProvider(
            () -> McpTracing.withCaller((McpTransportContext) contexts.get()));
      }
      fields.setPropertyValue("transport", tracingFor(connection).wrap(transport, timeout));
    } catch (RuntimeException | LinkageError unknownVersion) {
      StarterArguments.warnUntraced("The MCP client '" + connection + "'", unknownVersion);
    }
  }

  private McpTracing tracingFor(String connection) {
    return Stream.of("streamable-http", "sse")
        .map(kind -> "spring.ai.mcp.client.%s.connections.%s.url".formatted(kind, connection))
        .map(environment::getProperty)
        .filter(Objects::nonNull)
        .map(URI::create)
        .filter(server -> server.getHost() != null)
        .findFirst()
        .map(tracing::withServer)
        .orElse(tracing);
  }

  private static Object read(DirectFieldAccessor fields, String name) {
    return requireNonNull(fields.getPropertyValue(name), name);
  }
}
