package dev.spanmint.soak.adapters;

import static dev.spanmint.soak.MainKt.scaled;

import dev.spanmint.soak.Soak;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;

/** Runs 5,000 turns on 16 threads through each adapter, or through those that are named. */
public final class Main {
  private static final List<Map.Entry<String, Supplier<Scenario>>> SCENARIOS =
      List.of(
          Map.entry("Anthropic", Anthropic::new),
          Map.entry("OpenAI", OpenAi::new),
          Map.entry("Gemini", Gemini::new),
          Map.entry("Bedrock", Bedrock::new),
          Map.entry("MCP", Mcp::new),
          Map.entry("LangChain4j", LangChain4j::new),
          Map.entry("Spring AI", SpringAi::new));

  private Main() {}

  public static void main(String[] names) {
    // The libraries log each planned failure. Spanmint's own warnings fail the run.
    LoggingSystem logging = LoggingSystem.get(Main.class.getClassLoader());
    logging.beforeInitialize();
    logging.setLogLevel("ROOT", LogLevel.OFF);
    boolean allRight = true;
    for (var each : SCENARIOS) {
      if (names.length == 0 || List.of(names).contains(each.getKey())) {
        try (Scenario scenario = each.getValue().get()) {
          System.out.println(
              new Soak(scenario.ledger, 16)
                  .run(
                      each.getKey(), scaled(5_000), scenario.bytesKeptByLibrary(), scenario::take));
        } catch (RuntimeException | LinkageError e) {
          new IllegalStateException(each.getKey() + " failed", e).printStackTrace();
          allRight = false;
        }
      }
    }
    // Some of the libraries leave threads that would keep the JVM up.
    System.exit(allRight ? 0 : 1);
  }
}
