package dev.spanmint.langchain4jboot;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static io.opentelemetry.sdk.testing.assertj.OpenTelemetryAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agentic.Agent;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.agentic.UntypedAgent;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiEmbeddingModel;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import dev.langchain4j.service.spring.AiService;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** A whole application that names nothing of Spanmint's, against a stand-in for OpenAI. */
class StartersTest {
  private static final String CHAT = "chat gpt-4o-mini";
  private static final InMemorySpanExporter EXPORTED = InMemorySpanExporter.create();
  private static HttpServer server;
  private static ConfigurableApplicationContext application;

  @AiService
  interface Desk {
    String ask(String question);
  }

  @Component
  static class Clock {
    @Tool
    String time() {
      return "noon";
    }
  }

  public interface Writer {
    @Agent(outputKey = "text")
    @UserMessage("{{topic}}")
    String write(@V("topic") String topic);
  }

  @SpringBootApplication
  static class App {
    @Bean
    SpanProcessor exporting() {
      return SimpleSpanProcessor.create(EXPORTED);
    }

    @Bean
    UntypedAgent newsroom(ChatModel model) {
      return AgenticServices.parallelBuilder()
          .name("newsroom")
          .subAgents(
              AgenticServices.agentBuilder(Writer.class).chatModel(model).build(),
              AgenticServices.agentBuilder(Writer.class).chatModel(model).build())
          .build();
    }
  }

  @BeforeAll
  static void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", StartersTest::reply);
    server.start();
    String url = "http://localhost:" + server.getAddress().getPort();
    application =
        SpringApplication.run(
            App.class,
            "--spring.main.banner-mode=off",
            "--logging.level.root=warn",
            "--management.tracing.sampling.probability=1",
            "--spanmint.providers[localhost]=openai",
            "--langchain4j.open-ai.chat-model.base-url=" + url,
            "--langchain4j.open-ai.chat-model.api-key=stand-in",
            "--langchain4j.open-ai.chat-model.model-name=gpt-4o-mini",
            "--langchain4j.open-ai.embedding-model.base-url=" + url,
            "--langchain4j.open-ai.embedding-model.api-key=stand-in",
            "--langchain4j.open-ai.embedding-model.model-name=text-embedding-3-small");
  }

  @AfterAll
  static void stop() {
    server.stop(0);
    application.close();
  }

  @BeforeEach
  void forgetSpans() {
    EXPORTED.reset();
  }

  @Test
  void aiServiceIsOneTraceWithItsToolAndTotals() {
    assertThat(application.getBean(Desk.class).ask("When?")).isEqualTo("Hi");

    // Given an embedding model, the starter sets up retrieval by itself.
    assertThat(names())
        .containsExactly(
            "embeddings text-embedding-3-small",
            "retrieval",
            CHAT,
            "execute_tool time",
            CHAT,
            "invoke_agent Desk");
    assertThat(root()).hasAttribute(TOTAL_INPUT_TOKENS, 2007L);
    assertThat(root().getAttributes().get(TOTAL_COST_USD)).isPositive();
  }

  @Test
  void agenticSystemIsOneTrace() {
    application.getBean(UntypedAgent.class).invoke(Map.of("topic", "tides"));

    assertThat(names())
        .containsExactlyInAnyOrder(
            CHAT, CHAT, "invoke_agent write", "invoke_agent write", "invoke_workflow newsroom");
    assertThat(root()).hasAttribute(TOTAL_INPUT_TOKENS, 2000L);
  }

  @Test
  void embeddingModelIsHeardThoughItsStarterGivesItNoListeners() {
    application.getBean(OpenAiEmbeddingModel.class).embed("tides");

    assertThat(root())
        .hasName("embeddings text-embedding-3-small")
        .hasAttribute(GEN_AI_USAGE_INPUT_TOKENS, 7L);
  }

  /** Leaves out Spring's spans for HTTP requests. */
  private static List<SpanData> spans() {
    return EXPORTED.getFinishedSpanItems().stream()
        .filter(span -> span.getAttributes().get(GEN_AI_OPERATION_NAME) != null)
        .toList();
  }

  private static List<String> names() {
    return spans().stream().map(SpanData::getName).toList();
  }

  private static SpanData root() {
    List<SpanData> roots =
        spans().stream().filter(span -> !span.getParentSpanContext().isValid()).toList();
    assertThat(roots).hasSize(1);
    return roots.get(0);
  }

  private static void reply(HttpExchange exchange) throws IOException {
    try (exchange) {
      String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      String message =
          request.contains("When?") && !request.contains("noon")
              ? "\"tool_calls\":[{\"id\":\"1\",\"type\":\"function\","
                  + "\"function\":{\"name\":\"time\",\"arguments\":\"{}\"}}]"
              : "\"content\":\"Hi\"";
      String body =
          exchange.getRequestURI().getPath().endsWith("embeddings")
              ? """
                {"data":[{"index":0,"embedding":[0.5]}],"usage":{"prompt_tokens":7,"total_tokens":7}}
                """
              : """
                {"id":"r","model":"gpt-4o-mini","choices":[{"message":{"role":"assistant",%s}}],
                 "usage":{"prompt_tokens":1000,"completion_tokens":100,"total_tokens":1100}}
                """
                  .formatted(message);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }
}
