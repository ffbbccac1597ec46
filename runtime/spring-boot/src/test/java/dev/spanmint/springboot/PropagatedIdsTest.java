package dev.spanmint.springboot;

import static io.opentelemetry.api.common.AttributeKey.longKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.spanmint.ChatSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.fixtures.FakeProvider;
import dev.spanmint.fixtures.Recording;
import dev.spanmint.fixtures.Telemetry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.opentelemetry.api.baggage.Baggage;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.trace.SpanProcessor;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.http.client.reactive.JdkClientHttpConnector;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.client.RestClient;
import org.springframework.web.reactive.function.client.WebClient;

/** An application that calls itself, and a stand-in provider, with Boot's own tracing. */
@Timeout(180)
@Tag("slow")
class PropagatedIdsTest {
  private static final String MESSAGE =
      "{'id':'m','type':'message','role':'assistant','model':'test','stop_reason':'end_turn',"
          + "'content':[{'type':'text','text':'hi'}],'usage':{'input_tokens':1,'output_tokens':1}}";
  private static final Recording RECORDING = new Recording();
  private static final FakeProvider PROVIDER = new FakeProvider();
  private static ConfigurableApplicationContext application;
  private static Spanmint spanmint;
  private static ObservationRegistry registry;

  @EnableAutoConfiguration
  @RestController
  static class Far {
    private final ChatClient chat;

    Far(ChatClient.Builder chat) {
      this.chat = chat.build();
    }

    @GetMapping("/call")
    String call() {
      PROVIDER.reply(MESSAGE);
      return chat.prompt("hi").call().content();
    }

    @GetMapping("/stream")
    String stream() {
      PROVIDER.stream(
          List.of("{'type':'message_start','message':" + MESSAGE + "}", "{'type':'message_stop'}"));
      return "" + chat.prompt("hi").stream().content().collectList().block();
    }

    /** As a listener does: in no scope, and with a span that is never current. */
    @GetMapping("/listener")
    String listener() {
      PROVIDER.reply("{}");
      ChatSpan span = spanmint.chat("anthropic", "test").start();
      String reply = Observation.start("retry", registry).scoped(() -> get(PROVIDER.url()));
      span.end();
      return reply;
    }
  }

  @BeforeAll
  static void start() {
    application =
        new SpringApplicationBuilder(Far.class)
            .initializers(
                (GenericApplicationContext context) ->
                    context.registerBean("recording", SpanProcessor.class, () -> RECORDING))
            .run(
                "--spanmint.propagate-ids=true",
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--spring.main.banner-mode=off",
                "--logging.level.root=warn",
                "--management.tracing.sampling.probability=1",
                "--spring.ai.anthropic.api-key=stand-in",
                "--spring.ai.anthropic.base-url=" + PROVIDER.url(),
                "--spring.ai.anthropic.chat.options.model=test");
    spanmint = application.getBean(Spanmint.class);
    registry = application.getBean(ObservationRegistry.class);
  }

  @AfterAll
  static void stop() {
    application.close();
    PROVIDER.close();
  }

  @AfterEach
  void reset() {
    RECORDING.clear();
    PROVIDER.requests().clear();
    assertThat(Context.current()).isSameAs(Context.root());
  }

  @ParameterizedTest
  @ValueSource(strings = {"/call", "/stream", "/listener"})
  void restClientCarriesThemToTheServerAndNoFurther(String path) {
    try (Scope turn = ann()) {
      spanmint.tool("hop").run(tool -> get(far(path)));
    }

    assertArrived();
  }

  @Test
  void webClientCarriesThemFromInsideAnObservation() {
    WebClient client =
        WebClient.builder()
            .clientConnector(new JdkClientHttpConnector())
            .observationRegistry(registry)
            .build();

    Observation.createNotStarted("request", registry)
        .observe(
            () -> {
              try (Scope turn = ann()) {
                client.get().uri(far("/call")).retrieve().toBodilessEntity().block();
              }
            });

    assertArrived();
  }

  @Test
  void anObservationThatIsReopenedOnAnothersThreadGetsNoneOfTheirIds() {
    Observation nobodys = Observation.start("nobody's", registry);

    try (Scope turn = ann()) {
      nobodys.scoped(
          () -> {
            assertThat(Baggage.current().asMap()).isEmpty();
            spanmint.tool("t").run(tool -> {});
          });
      assertThat(Baggage.current().asMap()).containsKey("spanmint.ids");
    }
    nobodys.stop();

    assertThat(Telemetry.attributes(RECORDING.span("execute_tool t"))).doesNotContainKey("user.id");
  }

  private static void assertArrived() {
    assertThat(Telemetry.attributes(RECORDING.span("chat test")))
        .contains(
            entry("user.id", "ann-7"),
            entry("gen_ai.conversation.id", "talk-1"),
            entry("acme.tenant_no", 42L));
    assertThat(PROVIDER.requests())
        .singleElement()
        .satisfies(request -> assertThat(request.headers()).containsKey("Traceparent"))
        .asString()
        .doesNotContain("spanmint.ids", "ann-7");
  }

  @SuppressWarnings("MustBeClosedChecker")
  private static Scope ann() {
    return spanmint
        .scope()
        .user("ann-7")
        .conversation("talk-1")
        .attribute(longKey("acme.tenant_no"), 42L)
        .makeCurrent();
  }

  private static String far(String path) {
    return "http://127.0.0.1:"
        + application.getEnvironment().getProperty("local.server.port")
        + path;
  }

  private static String get(String url) {
    RestClient client = RestClient.builder().observationRegistry(registry).build();
    return client.get().uri(url).retrieve().body(String.class);
  }
}
