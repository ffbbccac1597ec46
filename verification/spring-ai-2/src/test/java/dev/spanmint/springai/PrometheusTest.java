package dev.spanmint.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.spanmint.fixtures.FakeProvider;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.support.GenericApplicationContext;

/** What {@code /actuator/prometheus} shows after a call through Spring AI, and a refused one. */
@Timeout(180)
class PrometheusTest {
  private static final String REPLY =
      "{'id':'c1','created':1,'model':'gpt-5','choices':[{'index':0,'message':{'role':'assistant','content':'Hi'},'finish_reason':'stop'}],"
          + "'usage':{'prompt_tokens':2000,'completion_tokens':10,'total_tokens':2010,'prompt_tokens_details':{'cached_tokens':0}}}";
  private static final String INPUT = "gen_ai_token_type=\"input\"";

  private final FakeProvider provider = new FakeProvider();

  @AfterEach
  void stop() {
    provider.close();
  }

  @Test
  void hasSpanmintsMetricsBesideSpringAis() throws Exception {
    List<String> page = scrape(beans -> {});

    assertThat(sum(page, "spanmint_client_cost_total")).isCloseTo(0.0026, within(1e-12));
    assertThat(sum(page, "spanmint_client_token_usage_sum", INPUT)).isEqualTo(2000);
    assertThat(sum(page, "spanmint_client_token_usage_bucket", INPUT, "le=\"1024.0\"")).isZero();
    assertThat(sum(page, "spanmint_client_token_usage_bucket", INPUT, "le=\"4096.0\"")).isOne();
    String duration = "gen_ai_client_operation_duration_seconds";
    assertThat(sum(page, duration + "_bucket", "le=\"81.92\"")).isEqualTo(2);
    assertThat(sum(page, duration + "_count", "error_type=\"\"")).isOne();
    assertThat(sum(page, "gen_ai_invoke_agent_duration_seconds_count")).isEqualTo(2);
    assertThat(springAis(page))
        .anyMatch(line -> line.startsWith("gen_ai_client_token_usage_total"))
        .anyMatch(line -> line.startsWith("gen_ai_client_operation_seconds_count"))
        .isEqualTo(springAis(scrape(beans -> {}, "spanmint.enabled=false")));
  }

  @Test
  void meterProviderOfTheApplicationKeepsThem() throws Exception {
    InMemoryMetricReader reader = InMemoryMetricReader.create();
    SdkMeterProvider meters = SdkMeterProvider.builder().registerMetricReader(reader).build();

    List<String> page =
        scrape(
            beans -> beans.registerBean(SdkMeterProvider.class, () -> meters),
            () ->
                assertThat(reader.collectAllMetrics())
                    .extracting(MetricData::getName)
                    .contains("spanmint.client.cost", "gen_ai.client.token.usage"));

    assertThat(page).noneMatch(line -> line.matches("spanmint_.*|gen_ai_\\w*_duration_.*"));
    assertThat(sum(page, "gen_ai_client_token_usage_total", INPUT)).isEqualTo(2000);
  }

  private List<String> scrape(Consumer<GenericApplicationContext> beans, String... properties)
      throws Exception {
    return scrape(beans, () -> {}, properties);
  }

  private List<String> scrape(
      Consumer<GenericApplicationContext> beans, Runnable beforeShutdown, String... properties)
      throws Exception {
    Stream<String> common =
        Stream.of(
            "management.endpoints.web.exposure.include=prometheus",
            "management.tracing.sampling.probability=0",
            "spanmint.providers[127.0.0.1]=openai",
            "spring.ai.model.chat=openai",
            "spring.ai.openai.chat.options.model=gpt-5");
    String[] all = Stream.concat(common, Stream.of(properties)).toArray(String[]::new);
    try (Application app =
        new Application(provider.url(), WebApplicationType.REACTIVE, beans, all)) {
      provider.reply(REPLY).reply(400, "{'error':{'message':'No'}}");
      var chat = app.client(app.model("openAiChatModel"));
      assertThat(chat.prompt("Hello").call().content()).isEqualTo("Hi");
      assertThatThrownBy(() -> chat.prompt("Hello").call().content()).hasMessageContaining("400");
      beforeShutdown.run();

      HttpRequest get =
          HttpRequest.newBuilder(URI.create(app.url() + "/actuator/prometheus")).build();
      HttpResponse<String> page =
          HttpClient.newHttpClient().send(get, HttpResponse.BodyHandlers.ofString());
      assertThat(page.statusCode()).isEqualTo(200);
      return page.body().lines().toList();
    }
  }

  private static List<String> springAis(List<String> page) {
    return page.stream()
        .filter(line -> line.matches("gen_ai_client_(token_usage|operation_seconds_count).*"))
        .toList();
  }

  private static double sum(List<String> page, String name, String... labels) {
    List<String> series =
        page.stream()
            .filter(
                line -> line.startsWith(name + "{") && Stream.of(labels).allMatch(line::contains))
            .toList();
    assertThat(series).as("%s%s", name, List.of(labels)).isNotEmpty();
    return series.stream()
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }
}
