package dev.spanmint.processor.check;

import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.Spanmint;
import dev.spanmint.processor.SpanmintProcessor;
import dev.spanmint.processor.conventions.Key;
import dev.spanmint.processor.conventions.Registry;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jdt.internal.compiler.tool.EclipseCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Amounts that are no money, and keys and values that must not be inherited. */
class SpendingMistakesTest {
  private static final String AMOUNTS =
      """
      @Agent(name = "a", budgetUsd = -1) // ERROR [InvalidValue] The budgetUsd of @Agent is -1.0. Give a finite amount
      class Amounts {
        static final double REFUND = -0.5;
        public void ask() {}
        @dev.spanmint.annotations.Flow(budgetUsd = Double.POSITIVE_INFINITY) void flow() {} // ERROR [InvalidValue] The budgetUsd of @Flow is Infinity.
        @Tool(name = "t", costUsd = 0.0 / 0) void tool() {} // ERROR [InvalidValue] The costUsd of @Tool is NaN.
        @Retrieval(costUsd = REFUND) void find() {} // ERROR [InvalidValue] The costUsd of @Retrieval is -0.5.
        @Chat(promptVersion = "3") void chat() {} // ERROR [InvalidValue] @Chat has a promptVersion but no prompt.
      }
      """;
  private static final String KEYS =
      """
      interface Keys {
        @Agent void content(@Attribute(value = "gen_ai.input.messages", inherited = true) String text); // ERROR [NotInheritable] "gen_ai.input.messages" is content, so it cannot be inherited. Remove inherited = true.
        @Chat void model(@Attribute(value = "gen_ai.request.model", inherited = true) String model); // ERROR [NotInheritable] "gen_ai.request.model" describes one span alone
        @Agent void typo(@Attribute(value = "gen_ai.conversaton.id", inherited = true) String id); // ERROR [UnknownAttribute]
        @Agent void fine(@Attribute(value = "gen_ai.prompt.name", inherited = true) String prompt, @Attribute("input.value") String text);
      }
      """;

  @TempDir Path folder;

  @Test
  void badAmountsAndKeysAreErrorsAtTheirValue() {
    assertThat(processed().file("Amounts", AMOUNTS).file("Keys", KEYS).verify())
        .map(MarkedSources::underlined)
        .containsExactlyInAnyOrder(
            "-1",
            "Double.POSITIVE_INFINITY",
            "0.0 / 0",
            "REFUND",
            "\"3\"",
            "\"gen_ai.input.messages\"",
            "\"gen_ai.request.model\"",
            "\"gen_ai.conversaton.id\"");
  }

  @Test
  void ecjReportsTheSame() {
    processed()
        .compiler(new EclipseCompiler())
        .options("-17", "-warn:-unusedImport")
        .file("Amounts", AMOUNTS)
        .file("Keys", KEYS)
        .verify();
  }

  @Test
  void aBadAmountFromALibraryIsReportedAtTheTypeThatInheritsIt() {
    new MarkedSources(folder)
        .options("-proc:none")
        .file("Api", "interface Api { @Tool(costUsd = Double.NaN) void find(); }")
        .verify();

    processed()
        .file(
            "Impl",
            "class Impl implements Api { public void find() {} @Step void go() {} } // ERROR [InvalidValue] The costUsd of @Tool is NaN.")
        .verify();
  }

  @Test
  void annotationsThatCannotBeHonouredAreErrors() {
    processed()
        .file(
            "Shop",
            """
            class Shop {
              @Agent void secret(@Redact @Attribute(value = "shop.card", inherited = true) String card) {} // ERROR [RedactedAttribute]
              @Agent void cost(@Attribute("spanmint.cost_usd") double cost) {} // ERROR [NoEffect] "spanmint.cost_usd" is the cost of one call
              @Tool void tokens(@Attribute("gen_ai.usage.input_tokens") long tokens) {} // ERROR [NoEffect]
              @Agent void over(@Attribute("spanmint.budget.exceeded") boolean over) {} // ERROR [NoEffect]
              interface Api { @Tool void go(@Attribute("shop.a") String a); }
              static class Adds implements Api { public void go(@Attribute(value = "shop.a", inherited = true) String a) {} } // ERROR [NoEffect]
              static class Repeats implements Api { public void go(@Attribute(value = "shop.a", inherited = false) String a) {} }
            }
            """)
        .verify();
  }

  @Test
  void callsGetEveryCheckOfTheirKey() {
    processed()
        .options("-Aspanmint.allow=gen_ai.acme.*")
        .file("Acme", "@AttributeSet(\"acme\") interface Acme { String tenantId(); long seats(); }")
        .file(
            "Calls",
            """
            import static io.opentelemetry.api.common.AttributeKey.*;
            class Calls {
              static final AttributeKey<String> INPUT = stringKey("input.value");
              void attribute(AttributeKey<String> key, String value) {}
              void m(ScopeBuilder scope, AgentSpan.Builder agent, SpanmintBuilder setUp, boolean b) {
                scope.attribute(GenAiAttributes.GEN_AI_INPUT_MESSAGES, "x"); // ERROR [NotInheritable] "gen_ai.input.messages" is content, so it cannot be inherited. Use set
                scope.attribute(b ? AcmeAttributes.TENANT_ID : (INPUT), "x"); // ERROR [NotInheritable] "input.value"
                scope.attribute(stringKey("llm.input_messages.0.content"), "x"); // ERROR [NotInheritable]
                scope.attribute(stringKey("gen_ai.tool.call.result"), null); // ERROR [NotInheritable]
                scope.attribute(stringKey("gen_ai.acme.tier"), "x"); // ERROR [NotInheritable]
                agent.inherit(CoreAttributes.SERVER_PORT, 80); // ERROR [NotInheritable]
                agent.inherit(SpanmintAttributes.COST_USD, 1.0); // ERROR [NotInheritable]
                setUp.metricAttribute(INPUT); // ERROR [NotInheritable] "input.value" is content, so it cannot label metrics.
                scope.attribute(stringKey("acme.tenant"), "x"); // ERROR [UnknownAttribute]
                scope.attribute(stringKey("gen_ai.prompt.nmae"), "x"); // ERROR [UnknownAttribute]
                agent.inherit(stringKey("acme.seats"), "3"); // ERROR [AttributeType]
                setUp.metricAttribute(longKey("acme.tenant_id")); // ERROR [AttributeType]
                scope.attribute(AcmeAttributes.TENANT_ID, "t").attribute(AcmeAttributes.SEATS, 3);
                agent.inherit(GenAiAttributes.GEN_AI_CONVERSATION_ID, "c").set(INPUT, "x");
                setUp.metricAttribute(AcmeAttributes.TENANT_ID).metricAttribute(GenAiAttributes.GEN_AI_PROMPT_NAME);
                attribute(INPUT, "x");
              }
            }
            """)
        .verify();
  }

  @Test
  void callsMayNotPassOnARedactedValue() {
    processed()
        .file(
            "Pays",
            "interface Pays { @Tool void pay(ScopeBuilder scope, @Redact String card, String shop); }")
        .file(
            "Till",
            """
            class Till implements Pays {
              static final AttributeKey<String> KEY = AttributeKey.stringKey("shop.key");
              static { String local = ""; Spanmint.noop().scope().attribute(KEY, local); }
              java.util.function.Consumer<String> field = text -> Spanmint.noop().scope().attribute(KEY, text);
              record Login(String user, @Redact String password) {}
              public void pay(ScopeBuilder scope, String card, String shop) {
                scope.attribute(KEY, card); // ERROR [RedactedAttribute] @Redact hides card, but this call
                scope.attribute(KEY, shop).attribute(KEY, card.substring(12));
              }
              @Tool void signIn(AgentSpan.Builder agent, @Redact Object pin, Login login) {
                Runnable later = () -> agent.inherit(KEY, (String) pin); // ERROR [RedactedAttribute]
                agent.inherit(KEY, pin == null ? "none" : "pin " + pin); // ERROR [RedactedAttribute]
                agent.inherit(KEY, login.password()); // ERROR [RedactedAttribute]
                agent.inherit(KEY, login.user()).inherit(KEY, pin == null ? "none" : "given");
                java.util.function.Consumer<String> each = text -> agent.inherit(KEY, text);
              }
            }
            """)
        .verify();
  }

  @Test
  void theCheckRefusesTheKeysThatTheRuntimeRefuses() {
    List<String> keys = new ArrayList<>(Registry.get().retired().keySet());
    Registry.get().keys().stream().map(Key::name).forEach(keys::add);
    keys.addAll(
        List.of(
            "acme.tenant_id",
            "gen_ai.acme",
            "spanmint.acme",
            "input.value",
            "input.values",
            "retrieval.documents.0.content",
            "retrieval.documents.count",
            "retrieval.documents."));
    InMemorySpanExporter exporter = InMemorySpanExporter.create();
    SdkTracerProvider tracing =
        SdkTracerProvider.builder().addSpanProcessor(SimpleSpanProcessor.create(exporter)).build();

    try (OpenTelemetrySdk sdk = OpenTelemetrySdk.builder().setTracerProvider(tracing).build()) {
      Spanmint spanmint = Spanmint.builder(sdk).captureContent(true).build();
      assertThat(keys)
          .allSatisfy(
              key -> {
                exporter.reset();
                spanmint
                    .agent("a")
                    .inherit(stringKey(key), "mark")
                    .run(agent -> spanmint.chat("acme", "m").run(chat -> {}));
                assertThat(
                        exporter
                            .getFinishedSpanItems()
                            .get(0)
                            .getAttributes()
                            .asMap()
                            .containsValue("mark"))
                    .as(key)
                    .isEqualTo(Inheritance.CALL.check(key).isEmpty());
              });
    }
  }

  private MarkedSources processed() {
    return new MarkedSources(folder)
        .with(task -> task.setProcessors(List.of(new SpanmintProcessor())));
  }
}
