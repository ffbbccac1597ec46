package dev.spanmint.sdk;

import static dev.spanmint.semconv.CoreAttributes.USER_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_PARTIAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.okhttp.AnthropicOkHttpClient;
import com.anthropic.core.opentelemetry.OpenTelemetryOptions;
import com.anthropic.errors.BadRequestException;
import com.anthropic.models.messages.MessageCreateParams;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.tracing.handler.DefaultTracingObservationHandler;
import io.micrometer.tracing.otel.bridge.OtelCurrentTraceContext;
import io.micrometer.tracing.otel.bridge.OtelTracer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.anthropic.AnthropicChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.chat.client.ChatClient;

/** The real Anthropic client and the real Spring AI, against a server on the loopback address. */
class ForeignClientsTest {
  private static final String MODEL = "claude-sonnet-4-5-20250929";
  private static final MessageCreateParams REQUEST =
      MessageCreateParams.builder().model(MODEL).maxTokens(999).addUserMessage("Hi").build();
  private static final String MESSAGE =
      """
      {"id": "msg_1", "type": "message", "role": "assistant", "model": "MODEL", \
      "content": [{"type": "text", "text": "Hello"}], "stop_reason": "end_turn", \
      "stop_sequence": null, "usage": {"input_tokens": 100, "output_tokens": 500, \
      "cache_read_input_tokens": 10000, "cache_creation_input_tokens": 2000}}"""
          .replace("MODEL", MODEL);
  private static final String EVENTS =
      """
      event: message_start
      data: {"type": "message_start", "message": MESSAGE}

      event: message_delta
      data: {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 500, \
      "input_tokens": 100, "cache_read_input_tokens": 10000, "cache_creation_input_tokens": 2000}}

      event: message_stop
      data: {"type": "message_stop"}

      """
          .replace("MESSAGE", MESSAGE.replace("500", "1"));

  private final ProcessedSdk sdk = new ProcessedSdk();
  private final ObservationRegistry observations = ObservationRegistry.create();
  private HttpServer server;
  private AnthropicClient claude;
  private volatile String reply = MESSAGE;
  private volatile int status = 200;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
    claude =
        AnthropicOkHttpClient.builder()
            .baseUrl("http://127.0.0.1:" + server.getAddress().getPort())
            .apiKey("test")
            .openTelemetry(
                OpenTelemetryOptions.builder()
                    .tracerProvider(sdk.openTelemetry.getTracerProvider())
                    .build())
            .build();
    OtelTracer bridge =
        new OtelTracer(
            sdk.openTelemetry.getTracer("spring"), new OtelCurrentTraceContext(), event -> {});
    observations
        .observationConfig()
        .observationHandler(new DefaultTracingObservationHandler(bridge));
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getRequestBody().readAllBytes();
      String type = reply.startsWith("event:") ? "text/event-stream" : "application/json";
      exchange.getResponseHeaders().set("Content-Type", type);
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(reply.getBytes(UTF_8));
    }
  }

  @AfterEach
  void stop() {
    claude.close();
    server.stop(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"blocking", "async", "streaming", "inside our chat span"})
  void anUnwrappedClientIsCounted(String how) {
    sdk.inAgent(
        () -> {
          switch (how) {
            case "blocking" -> claude.messages().create(REQUEST);
            case "async" -> claude.async().messages().create(REQUEST).join();
            case "streaming" -> stream();
            default ->
                sdk.spanmint
                    .chat("anthropic", MODEL)
                    .run(chat -> claude.messages().create(REQUEST));
          }
        });

    sdk.assertCounted(12_100, 500, 0.0183);
    assertHasIds("anthropic.messages.create");
  }

  private void stream() {
    reply = EVENTS;
    try (var events = claude.messages().createStreaming(REQUEST)) {
      assertThat(events.stream().toList()).hasSize(3);
    }
  }

  @Test
  void theHourLongCacheAndTheServiceTierArePriced() {
    reply =
        withUsage(
            """
            "service_tier": "batch",
            "cache_creation": {"ephemeral_5m_input_tokens": 0, "ephemeral_1h_input_tokens": 2000}
            """);

    sdk.inAgent(() -> claude.messages().create(REQUEST));

    sdk.assertCounted(12_100, 500, 0.0114);
  }

  @Test
  void aCompactionAddsItsTokensAndLeavesTheCallUnpriced() {
    reply =
        withUsage(
            """
            "iterations": [{"type": "compaction", "input_tokens": 50000, "output_tokens": 700}]
            """);

    sdk.inAgent(() -> claude.messages().create(REQUEST));

    sdk.assertOneUnpriced(62_100L, 1200L);
  }

  @Test
  void aRefusedCallCostsNothing() {
    status = 400;
    reply = "{\"type\": \"error\", \"error\": {\"type\": \"invalid_request_error\"}}";

    assertThatThrownBy(() -> sdk.inAgent(() -> claude.messages().create(REQUEST)))
        .isInstanceOf(BadRequestException.class);

    sdk.assertTokens(null, null);
    assertThat(sdk.agent().get(TOTAL_PARTIAL)).isNull();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void springAiIsCountedOnce(boolean clientTracesItself) {
    ChatClient chat = springAi(clientTracesItself);

    sdk.inAgent(() -> chat.prompt("Hi").call().content());

    assertCountedOnce(clientTracesItself);
    assertHasIds("chat " + MODEL);
    assertHasIds("spring_ai chat_client");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void springAiIsCountedInsideAWebRequest(boolean clientTracesItself) {
    ChatClient chat = springAi(clientTracesItself);

    observe("request", () -> sdk.inAgent(() -> chat.prompt("Hi").call().content()));

    assertCountedOnce(clientTracesItself);
    assertHasIds("chat " + MODEL);
  }

  @Test
  void ourSpansKeepTheirAgentBelowAnObservationInsideAWebRequest() {
    ChatClient chat = springAi(false);
    Runnable tool = () -> sdk.spanmint.tool("ask").run(span -> chat.prompt("Hi").call().content());

    observe("request", () -> sdk.inAgent(() -> observe("advisor", tool)));

    assertCountedOnce(false);
    assertHasIds("execute_tool ask");
  }

  /** Spring AI's span does not show searches, the tier, or for how long a prompt was cached. */
  private void assertCountedOnce(boolean clientTracesItself) {
    if (clientTracesItself) {
      sdk.assertCounted(12_100, 500, 0.0183);
    } else {
      sdk.assertOneUnpriced(12_100L, 500L);
    }
  }

  /** Spring AI ends its span on another thread, which the agent waits for here. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSpringAiStreamIsCountedByTheClientsSpanOrIsUnpriced(boolean clientTracesItself) {
    ChatClient chat = springAi(clientTracesItself);
    reply = EVENTS;
    CompletableFuture<Void> modelSpanEnded = sdk.whenEnded("chat " + MODEL);

    sdk.inAgent(
        () -> {
          chat.prompt("Hi").stream().content().blockLast();
          modelSpanEnded.orTimeout(1, TimeUnit.MINUTES).join();
        });

    if (clientTracesItself) {
      sdk.assertCounted(12_100, 500, 0.0183);
    } else {
      sdk.assertOneUnpriced(null, 500L);
    }
  }

  private void observe(String name, Runnable work) {
    Observation.createNotStarted(name, observations).observe(work);
  }

  private ChatClient springAi(boolean clientTracesItself) {
    AnthropicClient client =
        clientTracesItself ? claude : claude.withOptions(options -> options.openTelemetry(false));
    AnthropicChatModel model =
        AnthropicChatModel.builder()
            .anthropicClient(client)
            .anthropicClientAsync(client.async())
            .options(AnthropicChatOptions.builder().model(MODEL).build())
            .observationRegistry(observations)
            .build();
    return ChatClient.create(model, observations);
  }

  private static String withUsage(String more) {
    return MESSAGE.replace("\"usage\": {", "\"usage\": {" + more + ",");
  }

  private void assertHasIds(String span) {
    assertThat(sdk.span(span).get(GEN_AI_CONVERSATION_ID)).isEqualTo("c-1");
    assertThat(sdk.span(span).get(USER_ID)).isEqualTo("u-7");
  }
}
