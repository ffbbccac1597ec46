package dev.spanmint;

import static io.opentelemetry.api.common.AttributeKey.booleanKey;
import static io.opentelemetry.api.common.AttributeKey.doubleArrayKey;
import static io.opentelemetry.api.common.AttributeKey.doubleKey;
import static io.opentelemetry.api.common.AttributeKey.longArrayKey;
import static io.opentelemetry.api.common.AttributeKey.longKey;
import static io.opentelemetry.api.common.AttributeKey.stringArrayKey;
import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.ForeignSpans;
import io.opentelemetry.api.baggage.Baggage;
import io.opentelemetry.api.baggage.propagation.W3CBaggagePropagator;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.context.propagation.TextMapGetter;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ids in baggage, as OpenTelemetry's own W3C propagator writes and reads it. */
class PropagationTest {
  private static final AttributeKey<String> TENANT = stringKey("acme.tenant_id");
  private static final String ANN = "{'user.id':'ann','acme.tenant_id':'acme'}";

  @AutoClose private final Telemetry telemetry = new Telemetry();
  private final Spanmint near = telemetry.spanmint(settings -> settings.propagateIds(true));
  private final Spanmint far = telemetry.spanmint(settings -> settings.propagateIds(true));

  @Test
  void idsAndAttributesArriveWithTheirTypes() {
    String awkward = "Zoë, a+b;c=\"d\" 100% \r\n 🙂";
    Context sending =
        Context.root()
            .with(
                near.scope()
                    .conversation("c-1")
                    .user(awkward)
                    .attribute(TENANT, "7")
                    .attribute(longKey("acme.seats"), 7L)
                    .attribute(doubleKey("acme.share"), 7.0)
                    .attribute(booleanKey("acme.trial"), true)
                    .attribute(stringArrayKey("acme.flags"), List.of("a", "b"))
                    .attribute(longArrayKey("acme.teams"), List.of(1L, Long.MAX_VALUE))
                    .attribute(doubleArrayKey("acme.weights"), List.of(1.0, 0.5)));

    assertThat(served(far, extract(header(sending))))
        .contains(
            entry("gen_ai.conversation.id", "c-1"),
            entry("user.id", awkward),
            entry("acme.tenant_id", "7"),
            entry("acme.seats", 7L),
            entry("acme.share", 7.0),
            entry("acme.trial", true),
            entry("acme.flags", List.of("a", "b")),
            entry("acme.teams", List.of(1L, Long.MAX_VALUE)),
            entry("acme.weights", List.of(1.0, 0.5)));
  }

  @Test
  void byDefaultNothingIsSentAcceptedOrPassedOn() {
    Spanmint plain = telemetry.spanmint();

    assertThat(header(Context.root().with(plain.scope().user("ann")))).isEmpty();
    assertThat(served(plain, received(ANN))).doesNotContainKeys("user.id", "acme.tenant_id");
    assertThat(header(received(ANN).with(plain.scope()))).isEmpty();
    assertThat(plain.tool("t").parent(received(ANN)).<String, Error>call(tool -> header()))
        .isEmpty();
  }

  @Test
  void aMiddleServiceThatOptsInPassesThemOn() {
    String passed = near.tool("t").parent(received(ANN)).call(tool -> header());

    assertThat(served(far, extract(passed))).containsEntry("user.id", "ann");
    assertThat(Adapter.of(far).isInConversation(received("{'gen_ai.conversation.id':'c'}")))
        .isTrue();
  }

  @Test
  void aModelCallCarriesNoneButAToolInsideItDoes() {
    try (Scope turn = near.scope().user("ann").makeCurrent()) {
      near.chat("openai", "m")
          .run(
              chat -> {
                assertThat(header()).isEmpty();
                assertThat(header(Context.current().with(near.scope().user("bo")))).isEmpty();
                near.step("retry").run(step -> assertThat(header()).isEmpty());
                near.tool("t").run(tool -> assertThat(header()).contains("ann"));
              });
      near.embeddings("openai", "m").run(call -> assertThat(header()).isEmpty());
      assertThat(header()).contains("ann");
    }
  }

  @Test
  void aModelSpanThatIsNeverCurrentHidesThemUntilItEnds() {
    try (Scope turn = near.scope().user("ann").makeCurrent();
        Scope own = Baggage.current().toBuilder().put("mine", "1").build().makeCurrent()) {
      ChatSpan first = near.chat("openai", "m").start();
      ChatSpan second = near.chat("openai", "m").parent(Context.root()).start();
      first.end();
      assertThat(header()).isEqualTo("mine=1");
      near.tool("t").run(tool -> assertThat(header()).contains("ann", "mine=1"));
      second.end();
      assertThat(header()).contains("ann", "mine=1");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"model", "api.openai.com", "billing.example"})
  void anotherLibrarysCallToAProviderHidesThem(String called) {
    Attributes described =
        called.equals("model")
            ? Attributes.of(stringKey("gen_ai.operation.name"), "chat")
            : Attributes.of(
                stringKey("http.request.method"), "POST", stringKey("server.address"), called);
    Context turn = Context.root().with(far.scope().user("ann"));
    Span span = telemetry.sdk.getTracer("other").spanBuilder("call").startSpan();
    ForeignSpans.start(
        turn, span, new ForeignSpans.Library("other", false, List.of()), () -> described);

    assertThat(header(turn.with(span)).contains("ann")).isEqualTo(called.startsWith("billing"));
    span.end();
    assertThat(header(turn)).contains("ann");
  }

  @Test
  void anotherUsersTurnHasNothingOfTheOuterOnes() {
    Context bo = received(ANN).with(far.scope().user("bo"));

    assertThat(served(far, bo)).containsEntry("user.id", "bo").doesNotContainKey("acme.tenant_id");
    assertThat(header(bo)).contains("bo").doesNotContain("ann", "acme");
  }

  @Test
  void whatTheServiceSaysItselfWins() {
    Context own = Context.root().with(far.scope().attribute(TENANT, "own"));

    assertThat(served(far, own.with(Baggage.fromContext(received(ANN)))))
        .contains(entry("user.id", "ann"), entry("acme.tenant_id", "own"));
  }

  @Test
  void reservedKeysAndOddValuesAreNotAccepted() {
    Context forged =
        received(
            """
            {'acme.ok':1,'gen_ai.input.messages':'x','gen_ai.usage.input_tokens':9,'capture':[[]],
            'spanmint.cost_usd':9.0,'gen_ai.agent.name':'x','error.type':'x','input.value':'x',
            'langfuse.user.id':'x','user.id':7,'acme.mixed':[1,'x'],'acme.huge':1e999,'':'x',
            'acme.big':99999999999999999999,'acme.null':null,'service.name':'x'}""");

    Map<String, Object> attributes = served(far, forged);

    assertThat(attributes).containsEntry("acme.ok", 1L);
    attributes.remove("acme.ok");
    assertThat(attributes).isEqualTo(served(far, Context.root()));
  }

  @Test
  void consentToCaptureDoesNotCross() {
    String sent = header(Context.root().with(near.scope().user("ann").captureContent(true)));

    far.tool("t").parent(extract(sent)).call(tool -> "secret");

    assertThat(telemetry.everything()).contains("ann").doesNotContain("secret");
  }

  @Test
  void whatIsTooLargeOrMalformedIsRefusedWhole() {
    String many = IntStream.range(0, 17).mapToObj(i -> "'a." + i + "':1").collect(joining(","));
    for (String rest : List.of(many, "'a.b':'" + "é".repeat(512) + "'", "'a.b'")) {
      assertThat(served(far, received("{'user.id':'ann'," + rest + "}")))
          .doesNotContainKey("user.id");
    }

    assertThat(telemetry.logged).singleElement().asString().contains("spanmint.ids");
  }

  @Test
  void aSenderLeavesOutWhatWouldNotBeAccepted() {
    ScopeBuilder scope = near.scope().user("ann").attribute(stringKey("a.a"), "x".repeat(2_000));
    IntStream.range(0, 20).forEach(i -> scope.attribute(longKey("a.n" + i), 1L));

    assertThat(served(far, extract(header(Context.root().with(scope)))).keySet())
        .contains("user.id")
        .filteredOn(key -> key.startsWith("a."))
        .hasSize(16);
    assertThat(telemetry.logged).singleElement().asString().contains("1,024 bytes");
  }

  @Test
  void halfAnEmojiCrossesWithoutFailingTheRequest() {
    String cut = "😀😀".substring(0, 3);

    assertThat(served(far, extract(header(Context.root().with(near.scope().user(cut))))))
        .containsEntry("user.id", cut);
  }

  @Test
  void aSenderNamesAKeyThatCannotCross() {
    header(
        Context.root().with(near.scope().attribute(stringKey("client.id"), "a").prompt("p", "1")));

    assertThat(telemetry.logged).singleElement().asString().contains("client.id was not sent");
  }

  private Map<String, Object> served(Spanmint service, Context request) {
    service.tool("served").parent(request).run(tool -> {});
    return Telemetry.byName(telemetry.spans().get(telemetry.spans().size() - 1).getAttributes());
  }

  private static Context received(String json) {
    return Context.root()
        .with(Baggage.builder().put("spanmint.ids", json.replace('\'', '"')).build());
  }

  private static String header() {
    return header(Context.current());
  }

  private static String header(Context context) {
    StringBuilder header = new StringBuilder();
    W3CBaggagePropagator.getInstance().inject(context, header, (to, key, text) -> to.append(text));
    return header.toString();
  }

  private static Context extract(String header) {
    return W3CBaggagePropagator.getInstance()
        .extract(
            Context.root(),
            header,
            new TextMapGetter<String>() {
              @Override
              @SuppressWarnings("deprecation")
              public Iterable<String> keys(String carrier) {
                return List.of("baggage");
              }

              @Override
              public String get(String carrier, String key) {
                return carrier;
              }
            });
  }
}
