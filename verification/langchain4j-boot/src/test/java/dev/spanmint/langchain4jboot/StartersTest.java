package dev.spanmint.langchain4jboot;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static io.opentelemetry.sdk.testing.assertj.OpenTelemetryAssertions.assertThat;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agentic.Agent;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.agentic.UntypedAgent;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiEmbeddingModel;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import dev.langchain4j.service.spring.AiService;
import dev.spanmint.fixtures.FakeProvider;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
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
  private static final String HI = chat("'content':'Hi'");
  private static final String VECTOR =
      "{'data':[{'index':0,'embedding':[0.5]}],'usage':{'prompt_tokens':7,'total_tokens':7}}";
  private static final InMemorySpanExporter EXPORTED = InMemorySpanExporter.create();
  private static final FakeProvider PROVIDER = new FakeProvider();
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
  static void start() {
    String url = PROVIDER.url();
    application =
        SpringApplication.run(
            App.class,
            "--spring.main.banner-mode=off",
            "--logging.level.root=warn",
            "--management.tracing.sampling.probability=1",
            "--spanmint.providers[127.0.0.1]=openai",
            "--langchain4j.open-ai.chat-model.base-url=" + url,
            "--langchain4j.open-ai.chat-model.api-key=stand-in",
            "--langchain4j.open-ai.chat-model.model-name=gpt-4o-mini",
            "--langchain4j.open-ai.embedding-model.base-url=" + url,
            "--langchain4j.open-ai.embedding-model.api-key=stand-in",
            "--langchain4j.open-ai.embedding-model.model-name=text-embedding-3-small");
  }

  @AfterAll
  static void stop() {
    PROVIDER.close();
    application.close();
  }

  @BeforeEach
  void forgetSpans() {
    EXPORTED.reset();
  }

  @Test
  void aiServiceIsOneTraceWithItsToolAndTotals() {
    String call =
        "'tool_calls':[{'id':'1','type':'function','function':{'name':'time','arguments':'{}'}}]";
    PROVIDER.reply(VECTOR).reply(chat(call)).reply(HI);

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
    PROVIDER.reply(HI).reply(HI);

    application.getBean(UntypedAgent.class).invoke(Map.of("topic", "tides"));

    assertThat(names())
        .containsExactlyInAnyOrder(
            CHAT, CHAT, "invoke_agent write", "invoke_agent write", "invoke_workflow newsroom");
    assertThat(root()).hasAttribute(TOTAL_INPUT_TOKENS, 2000L);
  }

  @Test
  void embeddingModelIsHeardThoughItsStarterGivesItNoListeners() {
    PROVIDER.reply(VECTOR);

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

  private static String chat(String message) {
    return """
        {'id':'r','model':'gpt-4o-mini','choices':[{'message':{'role':'assistant',%s}}],
         'usage':{'prompt_tokens':1000,'completion_tokens':100,'total_tokens':1100}}"""
        .formatted(message);
  }
}
