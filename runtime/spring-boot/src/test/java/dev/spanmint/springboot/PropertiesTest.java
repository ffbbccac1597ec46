package dev.spanmint.springboot;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_RESULT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.spanmint.Conventions;
import dev.spanmint.Spanmint;
import dev.spanmint.fixtures.Warnings;
import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.WireFormat;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.sdk.resources.Resource;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.io.UrlResource;

class PropertiesTest extends Contexts {
  @Test
  void nothingIsCapturedByDefault() {
    assertCaptured(runner, "secret", null);
  }

  @Test
  void propertyTurnsCaptureOn() {
    assertCaptured(runner.withPropertyValues("spanmint.capture-content=true"), "secret", "secret");
  }

  @Test
  void unsetPropertyLeavesTheStandardSettingInForce() {
    ApplicationContextRunner capturing =
        runner.withSystemProperties("otel.instrumentation.genai.capture-content=true");

    assertCaptured(capturing, "secret", "secret");
    assertCaptured(capturing.withPropertyValues("spanmint.capture-content=false"), "secret", null);
  }

  @Test
  void customizerRunsAfterTheProperties() {
    assertCaptured(
        runner
            .withPropertyValues("spanmint.capture-content=true")
            .withBean(SpanmintCustomizer.class, () -> builder -> builder.captureContent(false)),
        "secret",
        null);
  }

  @Test
  void contentKeepsWithinBootsAttributeLimit() {
    runner
        .withPropertyValues(
            "spanmint.capture-content=true",
            "management.opentelemetry.tracing.limits.max-attribute-value-length=100")
        .run(
            c ->
                assertThat(captured(c.getBean(Spanmint.class), "word ".repeat(99)))
                    .hasSizeBetween(50, 100));
  }

  @Test
  void editionAndProfilesAreBound() {
    runner
        .withPropertyValues("spanmint.conventions=genai-0-1", "spanmint.profiles=openinference")
        .run(
            context -> {
              Spanmint spanmint = context.getBean(Spanmint.class);
              spanmint.tool("t").run(tool -> {});

              assertThat(spanmint.conventions()).isEqualTo(Conventions.GENAI_0_1);
              assertThat(recording.span("execute_tool").getAttributes().asMap())
                  .containsEntry(AttributeKey.stringKey("openinference.span.kind"), "TOOL");
            });
  }

  @Test
  void aHostsProviderCanBeNamed() {
    // Not withPropertyValues, which would end the key at its colon.
    var named =
        new MapPropertySource("named", Map.of("spanmint.providers[LLM.example.com:8000]", "vllm"));

    runner
        .withInitializer(context -> context.getEnvironment().getPropertySources().addFirst(named))
        .run(
            context -> {
              Adapter adapter = Adapter.of(context.getBean(Spanmint.class));
              assertThat(adapter.providerAt("llm.example.com", 8000, WireFormat.OPENAI_CHAT))
                  .isEqualTo("vllm");
            });
  }

  @Test
  void badSettingStopsTheStart() {
    runner
        .withPropertyValues("spanmint.price-file=no-such-prices.json")
        .run(c -> assertThat(c).getFailure().hasMessageContaining("no-such-prices.json"));
  }

  @Test
  void applicationsOwnSpanmintWins() {
    Spanmint own = Spanmint.noop();

    runner
        .withBean(Spanmint.class, () -> own)
        .run(context -> assertThat(context).getBean(Spanmint.class).isSameAs(own));
  }

  @Test
  void missingOpenTelemetryIsReported() {
    List<String> log =
        Warnings.during(
            () ->
                withoutOpenTelemetry
                    .withClassLoader(
                        new FilteredClassLoader(
                            "io.micrometer", "org.springframework.ai", "dev.spanmint.langchain4j"))
                    .run(context -> assertThat(context.getBean(Spanmint.class).isNoop()).isTrue()));

    assertThat(String.join("\n", log))
        .contains("there is no OpenTelemetry bean", "spring-boot-starter-opentelemetry");
  }

  @Test
  void everyPropertyIsDescribedForIdes() throws IOException {
    JsonNode properties = null;
    for (URL file :
        Collections.list(
            getClass()
                .getClassLoader()
                .getResources("META-INF/spring-configuration-metadata.json"))) {
      String json = new UrlResource(file).getContentAsString(UTF_8);
      if (json.contains("spanmint.enabled")) {
        properties = new ObjectMapper().readTree(json).path("properties");
      }
    }

    assertThat(properties)
        .hasSize(SpanmintProperties.class.getRecordComponents().length)
        .allSatisfy(property -> assertThat(property.path("description").asText()).endsWith("."));
  }

  @Test
  void runsOnTheStackThatItClaims() {
    String stack =
        Stream.of(
                "Boot " + SpringBootVersion.getVersion(),
                "Spring AI " + ChatModel.class.getPackage().getImplementationVersion(),
                "OpenTelemetry "
                    + Resource.getDefault()
                        .getAttribute(AttributeKey.stringKey("telemetry.sdk.version")))
            .map(version -> version.substring(0, version.lastIndexOf('.')))
            .collect(joining(", "));

    assertThat(stack).startsWith(System.getProperty("expected.stack", "Boot 4."));
  }

  private void assertCaptured(
      ApplicationContextRunner application, String result, String expected) {
    application.run(
        context ->
            assertThat(captured(context.getBean(Spanmint.class), result))
                .isEqualTo(expected == null ? null : '"' + expected + '"'));
  }

  private String captured(Spanmint spanmint, String result) {
    recording.clear();
    spanmint.tool("t").call(tool -> result);
    return recording.span("execute_tool").getAttributes().get(GEN_AI_TOOL_CALL_RESULT);
  }
}
