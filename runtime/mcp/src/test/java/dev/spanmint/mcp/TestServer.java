package dev.spanmint.mcp;

import dev.spanmint.Spanmint;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.modern.server.transport.HttpServletMcpTransport;
import io.modelcontextprotocol.modern.server.transport.StdioMcpTransport;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.HttpServletStatelessServerTransport;
import io.modelcontextprotocol.server.transport.HttpServletStreamableServerTransportProvider;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.Wrapper;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.valves.ValveBase;

/** The second process. Its arguments are which servers to run, and a folder for their spans. */
final class TestServer {
  private static final McpJsonMapper JSON = McpJsonDefaults.getMapper();

  private TestServer() {}

  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[1]);
    OpenTelemetrySdk sdk =
        OpenTelemetrySdk.builder()
            .setTracerProvider(
                SdkTracerProvider.builder()
                    .addSpanProcessor(SimpleSpanProcessor.create(new RemoteSpan.Writer(folder)))
                    .build())
            .build();
    Spanmint spanmint =
        Boolean.getBoolean("ids")
            ? Spanmint.builder(sdk).propagateIds(true).build()
            : Spanmint.create(sdk);
    McpTracing tracing = McpTracing.create(spanmint);
    TestTools tools = new TestTools(spanmint);
    switch (arguments[0]) {
      case "sync" ->
          McpServer.sync(tracing.wrap(new StdioServerTransportProvider(JSON)))
              .tools(tools.sync())
              .build();
      case "async" ->
          McpServer.async(tracing.wrap(new StdioServerTransportProvider(JSON)))
              .tools(tools.async())
              .build();
      case "modern" -> new StdioMcpTransport(tracing.wrap(tools.modern()), JSON).start().block();
      default -> serveHttp(tracing, tools, sdk.getTracer("http"), folder);
    }
  }

  /** Prints the port, and serves until standard input is closed. */
  private static void serveHttp(McpTracing tracing, TestTools tools, Tracer tracer, Path folder)
      throws Exception {
    var streamable =
        HttpServletStreamableServerTransportProvider.builder().mcpEndpoint("/streamable").build();
    McpServer.sync(tracing.wrap(streamable)).tools(tools.sync()).build();
    var untraced =
        HttpServletStreamableServerTransportProvider.builder().mcpEndpoint("/untraced").build();
    McpServer.sync(untraced).tools(tools.sync()).build();
    var stateless =
        HttpServletStatelessServerTransport.builder().messageEndpoint("/stateless").build();
    McpServer.sync(tracing.wrap(stateless)).tools(tools.stateless()).build();
    var modern =
        HttpServletMcpTransport.builder(tracing.wrap(tools.modern())).endpoint("/modern").build();

    Logger.getLogger("").setLevel(Level.SEVERE);
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(folder.resolve("tomcat").toString());
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    Context context = tomcat.addContext("", null);
    context.getPipeline().addValve(new HttpSpans(tracer));
    mount(context, "/streamable", streamable);
    mount(context, "/untraced", untraced);
    mount(context, "/stateless", stateless);
    mount(context, "/modern", modern);
    mount(context, "/plain", new PlainHttp(tools));
    tomcat.start();
    System.out.println(tomcat.getConnector().getLocalPort());
    System.in.readAllBytes();
    System.exit(0);
  }

  private static void mount(Context context, String path, Servlet servlet) {
    Wrapper wrapper = Tomcat.addServlet(context, path, servlet);
    wrapper.setAsyncSupported(true);
    wrapper.addMapping(path);
  }

  /** Stands for an HTTP server's instrumentation, and for its guard on {@code /forbidden}. */
  private static final class HttpSpans extends ValveBase {
    private final Tracer tracer;

    HttpSpans(Tracer tracer) {
      super(true);
      this.tracer = tracer;
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
      if (request.getRequestURI().equals("/forbidden")) {
        response.setStatus(403);
        return;
      }
      Span span = tracer.spanBuilder(request.getMethod()).setNoParent().startSpan();
      try (Scope current = span.makeCurrent()) {
        getNext().invoke(request, response);
      } finally {
        span.end();
      }
    }
  }
}
