package dev.spanmint.springai;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import dev.spanmint.fixtures.Recording;
import dev.spanmint.springboot.SpanmintCustomizer;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** An application with every model starter, each pointed at one stand-in, and its spans. */
final class Application implements AutoCloseable {
  static final String KEY = "not-a-key";

  private static final Clock PRICE_DATE =
      Clock.fixed(Instant.parse("2026-12-31T12:00:00Z"), ZoneOffset.UTC);

  @EnableAutoConfiguration
  static class Starters {}

  private final Recording recording = new Recording();
  private final ConfigurableApplicationContext context;

  Application(
      String url,
      WebApplicationType web,
      Consumer<GenericApplicationContext> beans,
      String... properties) {
    Stream<String> common =
        Stream.of(
            "server.address=127.0.0.1",
            "server.port=0",
            "spring.main.banner-mode=off",
            "logging.level.root=error",
            "logging.level.org.springframework.ai=off",
            "management.tracing.sampling.probability=1",
            "spring.ai.retry.max-attempts=2",
            "spring.ai.retry.on-http-codes=429",
            "spring.ai.retry.backoff.initial-interval=1ms",
            "spring.ai.openai.api-key=" + KEY,
            "spring.ai.openai.base-url=" + url,
            "spring.ai.anthropic.api-key=" + KEY,
            "spring.ai.anthropic.base-url=" + url,
            "spring.ai.google.genai.api-key=" + KEY,
            "spring.ai.ollama.base-url=" + url,
            "spring.ai.bedrock.aws.region=us-east-1",
            "spring.ai.bedrock.aws.access-key=" + KEY,
            "spring.ai.bedrock.aws.secret-key=" + KEY);
    context =
        new SpringApplicationBuilder(Starters.class)
            .web(web)
            .properties(Stream.concat(common, Stream.of(properties)).toArray(String[]::new))
            .initializers(
                (GenericApplicationContext all) -> {
                  all.registerBean("recording", SpanProcessor.class, () -> recording);
                  all.registerBean(SpanmintCustomizer.class, () -> b -> b.clock(PRICE_DATE));
                  all.registerBean(Client.class, () -> gemini(url));
                  Version.IN_USE.addClients(all, url);
                  beans.accept(all);
                })
            .run();
  }

  private static Client gemini(String url) {
    HttpOptions local = HttpOptions.builder().baseUrl(url).build();
    return Client.builder().vertexAI(false).apiKey(KEY).httpOptions(local).build();
  }

  <T> T bean(Class<T> type) {
    return context.getBean(type);
  }

  <T> T bean(String name, Class<T> type) {
    return context.getBean(name, type);
  }

  ChatModel model(String bean) {
    return bean(bean, ChatModel.class);
  }

  ChatClient client(ChatModel model) {
    return ChatClient.create(model, bean(io.micrometer.observation.ObservationRegistry.class));
  }

  String url() {
    return "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port");
  }

  /** Waits for all spans to end, since a stream's do after the caller has its answer. */
  List<SpanData> takeSpans() {
    recording.awaitAllEnded();
    List<SpanData> all = recording.spans("");
    recording.clear();
    return all;
  }

  @Override
  public void close() {
    context.close();
  }
}
