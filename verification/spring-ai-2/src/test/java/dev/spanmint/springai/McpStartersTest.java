package dev.spanmint.springai;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.Spanmint;
import dev.spanmint.fixtures.FakeProvider;
import dev.spanmint.fixtures.Telemetry;
import dev.spanmint.fixtures.Warnings;
import dev.spanmint.spi.Scopes;
import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.method.MethodToolCallbackProvider;
import org.springframework.boot.WebApplicationType;
import org.springframework.util.ClassUtils;

/** Two applications with Spring AI's MCP starters, and no code for tracing. */
@Timeout(180)
class McpStartersTest {
  /** One module has the server's starter for Spring MVC, and the other that for WebFlux. */
  private static final WebApplicationType WEB =
      ClassUtils.isPresent("org.springframework.web.servlet.DispatcherServlet", null)
          ? WebApplicationType.SERVLET
          : WebApplicationType.REACTIVE;

  private final FakeProvider provider = new FakeProvider();
  private Application server;
  private Application client;

  public class Tools {
    @Tool(description = "Current weather in a city")
    public String weather(String city) {
      server.bean(Spanmint.class).step("forecast").start().end();
      if (city.equals("Atlantis")) {
        throw new IllegalArgumentException("No such city");
      }
      return "Sunny in " + city;
    }

    @Tool(name = "air-quality", description = "Spring AI offers this as air_quality")
    public String air(String city) {
      return weather(city);
    }
  }

  @ParameterizedTest
  @CsvSource({"STREAMABLE, SYNC", "STREAMABLE, ASYNC", "SSE, SYNC", "STATELESS, ASYNC"})
  void toolCallIsOneTraceWithOneExecutionAtEachEnd(String protocol, String type) {
    List<String> warnings =
        Warnings.during(
            () -> {
              try (provider;
                  Application serving = startServer(protocol, type);
                  Application calling = startClient(protocol, type)) {
                assertJoined(turn("weather", "Cairo", false));
                assertJoined(turn("weather", "Cairo", true));
                assertRenamed(turn("air_quality", "Cairo", false));
                assertFailed(turn("weather", "Atlantis", false));
                assertThat(toolCalls(calling, "mcp.client.operation.duration")).isEqualTo(4);
                assertThat(toolCalls(serving, "mcp.server.operation.duration")).isEqualTo(4);
              }
            });

    assertThat(warnings).isEmpty();
  }

  private void assertJoined(Trace trace) {
    SpanData tool = trace.one("execute_tool weather");
    SpanData served = trace.one("tools/call weather");
    assertThat(served.getKind()).isEqualTo(SpanKind.SERVER);
    assertThat(trace.parentOf(served)).isEqualTo(tool);
    assertThat(trace.parentOf(trace.one(".*forecast"))).isEqualTo(served);
    assertThat(executions(trace)).containsExactlyInAnyOrder(tool, served);
    assertThat(Telemetry.attributes(tool))
        .containsEntry("mcp.method.name", "tools/call")
        .containsEntry("server.port", (long) URI.create(server.url()).getPort());
    assertThat(Telemetry.attributes(served).get("gen_ai.tool.call.result").toString())
        .contains("Sunny in Cairo");
  }

  private static void assertRenamed(Trace trace) {
    SpanData tool = trace.one("execute_tool air_quality");
    SpanData served = trace.parentOf(trace.one(".*forecast"));
    assertThat(trace.parentOf(trace.parentOf(served))).isEqualTo(tool);
    assertThat(executions(trace)).containsExactlyInAnyOrder(tool, served);
  }

  private static void assertFailed(Trace trace) {
    assertThat(executions(trace))
        .extracting(span -> span.getStatus().getStatusCode())
        .containsExactly(StatusCode.ERROR, StatusCode.ERROR);
  }

  private static List<SpanData> executions(Trace trace) {
    return trace.spans().stream()
        .filter(
            span -> "execute_tool".equals(Telemetry.attributes(span).get("gen_ai.operation.name")))
        .toList();
  }

  private static long toolCalls(Application app, String timer) {
    return app
        .bean(MeterRegistry.class)
        .get(timer)
        .tag("mcp.method.name", "tools/call")
        .timers()
        .stream()
        .mapToLong(series -> series.count())
        .sum();
  }

  /** Returns the spans of both applications that are in the trace of a turn that calls a tool. */
  @SuppressWarnings({"deprecation", "removal"}) // Spring AI 1 has only toolCallbacks.
  private Trace turn(String tool, String city, boolean streamed) {
    String call =
        "'tool_calls':[{'index':0,'id':'call_1','type':'function','function':{'name':'%s','arguments':'{\\'city\\':\\'%s\\'}'}}]"
            .formatted(tool, city);
    script(streamed, call, "tool_calls");
    script(streamed, "'content':'Take a hat'", "stop");
    ChatClient.ChatClientRequestSpec request =
        client
            .client(client.model("openAiChatModel"))
            .prompt("Rain?")
            .toolCallbacks(client.bean(ToolCallbackProvider.class).getToolCallbacks());

    String answer =
        client
            .bean(Spanmint.class)
            .agent("planner")
            .call(
                agent ->
                    streamed
                        ? request.stream()
                            .content()
                            // As spanmint-reactor does for an annotated method.
                            .contextWrite(all -> all.put(Scopes.CARRIER_KEY, agent.context()))
                            .collect(Collectors.joining())
                            .block()
                        : request.call().content());

    assertThat(answer).isEqualTo("Take a hat");
    List<SpanData> all = new ArrayList<>(client.takeSpans());
    String id =
        all.stream()
            .filter(span -> span.getName().equals("invoke_agent planner"))
            .findAny()
            .orElseThrow()
            .getTraceId();
    all.addAll(server.takeSpans());
    return new Trace(all.stream().filter(span -> span.getTraceId().equals(id)).toList());
  }

  private void script(boolean streamed, String message, String finish) {
    if (streamed) {
      provider.stream(Turns.events(message, finish, 2000));
    } else {
      provider.reply(Turns.whole(message, finish, 2000));
    }
  }

  private Application startServer(String protocol, String type) {
    server =
        new Application(
            provider.url(),
            WEB,
            beans ->
                beans.registerBean(
                    ToolCallbackProvider.class,
                    () -> MethodToolCallbackProvider.builder().toolObjects(new Tools()).build()),
            "spring.ai.model.chat=none",
            "spring.ai.mcp.client.enabled=false",
            "logging.level.dev.spanmint=warn",
            "spring.ai.mcp.server.protocol=" + protocol,
            "spring.ai.mcp.server.type=" + type,
            "spanmint.conventions=genai-0-1",
            "spanmint.capture-content=true",
            // The span of a listening stream would be open for as long as the session.
            "management.observations.enable.http.server=false",
            "server.shutdown=immediate");
    return server;
  }

  private Application startClient(String protocol, String type) {
    String transport = protocol.equals("SSE") ? "sse" : "streamable-http";
    client =
        new Application(
            provider.url(),
            WebApplicationType.NONE,
            beans -> {},
            "spring.ai.model.chat=openai",
            "spring.ai.openai.chat.options.model=gpt-5",
            "spanmint.providers[127.0.0.1]=openai",
            "spring.ai.mcp.server.enabled=false",
            "logging.level.dev.spanmint=warn",
            "spring.ai.mcp.client.type=" + type,
            "spring.ai.mcp.client.%s.connections.weather.url=%s"
                .formatted(transport, server.url()));
    return client;
  }
}
