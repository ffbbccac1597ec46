package dev.spanmint.sdk;

import static dev.spanmint.semconv.CoreAttributes.USER_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_PARTIAL;
import static dev.spanmint.semconv.SpanmintAttributes.UNPRICED_REASON;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.ChatSpan;
import dev.spanmint.ModelPrice;
import dev.spanmint.Profile;
import dev.spanmint.Spanmint;
import dev.spanmint.Spend;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.SdkTracerProviderBuilder;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpanmintSpanProcessorTest {
  private static final String CHAT = "operation.name=chat provider.name=openai request.model=gpt-5";
  private static final String USAGE = "usage.input_tokens=10000 usage.output_tokens=1000";
  private static final double COST = 0.0225;

  private ProcessedSdk sdk = new ProcessedSdk();

  @Test
  void aCallGetsTheIdsAndIsCounted() {
    sdk.inAgent(() -> foreign(CHAT, USAGE, () -> start("/http.request.method=POST").end()));

    sdk.assertCounted(10_000, 1000, COST);
    assertThat(sdk.agent().get(GEN_AI_PROVIDER_NAME)).isEqualTo("openai");
    // On the agent and the call, but not on the HTTP span.
    assertThat(sdk.onAllSpans(GEN_AI_CONVERSATION_ID)).containsExactly("c-1", "c-1");
    assertThat(sdk.onAllSpans(USER_ID)).containsExactly("u-7", "u-7");
    assertThat(sdk.tokenHistogram()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"openai", "anthropic", "acme"})
  void aNamedHostDecidesTheProvider(String theirs) {
    String call = CHAT.replace("openai", theirs) + " /server.address=LLM.example.com";

    sdk.builder()
        .provider("llm.example.com", "openai")
        .build()
        .agent("helper")
        .run(agent -> foreign(call, USAGE));

    assertThat(sdk.costCounter()).isEqualTo(COST);
  }

  @Test
  void aScopeIsEnoughAndASpansOwnIdStays() {
    try (Scope turn = sdk.spanmint.scope().conversation("c-1").user("u-7").makeCurrent()) {
      foreign("", CHAT + " conversation.id=theirs " + USAGE);
    }

    assertThat(sdk.onAllSpans(GEN_AI_CONVERSATION_ID)).containsExactly("theirs");
    assertThat(sdk.onAllSpans(USER_ID)).containsExactly("u-7");
    assertThat(sdk.costCounter()).isEqualTo(COST);
  }

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true", "false, false"})
  void aCallIsItsTenantsAndUsesUpTheBudget(boolean sampled, boolean saysWhatItIsAtTheStart) {
    AttributeKey<String> tenant = AttributeKey.stringKey("acme.tenant_id");
    Sampler sampler = sampled ? Sampler.alwaysOn() : Sampler.alwaysOff();
    sdk =
        new ProcessedSdk(processed().setSampler(SpanmintSpanProcessor.recordingUnsampled(sampler)));
    Spanmint spanmint = sdk.builder().metricAttribute(tenant).build();

    Spend spend;
    try (Scope turn =
        spanmint.scope().attribute(tenant, "acme").prompt("triage", "3").makeCurrent()) {
      spend =
          spanmint
              .agent("helper")
              .budgetUsd(0.01)
              .call(
                  agent -> {
                    foreign(saysWhatItIsAtTheStart ? CHAT : "", CHAT + " " + USAGE);
                    return agent.spend();
                  });
    }

    assertThat(spend.inputTokens()).isEqualTo(10_000);
    assertThat(spend.costUsd()).isEqualTo(COST);
    assertThat(spend.overBudget()).isTrue();
    assertThat(sdk.costSeries())
        .singleElement()
        .satisfies(
            series ->
                assertThat(series.getAttributes().asMap())
                    .containsEntry(tenant, "acme")
                    .containsEntry(GEN_AI_AGENT_NAME, "helper"));
    assertThat(sdk.costCounter()).isEqualTo(COST);
    if (sampled) {
      assertThat(sdk.span("theirs").asMap())
          .containsEntry(tenant, "acme")
          .containsEntry(GEN_AI_PROMPT_NAME, "triage");
    } else {
      assertThat(sdk.exporter.getFinishedSpanItems()).isEmpty();
    }
  }

  @Test
  void aCallOutsideSpanmintIsLeftAlone() {
    foreign(CHAT, USAGE);

    assertThat(sdk.span("theirs").asMap()).isEqualTo(attributes(CHAT + " " + USAGE).asMap());
    assertThat(sdk.costCounter()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          system=openai request.model=gpt-5 usage.prompt_tokens=10000 usage.completion_tokens=1000 | 10000 | 0.0225
          system=openai request.model=gpt-5 response.model=none usage.input_tokens='10000 usage.output_tokens='1000 | 10000 | 0.0225
          CHAT USAGE usage.cache_read.input_tokens=8000 usage.total_tokens=11000 | 10000 | 0.0135
          CHAT USAGE usage.cache_read.input_tokens=8000 usage.total_tokens=19000 | 18000 | 0.0235
          CHAT USAGE /openai.response.service_tier=flex | 10000 | 0.01125
          CHAT USAGE /server.address=api.openai.com | 10000 | 0.0225
          CHAT USAGE /server.address=acme.openai.azure.com | 10000 | 0.0225
          CHAT USAGE /server.address=acme.azure-api.net | 10000 | 0.0225
          CHAT USAGE request.model=gpt-oss-120b | 10000 |
          CHAT USAGE /server.address=localhost | 10000 |
          CHAT USAGE response.model=acme-llm-9 | 10000 |
          CHAT USAGE usage.cache_read_input_tokens=8000 | 10000 |
          CHAT USAGE usage.cache_read.input_tokens=many | 10000 |
          CHAT USAGE operation.name=invoke_agent | 10000 |
          """)
  void readsWhatOthersWrite(String written, long input, Double cost) {
    sdk.inAgent(() -> foreign("", written.replace("CHAT", CHAT).replace("USAGE", USAGE)));

    if (cost == null) {
      sdk.assertOneUnpriced(input, 1000L);
    } else {
      sdk.assertCounted(input, 1000, cost);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "usage.input_tokens='0 usage.output_tokens='0",
        "usage.input_tokens=null usage.output_tokens=-3"
      })
  void aCallWithNoUsageIsUnpricedNotFree(String usage) {
    sdk.inAgent(() -> foreign(CHAT, usage));

    sdk.assertOneUnpriced(null, null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          openai | gpt-5 | 100 | 500 | 600 | usage.cache_read.input_tokens=0 | 100 | 500 |
          google_genai | gemini-2.5-flash | 100 | 50 | 2150 | | 100 | 2050 |
          bedrock_converse | us.amazon.nova-pro-v1:0 | 100 | 50 | 10150 | | 10100 | 50 |
          bedrock_converse | us.amazon.nova-pro-v1:0 | 100 | 50 | 150 | usage.cache_read.input_tokens=900 | 1000 | 50 |
          anthropic | claude-sonnet-5 | 100 | 50 | 150 | | | 50 |
          anthropic | claude-sonnet-5 | 100 | 50 | 150 | usage.cache_read.input_tokens=0 request.stream='true | | 50 |
          deepseek | mine | 64 | 50 | 114 | | 64 | 50 |
          deepseek | mine | 63 | 50 | 113 | | 63 | 50 | 0.000163
          """)
  void springAiIsPricedOnlyWhereItsSpanHidesNothing(
      String system,
      String model,
      int in,
      int out,
      int total,
      String more,
      Long input,
      Long output,
      Double cost) {
    String written =
        "operation.name=chat system=%s request.model=%s usage.input_tokens='%d usage.output_tokens='%d usage.total_tokens='%d %s"
            .formatted(system, model, in, out, total, more == null ? "" : more);

    sdk.builder()
        .price("deepseek", "mine", ModelPrice.perMillionTokens(1, 2))
        .build()
        .agent("helper")
        .run(agent -> foreign("", written.strip()));

    if (cost == null) {
      sdk.assertOneUnpriced(input, output);
      assertThat(sdk.onAllSpans(UNPRICED_REASON)).containsExactly("incomplete_usage");
    } else {
      sdk.assertCounted(input, output, cost);
    }
  }

  @ParameterizedTest
  @CsvSource({"llm.example.com, 0.012", "login.example.com, 0.0225"})
  void aRequestBelowNamesTheServerIfThatIsKnown(String host, double cost) {
    Runnable request = () -> start("/http.request.method=POST /server.address=" + host).end();

    sdk.builder()
        .provider("llm.example.com", "acme")
        .price("acme", "gpt-5", ModelPrice.perMillionTokens(1, 2))
        .build()
        .agent("helper")
        .run(agent -> foreign(CHAT, USAGE, request));

    sdk.assertCounted(10_000, 1000, cost);
  }

  @Test
  void langfuseIsKeptFromPricingAnInnerSpanAgain() {
    sdk.builder()
        .profile(Profile.LANGFUSE)
        .build()
        .chat("openai", "gpt-5")
        .run(chat -> foreign(CHAT, USAGE));

    assertThat(sdk.onAllSpans(AttributeKey.stringKey("langfuse.observation.cost_details")))
        .containsExactly("{\"total\":0}", "{\"total\":0.0225}");
  }

  /**
   * Each letter is a span around the next: Spanmint's, a foreign one, a foreign one described at
   * its end, or a plain span. A capital has usage.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SF", "Sf", "sF", "FS", "Fs", "fS", "SL", "Sl", "sL", "LS", "Ls", "lS", "FF", "Ff", "fF",
        "LF", "Lf", "lF", "FL", "LL", "F-F", "F-S", "S-F", "s-F", "LSF", "LsF", "Lsf", "SFS", "sSF",
        "ssF", "SLF", "sLF", "sLf", "Llf", "lLs"
      })
  void nestedSpansForOneCallCountOnce(String spans) {
    sdk.inAgent(() -> nest(spans));

    sdk.assertCounted(10_000, 1000, COST);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sf", "fs", "ff", "lf", "fl", "ls", "sl", "lsf", "sfs", "f-f"})
  void nestedSpansWithNoUsageAreOneUnpricedCall(String spans) {
    sdk.inAgent(() -> nest(spans));

    sdk.assertOneUnpriced(null, null);
  }

  private void nest(String spans) {
    if (spans.isEmpty()) {
      return;
    }
    Runnable rest = () -> nest(spans.substring(1));
    boolean hasUsage = Character.isUpperCase(spans.charAt(0));
    String usage = hasUsage ? USAGE : "";
    switch (Character.toLowerCase(spans.charAt(0))) {
      case 'f' -> foreign(CHAT, usage, rest);
      case 'l' -> foreign("", CHAT + " " + usage, rest);
      case '-' -> foreign("/code.function.name=retry", "", rest);
      default ->
          ourChat()
              .run(
                  chat -> {
                    rest.run();
                    chat.inputTokens(hasUsage ? 10_000 : -1).outputTokens(hasUsage ? 1000 : -1);
                  });
    }
  }

  @Test
  void ourSpanPricesTheCallWhenItKnowsMore() {
    sdk.inAgent(
        () ->
            ourChat()
                .run(
                    chat -> {
                      foreign(CHAT, USAGE);
                      chat.inputTokens(10_000).outputTokens(1000).serviceTier("flex");
                    }));

    sdk.assertCounted(10_000, 1000, COST / 2);
    assertThat(sdk.onAllSpans(GEN_AI_USAGE_INPUT_TOKENS)).containsExactly(10_000L);
    assertThat(sdk.tokenHistogram()).isEqualTo(11_000);
  }

  @Test
  void aCostStatedOnOurSpanStands() {
    sdk.inAgent(() -> ourChat().run(chat -> chatWithCost(chat, 0.5)));

    sdk.assertCounted(10_000, 1000, 0.5);
  }

  private void chatWithCost(ChatSpan chat, double dollars) {
    foreign(CHAT, USAGE);
    chat.costUsd(dollars);
  }

  @Test
  void ourSpanSaysWhoIsBehindAnOpenAiClient() {
    sdk.inAgent(() -> sdk.spanmint.chat("ollama", "gpt-5").run(chat -> foreign(CHAT, USAGE)));

    sdk.assertOneUnpriced(10_000L, 1000L);
  }

  @Test
  void severalCallsInsideOurSpanAllCount() {
    sdk.inAgent(
        () ->
            ourChat()
                .run(
                    chat -> {
                      IntStream.range(0, 3).forEach(i -> foreign(CHAT, USAGE));
                      chat.inputTokens(10_000).outputTokens(1000);
                    }));

    sdk.assertCounted(30_000, 3000, 3 * COST);
  }

  @Test
  void aToolsCallAndAnEmbeddingAreCallsOfTheirOwn() {
    String embedding =
        "operation.name=embedding system=openai request.model=text-embedding-3-small";
    Runnable inside =
        () -> {
          foreign("operation.name=execute_tool", "", () -> foreign(CHAT, USAGE));
          sdk.spanmint.tool("ask").run(tool -> nest("S"));
          foreign("", embedding + " usage.input_tokens='1000 usage.output_tokens='0");
        };

    sdk.inAgent(() -> foreign(CHAT, USAGE, inside));

    sdk.assertCounted(31_000, 3000, 3 * COST + 0.00002);
  }

  @Test
  void anOuterSpanThatSumsItsCallsAddsNothing() {
    String sum = "usage.input_tokens=20000 usage.output_tokens=2000";

    sdk.inAgent(
        () ->
            foreign(
                "operation.name=invoke_agent", sum, () -> List.of("F", "S").forEach(this::nest)));

    sdk.assertCounted(20_000, 2000, 2 * COST);
  }

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true", "false, false"})
  void anInnerSpanMayEndAfterTheOuter(boolean outerIsOurs, boolean describedAtEnd) {
    AtomicReference<Span> inner = new AtomicReference<>();
    Runnable begin = () -> inner.set(start(describedAtEnd ? "" : CHAT));

    sdk.inAgent(
        () -> {
          if (outerIsOurs) {
            ourChat()
                .run(
                    chat -> {
                      begin.run();
                      chat.inputTokens(10_000).outputTokens(1000);
                    });
          } else {
            foreign(CHAT, USAGE, begin);
          }
          inner.get().setAllAttributes(attributes(CHAT + " " + USAGE)).end();
        });

    sdk.assertCounted(10_000, 1000, COST);
  }

  @ParameterizedTest
  @ValueSource(strings = {CHAT, ""})
  void totalsArePartialWhileACallIsOpenAndGoToTheFlowAbove(String atStart) {
    sdk.spanmint
        .flow("outer")
        .run(
            flow -> {
              Span late =
                  sdk.spanmint
                      .agent("helper")
                      .call(
                          agent -> {
                            nest("F");
                            return start(atStart);
                          });
              late.setAllAttributes(attributes(CHAT + " " + USAGE)).end();
            });

    assertThat(sdk.onAllSpans(TOTAL_PARTIAL)).containsExactly(sdk.agent().get(TOTAL_PARTIAL));
    assertThat(sdk.onAllSpans(TOTAL_COST_USD)).containsExactly(COST, 2 * COST);
  }

  @Test
  void twoLibrariesSpansForOneReplyCountOnceButOneLibrarysEachCount() {
    Attributes reply = attributes(CHAT + " response.id=r-1 " + USAGE);

    sdk.inAgent(
        () -> {
          Span framework = start("");
          ourChat().run(chat -> chat.responseId("r-1").inputTokens(10_000).outputTokens(1000));
          framework.setAllAttributes(reply).end();
          Span second = start("");
          start("").setAllAttributes(reply).end();
          second.setAllAttributes(reply).end();
        });

    sdk.assertCounted(30_000, 3000, 3 * COST);
  }

  @Test
  void aReplyWithTheSameIdInAnotherRequestIsAnotherCall() {
    sdk.inAgent(
        () -> {
          Span theirs = start(CHAT);
          sdk.spanmint
              .agent("other")
              .parent(Context.root())
              .run(other -> ourChat().run(chat -> chat.responseId("r-1").inputTokens(1)));
          theirs.setAllAttributes(attributes("response.id=r-1 " + USAGE)).end();
        });

    sdk.assertCounted(10_000, 1000, COST);
  }

  @Test
  void concurrentCallsAreEachCountedOnce() {
    sdk.inAgent(
        () -> {
          Context agent = Context.current();
          IntStream.range(0, 400).parallel().forEach(i -> agent.wrap(() -> nest("LF")).run());
        });

    sdk.assertTokens(4_000_000L, 400_000L);
    assertThat(sdk.agent().get(TOTAL_COST_USD)).isEqualTo(9);
  }

  @Test
  void anUnsampledCallIsCountedOnlyWithTheRecordingSampler() {
    sdk = new ProcessedSdk(processed().setSampler(Sampler.alwaysOff()));
    sdk.inAgent(() -> nest("F"));
    assertThat(sdk.costCounter()).isZero();

    Sampler sampler = Sampler.parentBased(Sampler.alwaysOff());
    SdkTracerProviderBuilder tracing =
        SdkTracerProvider.builder()
            .addSpanProcessor(SpanmintSpanProcessor.create())
            .setSampler(SpanmintSpanProcessor.recordingUnsampled(sampler));
    sdk = new ProcessedSdk(tracing);
    sdk.inAgent(() -> List.of("F", "LS", "SF").forEach(this::nest));

    assertThat(sdk.costCounter()).isEqualTo(3 * COST);
    assertThat(sdk.exporter.getFinishedSpanItems()).isEmpty();
    assertThat(start(CHAT).isRecording()).isFalse();
  }

  @Test
  void aSecondProcessorChangesNothing() {
    sdk = new ProcessedSdk(processed().addSpanProcessor(SpanmintSpanProcessor.create()));

    sdk.inAgent(() -> nest("FF"));

    sdk.assertCounted(10_000, 1000, COST);
  }

  @Test
  void aWrappedProcessorStillCounts() {
    sdk = new ProcessedSdk(SdkTracerProvider.builder().addSpanProcessor(new Wrapper()));

    sdk.inAgent(() -> nest("F"));

    assertThat(sdk.agent().get(TOTAL_COST_USD)).isEqualTo(COST);
    assertThat(sdk.span("theirs").get(USER_ID)).isEqualTo("u-7");
  }

  private static final class Wrapper implements SpanProcessor {
    private final SpanProcessor wrapped = SpanmintSpanProcessor.create();

    @Override
    public void onStart(Context parent, ReadWriteSpan span) {
      wrapped.onStart(parent, span);
    }

    @Override
    public void onEnd(ReadableSpan span) {
      wrapped.onEnd(span);
    }

    @Override
    public boolean isStartRequired() {
      return true;
    }

    @Override
    public boolean isEndRequired() {
      return true;
    }
  }

  @Test
  void aSpanThatNeverEndsIsNotKept() {
    List<WeakReference<SpanContext>> spans = new ArrayList<>();
    sdk.inAgent(() -> spans.add(new WeakReference<>(start(CHAT).getSpanContext())));

    System.gc();

    assertThat(spans.get(0).get()).isNull();
  }

  private static SdkTracerProviderBuilder processed() {
    return SdkTracerProvider.builder().addSpanProcessor(SpanmintSpanProcessor.create());
  }

  private ChatSpan.Builder ourChat() {
    return sdk.spanmint.chat("openai", "gpt-5");
  }

  private void foreign(String atStart, String atEnd) {
    foreign(atStart, atEnd, () -> {});
  }

  private void foreign(String atStart, String atEnd, Runnable inside) {
    Span span = start(atStart);
    try (Scope current = span.makeCurrent()) {
      inside.run();
    }
    span.updateName("theirs").setAllAttributes(attributes(atEnd)).end();
  }

  /** As with Micrometer, a span that starts with no attributes has no name either. */
  private Span start(String attributes) {
    return sdk.openTelemetry
        .getTracer("another.library")
        .spanBuilder(attributes.isEmpty() ? "" : "theirs")
        .setAllAttributes(attributes(attributes))
        .startSpan();
  }

  /** Keys are under {@code gen_ai.} unless they start with a slash; a quote makes digits text. */
  private static Attributes attributes(String pairs) {
    AttributesBuilder attributes = Attributes.builder();
    for (String pair : pairs.split(" ", -1)) {
      if (!pair.isEmpty()) {
        String name = pair.substring(0, pair.indexOf('='));
        String key = name.startsWith("/") ? name.substring(1) : "gen_ai." + name;
        String value = pair.substring(name.length() + 1);
        if (value.matches("-?\\d+")) {
          attributes.put(key, Long.parseLong(value));
        } else {
          attributes.put(key, value.replace("'", ""));
        }
      }
    }
    return attributes.build();
  }
}
