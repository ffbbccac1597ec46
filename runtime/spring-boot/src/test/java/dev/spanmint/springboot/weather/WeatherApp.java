package dev.spanmint.springboot.weather;

import dev.spanmint.Spanmint;
import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.ConversationId;
import dev.spanmint.annotations.Tool;
import io.opentelemetry.context.Scope;
import java.util.stream.Collectors;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.stereotype.Service;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;

/** An ordinary Spring AI application. */
@SpringBootApplication
public class WeatherApp {
  @Service
  public static class Tools {
    @Tool(name = "get_weather")
    @org.springframework.ai.tool.annotation.Tool(description = "Current weather in a city")
    public String weather(@ToolParam(description = "The city's name") String city) {
      if (city.equals("Atlantis")) {
        throw new IllegalArgumentException("No such city");
      }
      return "Sunny in " + city;
    }

    @org.springframework.ai.tool.annotation.Tool(description = "Advice for a trip")
    public String advise(String city) {
      return weather(city) + ": go";
    }
  }

  @Service
  public static class Forecaster {
    private final ChatClient chat;

    Forecaster(ChatClient.Builder chat, Tools tools) {
      this.chat = chat.defaultTools(tools).build();
    }

    @Agent(name = "forecaster")
    public String ask(@ConversationId String conversation, String question) {
      return bare(question);
    }

    @Agent(name = "forecaster")
    public Flux<String> stream(@ConversationId String conversation, String question) {
      return chat.prompt(question).stream().content();
    }

    @Agent(name = "forecaster")
    public String gather(@ConversationId String conversation, String question) {
      return chat.prompt(question).stream().content().collect(Collectors.joining()).block();
    }

    public String bare(String question) {
      return chat.prompt(question).call().content();
    }
  }

  @RestController
  static class Api {
    private final Forecaster forecaster;
    private final Spanmint spanmint;

    Api(Forecaster forecaster, Spanmint spanmint) {
      this.forecaster = forecaster;
      this.spanmint = spanmint;
    }

    @GetMapping("/ask")
    String ask(String q) {
      return forecaster.ask("c-1", q);
    }

    @GetMapping(path = "/stream", produces = "text/plain")
    Flux<String> stream(String q) {
      return forecaster.stream("c-1", q);
    }

    @GetMapping("/gather")
    String gather(String q) {
      return forecaster.gather("c-1", q);
    }

    @GetMapping("/scoped")
    String scoped(String q) {
      try (Scope turn = spanmint.scope().conversation("c-1").makeCurrent()) {
        return forecaster.bare(q);
      }
    }
  }
}
