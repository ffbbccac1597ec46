package dev.spanmint.samples.weather;

import dev.spanmint.Spanmint;
import dev.spanmint.anthropic.AnthropicTracing;
import dev.spanmint.samples.kit.Claude;
import dev.spanmint.samples.kit.Reply;
import dev.spanmint.samples.kit.Request;
import dev.spanmint.samples.kit.Telemetry;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks the agent the question in the arguments, and prints the trace and the answer. */
public final class Main {
  private static final String DEFAULT_QUESTION = "What is the weather in Cairo?";
  private static final Pattern CITY = Pattern.compile("\\bin (\\p{Lu}\\p{L}*(?: \\p{Lu}\\p{L}*)*)");

  private Main() {}

  public static void main(String[] args) throws IOException {
    String asked = String.join(" ", args);
    String question = asked.isBlank() ? DEFAULT_QUESTION : asked;

    try (OpenTelemetrySdk openTelemetry = Telemetry.start("weather-agent");
        Claude claude = Claude.connect(Main::scriptedReply)) {
      Spanmint spanmint = Spanmint.create(openTelemetry);
      WeatherAgent agent =
          new TracedWeatherAgent(spanmint, AnthropicTracing.wrap(spanmint, claude.client()));

      System.out.println(agent.ask("conversation-1", question));
    }
  }

  /** What the stand-in says: it calls the tool, and then repeats what the tool found. */
  static Reply scriptedReply(Request request) {
    if (request.toolResults().isEmpty()) {
      Matcher city = CITY.matcher(request.question());
      return Reply.toolCall("get_weather", Map.of("city", city.find() ? city.group(1) : "Cairo"))
          .usage(512, 41)
          .afterMillis(750);
    }
    return Reply.text("It is " + request.toolResults().get(0) + ".")
        .usage(568, 19)
        .afterMillis(800);
  }
}
