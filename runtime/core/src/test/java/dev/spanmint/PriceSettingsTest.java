package dev.spanmint;

import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways to set prices that docs/cost.md shows. */
class PriceSettingsTest {
  private static final String VARIABLE = "SPANMINT_PRICE_FILE";

  private final InMemorySpanExporter exporter = InMemorySpanExporter.create();
  private final OpenTelemetry openTelemetry =
      OpenTelemetrySdk.builder()
          .setTracerProvider(
              SdkTracerProvider.builder()
                  .addSpanProcessor(SimpleSpanProcessor.create(exporter))
                  .build())
          .build();

  @TempDir Path dir;

  @Test
  void pricesAndAliasesInCode() {
    Spanmint spanmint =
        Spanmint.builder(openTelemetry)
            .price("acme", "acme-llm-9", ModelPrice.perMillionTokens(2.0, 10.0).withCacheRead(0.2))
            .alias("azure.ai.openai", "my-deployment", "gpt-4o-mini")
            .build();

    assertThat(cost(spanmint, "acme", "acme-llm-9")).isEqualTo(0.007);
    assertThat(cost(spanmint, "azure.ai.openai", "my-deployment")).isEqualTo(0.00045);
  }

  @Test
  void theFileInTheDocsOpensFromTheEnvironment() throws IOException {
    String page = Files.readString(Path.of("../../docs/cost.md"));
    int start = page.indexOf("```json") + "```json".length();
    Path file =
        Files.writeString(dir.resolve("p.json"), page.substring(start, page.indexOf("```", start)));

    Spanmint spanmint =
        Spanmint.builder(openTelemetry).build(Map.of(VARIABLE, file.toString()), new Properties());

    assertThat(cost(spanmint, "acme", "production")).isEqualTo(0.007);
    assertThat(cost(spanmint, "acme-gateway", "gpt-4o-mini")).isEqualTo(0.00045);
    assertThat(page).contains("dated " + spanmint.priceTableDate());
  }

  @Test
  void theBuildersFileWinsAndABadOneFailsAtSetUp() throws IOException {
    Map<String, String> missing = Map.of(VARIABLE, dir.resolve("missing.json").toString());
    Path file =
        Files.writeString(
            dir.resolve("p.json"),
            "{\"version\": 1, \"replaces_bundled\": true, \"date\": \"2027-01-15\"}");

    Spanmint spanmint =
        Spanmint.builder(openTelemetry).priceFile(file).build(missing, new Properties());

    assertThat(spanmint.priceTableDate()).isEqualTo("2027-01-15");
    assertThat(cost(spanmint, "openai", "gpt-4o-mini")).isNull();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Spanmint.builder(openTelemetry).build(missing, new Properties()))
        .withMessageEndingWith("missing.json does not exist");
  }

  private Double cost(Spanmint spanmint, String provider, String model) {
    exporter.reset();
    spanmint.chat(provider, model).run(chat -> chat.inputTokens(1000).outputTokens(500));
    return exporter.getFinishedSpanItems().get(0).getAttributes().get(COST_USD);
  }
}
