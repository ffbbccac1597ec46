package dev.spanmint.agentextension;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.fixtures.ChildJvm;
import dev.spanmint.fixtures.FakeProvider;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar under the real agent, which exports to its console and contacts nothing. */
@Tag("own-jvm")
class OwnJvmTest {
  private static final String USAGE =
      "'usage':{'prompt_tokens':10000,'completion_tokens':1000,'total_tokens':11000";
  private static final String PLAIN = completion("gpt-5", USAGE + "}");
  private static final List<String> CHUNKS =
      List.of(
          "{'id':'s','model':'gpt-5','created':1,'choices':[{'index':0,'delta':{'content':'Hi'},'finish_reason':'stop'}]}",
          "{'id':'s','model':'gpt-5','created':1,'choices':[]," + USAGE + "}}",
          "[DONE]");
  private static final String PRICES =
      "{'version':2,'providers':{'openai':{'models':{'mine':[{'input':2}]}}}}";
  private static final Pattern SPAN = Pattern.compile("LoggingSpanExporter - '((?!POST)[^']+)'");
  private static final Pattern FIGURE =
      Pattern.compile(
          "(?:spanmint\\.(?:total\\.)?|gen_ai\\.(?=conversation)|(?=user\\.id|acme\\.))([\\w.]+=[^,}]+)");

  @TempDir Path folder;
  @AutoClose private final FakeProvider server = new FakeProvider();
  private final String classPath = System.getProperty("java.class.path");

  @AfterEach
  void restoreClassPath() {
    System.setProperty("java.class.path", classPath);
  }

  @Test
  void anApplicationWithNoSpanmintGetsCosts() throws Exception {
    server
        .reply(PLAIN)
        .reply(completion("gpt-5", USAGE + ",'prompt_tokens_details':{'cached_tokens':8000}}"))
        .reply(completion("gpt-5", "'service_tier':'flex'," + USAGE + "}"))
        .reply(completion("gpt-oss-120b", USAGE + "}"))
        .stream(CHUNKS)
        .stream(CHUNKS)
        .reply("{'data':[],'model':'mine','usage':{'prompt_tokens':1000,'total_tokens':1000}}");
    Path prices = folder.resolve("prices.json");
    Files.writeString(prices, FakeProvider.json(PRICES));
    String withoutSpanmint =
        Stream.of(classPath.split(File.pathSeparator))
            .filter(
                entry -> entry.endsWith("test-classes") || !entry.matches(".*(spanmint-|target).*"))
            .collect(Collectors.joining(File.pathSeparator));
    System.setProperty("java.class.path", withoutSpanmint);

    assertThat(run(Programs.Alone.class, "-Dspanmint.price.file=" + prices))
        .containsExactly(
            "chat gpt-5: cost.source=table cost_usd=0.0225",
            "chat gpt-5: cost.source=table cost_usd=0.0135",
            "chat gpt-5: cost.source=table cost_usd=0.01125",
            "chat gpt-5: unpriced_reason=unknown_provider",
            "chat gpt-5: cost.source=table cost_usd=0.0225",
            "chat gpt-5: unpriced_reason=incomplete_usage",
            "embeddings mine: cost.source=user cost_usd=0.002");
    assertThat(log()).contains("name=spanmint.client.cost");
  }

  @Test
  void callsCountOnceInTheAgentAboveAtTheUsersPrices() throws Exception {
    server.reply(429, "{'error':{'message':'Later'}}").reply(PLAIN).reply(PLAIN).stream(CHUNKS);
    server.reply(PLAIN).reply(PLAIN).reply(PLAIN);
    String ids = "acme.tenant_id=42 conversation.id=c-1 ";
    String priced = "chat gpt-5: " + ids + "cost.source=user cost_usd=0.125 user.id=u-7";

    assertThat(run(Programs.InAgent.class))
        .containsExactly(
            "chat gpt-5: " + ids + "user.id=u-7",
            priced,
            priced,
            priced,
            priced,
            "chat gpt-5: " + ids + "user.id=u-7",
            priced,
            "invoke_agent helper: "
                + ids
                + "cost_usd=0.625 input_tokens=50000 output_tokens=5000 user.id=u-7",
            "chat gpt-5: cost.source=user cost_usd=0.125");
  }

  @Test
  void bedrocksCachedTokensAndSystemToolsAreCounted() throws Exception {
    server.reply(
        """
        {'output':{'message':{'role':'assistant','content':[{'text':'Hi'}]}},'stopReason':'end_turn',
        'usage':{'inputTokens':100,'outputTokens':500,'cacheReadInputTokens':10000,'totalTokens':10600}}""");
    server.reply(
        """
        {'output':{'message':{'role':'assistant','content':[{'toolUse':{'toolUseId':'t','name':'nova_grounding','type':'server_tool_use','input':{}}}]}},
        'stopReason':'end_turn','usage':{'inputTokens':20,'outputTokens':3,'totalTokens':23}}""");
    server.reply(
        "{'content':[],'stop_reason':'end_turn','usage':{'input_tokens':100,'output_tokens':7}}");

    assertThat(run(Programs.Bedrock.class))
        .last()
        .isEqualTo(
            "invoke_agent helper: cost_usd=0.01188 input_tokens=10120 output_tokens=510 partial=true unpriced_calls=2");
  }

  @Test
  void propagatedIdsReachAServiceButNoProvider() throws Exception {
    server.reply(PLAIN).reply(PLAIN).stream(CHUNKS).reply(PLAIN).reply(PLAIN).stream(CHUNKS);
    server.reply("{}");

    run(Programs.WithIds.class);

    assertThat(server.requests())
        .hasSize(7)
        .allSatisfy(request -> assertThat(request.headers()).containsKey("Traceparent"))
        .filteredOn(request -> request.headers().toString().contains("u-7"))
        .extracting(FakeProvider.Request::path)
        .containsExactly("/own");
  }

  private static String completion(String model, String rest) {
    return "{'id':'c','model':'%s','created':1,'choices':[{'index':0,'finish_reason':'stop','message':{'role':'assistant','content':'Hi'}}],%s}"
        .formatted(model, rest);
  }

  /** Returns the name, the ids and the figures of each span but those of HTTP. */
  private List<String> run(Class<?> program, String... more) throws Exception {
    List<String> options = new ArrayList<>(List.of(more));
    options.add("-javaagent:target/dependency/opentelemetry-javaagent.jar");
    options.add("-XX:TieredStopAtLevel=1");
    options.add("-Dotel.javaagent.extensions=" + System.getProperty("extension.jar"));
    options.add("-Dotel.traces.exporter=console");
    options.add("-Dotel.metrics.exporter=console");
    options.add("-Dotel.logs.exporter=none");
    for (String cloud : List.of("aws", "gcp", "azure", "cloudfoundry")) {
      options.add("-Dotel.resource.providers." + cloud + ".enabled=false");
    }
    ChildJvm.run(folder, options, program, server.url());
    assertThat(log()).doesNotContain("the program is unaffected");
    List<String> spans = new ArrayList<>();
    for (String line : log().lines().toList()) {
      Matcher span = SPAN.matcher(line);
      if (span.find()) {
        Stream<String> figures = FIGURE.matcher(line).results().map(figure -> figure.group(1));
        spans.add(span.group(1) + ": " + figures.sorted().collect(Collectors.joining(" ")));
      }
    }
    return spans;
  }

  private String log() throws Exception {
    return Files.readString(folder.resolve("errors"));
  }
}
