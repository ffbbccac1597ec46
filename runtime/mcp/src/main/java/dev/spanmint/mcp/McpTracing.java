package dev.spanmint.mcp;

import static java.util.Objects.requireNonNull;

import dev.spanmint.Spanmint;
import dev.spanmint.spi.ServerAddress;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import io.modelcontextprotocol.modern.server.McpRequestManager;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.McpStreamableServerTransportProvider;
import io.opentelemetry.context.Context;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Traces the clients and servers of the MCP Java SDK, in both of its APIs. Each request and
 * notification gets a span at either end, and the context travels in its {@code params._meta}.
 *
 * <pre>{@code
 * McpTracing tracing = McpTracing.create(spanmint);
 * McpSyncClient client = tracing.syncClient(transport, Duration.ofSeconds(20)).build();
 * McpSyncServer server = McpServer.sync(tracing.wrap(transportProvider)).tools(tools).build();
 * }</pre>
 *
 * <p>Instances are immutable. Wrapping what is already wrapped returns it.
 *
 * <p>The receiver's span is a child of the sender's, and links to the transport's span, such as an
 * HTTP server's. If the context is missing or malformed, it is a child of the transport's span
 * instead. A client's span for a notification that it receives ends once the handler has been
 * started.
 *
 * <p>The SDK runs blocking handlers on Reactor's shared scheduler. To reach them, this module
 * registers the schedule hook {@code dev.spanmint.mcp}, which acts only on tasks that are scheduled
 * while a traced message is handled.
 *
 * <p>Spans lack what the SDK hides: the session id at the client, {@code client.address}, the HTTP
 * version, a stateless server's protocol version, and the id of {@code initialize} on a Streamable
 * HTTP server. Of the HTTP statuses of a refusal, the session API tells only 401 and 403, and SDK
 * 0.17 none.
 */
public final class McpTracing {
  private final Spanmint spanmint;
  private final @Nullable URI server;

  private McpTracing(Spanmint spanmint, @Nullable URI server) {
    this.spanmint = spanmint;
    this.server = server;
  }

  /** Returns tracing that records through {@code spanmint}. */
  public static McpTracing create(Spanmint spanmint) {
    return new McpTracing(requireNonNull(spanmint, "spanmint"), null);
  }

  /**
   * Returns tracing whose clients record this server's host and port, which the SDK's HTTP
   * transports do not tell. Nothing else of the URI is recorded.
   */
  public McpTracing withServer(URI server) {
    if (server.getHost() == null) {
      throw new IllegalArgumentException(
          "The server's URI has no host. Give one such as https://example.com/mcp.");
    }
    return new McpTracing(spanmint, server);
  }

  // The session API, in io.modelcontextprotocol.client and .server.

  /**
   * Returns the builder of a traced blocking client. Leave its request time-out as set here. If you
   * give it a transport context provider, pass the contexts through {@link #withCaller}.
   *
   * @param timeout how long the client waits for a response, and for the handshake
   */
  public McpClient.SyncSpec syncClient(McpClientTransport transport, Duration timeout) {
    return McpClient.sync(wrap(transport, timeout))
        .requestTimeout(timeout)
        .initializationTimeout(timeout)
        .transportContextProvider(() -> withCaller(McpTransportContext.EMPTY));
  }

  /**
   * Returns the builder of a traced reactive client. Leave its request time-out as set here.
   *
   * @param timeout how long the client waits for a response, and for the handshake
   */
  public McpClient.AsyncSpec asyncClient(McpClientTransport transport, Duration timeout) {
    return McpClient.async(wrap(transport, timeout))
        .requestTimeout(timeout)
        .initializationTimeout(timeout);
  }

  /**
   * Traces a transport, for a client that something else builds.
   *
   * @param requestTimeout that of the client, which does not tell its transport when it gives up
   */
  public McpClientTransport wrap(McpClientTransport transport, Duration requestTimeout) {
    if (requestTimeout.isNegative() || requestTimeout.isZero()) {
      throw new IllegalArgumentException("The time-out must be positive, not " + requestTimeout);
    }
    if (isDone(transport, TracedClientTransport.class)) {
      return transport;
    }
    McpConnection connection =
        connection(
            transport instanceof StdioClientTransport,
            transport instanceof HttpClientStreamableHttpTransport);
    return new TracedClientTransport(transport, connection, requestTimeout);
  }

  /** Traces a server over standard input and output, or another transport with one stream. */
  public McpServerTransportProvider wrap(McpServerTransportProvider provider) {
    return isDone(provider, TracedProvider.class)
        ? provider
        : new TracedProvider.SingleStream(spanmint, provider);
  }

  /** Traces a Streamable HTTP server. The servlet to register is still the original. */
  public McpStreamableServerTransportProvider wrap(McpStreamableServerTransportProvider provider) {
    return isDone(provider, TracedProvider.class)
        ? provider
        : new TracedProvider.Streamable(spanmint, provider);
  }

  /** Traces a stateless HTTP server. The servlet to register is still the original. */
  public McpStatelessServerTransport wrap(McpStatelessServerTransport transport) {
    return isDone(transport, TracedStatelessTransport.class)
        ? transport
        : new TracedStatelessTransport(spanmint, transport);
  }

  // The API in io.modelcontextprotocol.modern, which the SDK lacks before 2.2. Factories make its
  // wrappers: to verify a "new" here, the JVM would load their interfaces along with this class.

  /**
   * Returns the builder of a traced blocking client. If you give it a transport context provider,
   * pass the contexts through {@link #withCaller}.
   */
  public io.modelcontextprotocol.modern.client.McpClient.SyncBuilder syncClient(
      io.modelcontextprotocol.modern.client.transport.McpClientTransport transport) {
    return io.modelcontextprotocol.modern.client.McpClient.sync(wrap(transport))
        .transportContextProvider(() -> withCaller(McpTransportContext.EMPTY));
  }

  /** Returns the builder of a traced reactive client. */
  public io.modelcontextprotocol.modern.client.McpClient.AsyncBuilder asyncClient(
      io.modelcontextprotocol.modern.client.transport.McpClientTransport transport) {
    return io.modelcontextprotocol.modern.client.McpClient.async(wrap(transport));
  }

  /** Traces a transport, for a client that something else builds. You still close the original. */
  public io.modelcontextprotocol.modern.client.transport.McpClientTransport wrap(
      io.modelcontextprotocol.modern.client.transport.McpClientTransport transport) {
    if (isDone(transport, TracedModernTransport.class)) {
      return transport;
    }
    return TracedModernTransport.of(
        transport,
        connection(
            transport instanceof StdioMcpClientTransport,
            transport instanceof HttpClientMcpTransport));
  }

  /**
   * Traces a server, over whichever transport it is then given to. On shutdown, call the server's
   * own {@code closeGracefully}: the servlet does that only for a server that is not wrapped.
   */
  public McpRequestManager wrap(McpRequestManager server) {
    return isDone(server, TracedModernServer.class)
        ? server
        : TracedModernServer.of(spanmint, server);
  }

  // Telling a client who calls it. The SDK may send a request from a thread of its own.

  /** Adds the current span to a blocking client's transport context, as its requests' parent. */
  public static McpTransportContext withCaller(McpTransportContext context) {
    Context caller = Context.current();
    return key -> Contexts.KEY.equals(key) ? caller : context.get(key);
  }

  /**
   * Makes the span that is current at subscription the parent of a reactive client's requests:
   * {@code client.callTool(request).contextWrite(McpTracing::fromCaller)}. A publisher that
   * spanmint-reactor traces needs none of this.
   */
  public static reactor.util.context.Context fromCaller(reactor.util.context.Context context) {
    return context.put(Contexts.KEY, Contexts.of(context));
  }

  private boolean isDone(Object target, Class<?> wrapper) {
    return wrapper.isInstance(requireNonNull(target, "transport")) || spanmint.isNoop();
  }

  private McpConnection connection(boolean stdio, boolean http) {
    McpConnection connection = McpConnection.ofClient(spanmint);
    if (stdio) {
      return connection.overStdio();
    }
    if (server != null) {
      ServerAddress at = ServerAddress.of(server);
      connection.server(requireNonNull(at.host()), at.port());
    }
    return http || server != null ? connection.overHttp() : connection;
  }
}
