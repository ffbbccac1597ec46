package dev.spanmint.samples.kit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.spanmint.fixtures.SampleRun;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class TelemetryTest {
  static final class OneSpan {
    public static void main(String[] args) {
      try (OpenTelemetrySdk sdk = Telemetry.start("kit-test")) {
        sdk.getTracer("test").spanBuilder("the span").startSpan().end();
        System.err.println(sdk);
      }
    }

    private OneSpan() {}
  }

  @Test
  void printsTheTreeAndHasNoOtherExporterByDefault() throws Exception {
    SampleRun run = SampleRun.of(OneSpan.class, Map.of("OTEL_EXPORTER_OTLP_ENDPOINT", ""));

    assertThat(run.untimedLines()).containsExactly("the span", "");
    assertThat(run.err()).contains("TraceTreeExporter").doesNotContain("Otlp");
  }

  @Test
  void printsOtlpJsonWhenAsked() throws Exception {
    SampleRun run =
        SampleRun.of(OneSpan.class, Map.of("OTEL_TRACES_EXPORTER", "experimental-otlp/stdout"));

    assertThat(run.out().lines()).hasSize(1);
    assertThat(WireFormat.JSON.readTree(run.out()).findValue("spans").at("/0/name").asText())
        .isEqualTo("the span");
  }

  @Test
  void sendsToTheEndpointWithItsHeadersBeforeItExits() throws Exception {
    Map<String, String> received = new ConcurrentHashMap<>();
    HttpServer collector =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    collector.createContext(
        "/",
        exchange -> {
          String body = new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1);
          String team = exchange.getRequestHeaders().getFirst("x-team");
          received.put(exchange.getRequestURI().getPath(), team + " " + body);
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    collector.start();
    try {
      String endpoint = "http://localhost:" + collector.getAddress().getPort();
      SampleRun run =
          SampleRun.of(
              OneSpan.class,
              Map.of(
                  "OTEL_EXPORTER_OTLP_ENDPOINT",
                  endpoint,
                  "OTEL_EXPORTER_OTLP_HEADERS",
                  "x-team=blue"));

      assertThat(run.out()).isEmpty();
      assertThat(received.get("/v1/traces")).startsWith("blue ").contains("kit-test", "the span");
    } finally {
      collector.stop(0);
    }
  }
}
