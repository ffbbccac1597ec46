package dev.spanmint.springai;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import dev.spanmint.springboot.SpanmintCustomizer;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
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
final class Application implements SpanProcessor, AutoCloseable {
  static final String KEY = "not-a-key";

  private static final Clock PRICE_DATE =
      Clock.fixed(Instant.parse("2026-12-31T12:00:00Z"), ZoneOffset.UTC);

  @EnableAutoConfiguration
  static class Starters {}

  private final List<SpanData> ended = new CopyOnWriteArrayList<>();
  private final AtomicInteger open = new AtomicInteger();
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
                  all.registerBean("recording", SpanProcessor.class, () -> this);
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
    long deadline = System.nanoTime() + Duration.ofSeconds(15).toNanos();
    while (open.get() > 0 && System.nanoTime() < deadline) {
      LockSupport.parkNanos(2_000_000);
    }
    assertThat(open.getAndSet(0)).as("spans that never ended").isZero();
    List<SpanData> all = List.copyOf(ended);
    ended.clear();
    return all;
  }

  @Override
  public void onStart(Context parent, ReadWriteSpan span) {
    open.incrementAndGet();
  }

  @Override
  public void onEnd(ReadableSpan span) {
    ended.add(span.toSpanData());
    open.decrementAndGet();
  }

  @Override
  public boolean isStartRequired() {
    return true;
  }

  @Override
  public boolean isEndRequired() {
    return true;
  }

  @Override
  public void close() {
    context.close();
  }
}
