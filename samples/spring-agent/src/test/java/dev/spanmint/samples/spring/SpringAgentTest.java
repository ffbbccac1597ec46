package dev.spanmint.samples.spring;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.spanmint.fixtures.SampleRun;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SpringAgentTest {
  @Test
  void sendsEachSpanOnceToTheExportersThatTheEnvironmentNames() throws Exception {
    List<String> received = new CopyOnWriteArrayList<>();
    HttpServer collector =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    collector.createContext(
        "/v1/traces",
        exchange -> {
          received.add("team=" + exchange.getRequestHeaders().getFirst("x-team"));
          received.add(new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1));
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    collector.start();
    try {
      SampleRun run =
          SampleRun.of(
              Main.class,
              Map.of(
                  "OTEL_TRACES_EXPORTER", "otlp,experimental-otlp/stdout",
                  "OTEL_EXPORTER_OTLP_ENDPOINT",
                      "http://localhost:" + collector.getAddress().getPort(),
                  "OTEL_EXPORTER_OTLP_HEADERS", "x-team=blue"));

      assertThat(run.exitCode()).as(run.err()).isZero();
      assertThat(run.out())
          .contains(
              "Order 1042 left the depot this morning.", "Order 1043 left the depot this morning.")
          .contains("\"name\":\"invoke_agent order-desk\"")
          .doesNotContain("925 in");
      assertThat(received).startsWith("team=blue");
      assertThat(Pattern.compile("invoke_agent order-desk").matcher(received.toString()).results())
          .hasSize(2);
    } finally {
      collector.stop(0);
    }
  }
}
