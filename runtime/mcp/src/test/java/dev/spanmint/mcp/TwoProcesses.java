package dev.spanmint.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.Spanmint;
import dev.spanmint.SpanmintBuilder;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A client's tracing in this process, {@link TestServer}s in others, and the spans of both. */
final class TwoProcesses implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin/java").toString();

  final InMemorySpanExporter exporter = InMemorySpanExporter.create();
  final InMemoryMetricReader metrics = InMemoryMetricReader.createDelta();
  final Spanmint spanmint;
  final McpTracing tracing;
  final URI http;

  private final Path folder;
  private final boolean serverAcceptsIds;
  private final Process httpServer;

  TwoProcesses(Path folder) throws IOException {
    this(folder, /* clientSendsIds= */ false, /* serverAcceptsIds= */ false);
  }

  TwoProcesses(Path folder, boolean clientSendsIds, boolean serverAcceptsIds) throws IOException {
    this.folder = folder;
    this.serverAcceptsIds = serverAcceptsIds;
    SpanmintBuilder builder =
        Spanmint.builder(
            OpenTelemetrySdk.builder()
                .setTracerProvider(
                    SdkTracerProvider.builder()
                        .addSpanProcessor(SimpleSpanProcessor.create(exporter))
                        .build())
                .setMeterProvider(SdkMeterProvider.builder().registerMetricReader(metrics).build())
                .build());
    spanmint = (clientSendsIds ? builder.propagateIds(true) : builder).build();
    tracing = McpTracing.create(spanmint);
    httpServer = start("http");
    http = URI.create("http://127.0.0.1:" + httpServer.inputReader(UTF_8).readLine());
  }

  Process start(String servers) throws IOException {
    return new ProcessBuilder(Stream.concat(Stream.of(JAVA), arguments(servers).stream()).toList())
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  ServerParameters stdio(String server) {
    return ServerParameters.builder(JAVA).args(arguments(server)).build();
  }

  HttpClientStreamableHttpTransport streamable(String path) {
    return HttpClientStreamableHttpTransport.builder(http.toString()).endpoint(path).build();
  }

  /** Runs work inside a new root span, and returns that. */
  RemoteSpan inAgent(Runnable work) {
    String id =
        spanmint
            .agent("a")
            .call(
                agent -> {
                  work.run();
                  return Span.current().getSpanContext().getSpanId();
                });
    return spans().filter(span -> span.id().equals(id)).findFirst().orElseThrow();
  }

  /** Waits for the one child of that name, which may end after its parent. */
  RemoteSpan child(RemoteSpan parent, String name) {
    return await(name, span -> span.parent().equals(parent.id()) && span.name().equals(name));
  }

  RemoteSpan await(String what, Predicate<RemoteSpan> test) {
    long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    while (spans().noneMatch(test) && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(20_000_000);
    }
    List<RemoteSpan> found = spans().filter(test).toList();
    assertThat(found).as(what).hasSize(1);
    return found.get(0);
  }

  List<String> children(RemoteSpan parent) {
    return spans().filter(span -> span.parent().equals(parent.id())).map(RemoteSpan::name).toList();
  }

  private Stream<RemoteSpan> spans() {
    return Stream.concat(
        exporter.getFinishedSpanItems().stream().map(RemoteSpan::of),
        RemoteSpan.readAll(folder).stream());
  }

  private List<String> arguments(String servers) {
    return List.of(
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-Dids=" + serverAcceptsIds,
        "-cp",
        System.getProperty("java.class.path"),
        TestServer.class.getName(),
        servers,
        folder.toString());
  }

  @Override
  public void close() {
    httpServer.destroyForcibly().onExit().join();
  }
}
