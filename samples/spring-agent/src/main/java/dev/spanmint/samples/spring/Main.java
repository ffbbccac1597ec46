package dev.spanmint.samples.spring;

import static java.util.stream.Collectors.joining;

import dev.spanmint.samples.kit.Live;
import dev.spanmint.samples.kit.Reply;
import dev.spanmint.samples.kit.Request;
import dev.spanmint.samples.kit.StandIn;
import dev.spanmint.samples.kit.Telemetry;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.io.IOException;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

/** Asks the order desk twice, blocking and streaming, and prints the answers and the traces. */
@SpringBootApplication
public class Main {
  public static void main(String[] args) throws IOException {
    if (Live.key().isPresent()) {
      converse();
      return;
    }
    try (StandIn standIn = StandIn.start(Main::scriptedReply)) {
      converse(
          "--spring.ai.anthropic.base-url=" + standIn.baseUrl(),
          "--spring.ai.anthropic.api-key=stand-in");
    }
  }

  /** Boot hands its spans to every exporter bean in batches, the last when it shuts down. */
  @Bean
  SpanExporter exporter() {
    return Telemetry.spanExporter();
  }

  private static void converse(String... settings) {
    try (ConfigurableApplicationContext application = SpringApplication.run(Main.class, settings)) {
      OrderDesk desk = application.getBean(OrderDesk.class);

      System.out.println(desk.ask("conversation-1", "Where is order 1042?"));
      System.out.println(
          desk.stream("conversation-1", "Where is order 1043?").collect(joining()).block());
    }
  }

  private static Reply scriptedReply(Request request) {
    return request.toolResults().isEmpty()
        ? Reply.toolCall("track", Map.of("order", request.question().replaceAll("\\D", "")))
            .usage(430, 38)
            .afterMillis(400)
        : Reply.text(request.toolResults().get(0).replace("\"", "") + ".")
            .usage(495, 17)
            .afterMillis(450);
  }
}
