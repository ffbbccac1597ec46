package dev.spanmint.processor;

import static dev.spanmint.processor.Sources.main;
import static dev.spanmint.processor.Sources.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.spanmint.Spanmint;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Inherited attributes, budgets, costs and prompts, from javac's and ecj's wrappers to the SDK. */
@Tag("slow")
class SpendingTest {
  private static Program program;
  private static Trace trace;

  @BeforeAll
  static void run() {
    program =
        Program.compile(
            source(
                "Acme",
                """
                @AttributeSet("acme") interface Acme {
                  String tenantId(); int seats(); List<String> regions(); String note();
                }
                """),
            source(
                "Desk",
                """
                @Agent(name = "desk", budgetUsd = 1)
                class Desk {
                  static final double CENT = 0.01;
                  enum Tier { GOLD }
                  @Agent int ask(@Attribute(value = "acme.tenant_id", inherited = true) String tenant,
                      @Attribute(value = "acme.seats", inherited = true) int seats,
                      @Attribute(value = "acme.regions", inherited = true) Set<String> regions,
                      @Attribute(value = "shop.tier", inherited = true) Optional<Tier> tier,
                      @Attribute(value = "shop.absent", inherited = true) Long absent,
                      @Attribute(value = "acme.note", inherited = false) String note) {
                    int searches = 0;
                    for (; searches < 9 && !AgentSpan.current().spend().overBudget(); searches++) search();
                    return searches;
                  }
                  @Tool(costUsd = 30 * CENT) void search() {}
                  @Flow(budgetUsd = 5) void research() {
                    lookUp(); metered(); ranked(0.5); free(); unpriced();
                  }
                  @Retrieval(dataSource = "web", costUsd = 0.0005) void lookUp() {}
                  @Tool(costUsd = 1) @ResultAttribute(key = "spanmint.cost_usd") double metered() { return 2; }
                  @Retrieval(dataSource = "ranked") void ranked(@Attribute("spanmint.cost_usd") double cost) {}
                  @Tool(costUsd = 0) void free() {}
                  @Tool void unpriced() {}
                  @Chat(provider = "acme", model = "a", prompt = "tri\\"age", promptVersion = "3") void versioned() {}
                  @Chat(provider = "acme", model = "b", prompt = "reply") void named() {}
                }
                """),
            source(
                "Door",
                """
                interface Door {
                  @Flow(budgetUsd = 0) void enter(@Attribute(value = "acme.tenant_id", inherited = true) String tenant);
                }
                """),
            main(
                """
                Desk desk = new TracedDesk(spanmint);
                desk.ask("t-1", 3, Set.of("eu"), Optional.of(Desk.Tier.GOLD), null, "mine");
                desk.research();
                desk.versioned();
                desk.named();
                TracedDoor.wrap(spanmint, tenant -> spanmint.tool("open").costUsd(0.1).run(tool -> {}))
                    .enter("t-2");
                class Discreet implements Door {
                  @Override public void enter(@Redact String tenant) { spanmint.tool("hidden").run(tool -> {}); }
                }
                TracedDoor.wrap(spanmint, new Discreet()).enter("t-3");
                assertThat(DeskAttributes.ACME_TENANT_ID).isEqualTo(AcmeAttributes.TENANT_ID);
                try (var scope = spanmint.scope().attribute(AcmeAttributes.TENANT_ID, "t-4").makeCurrent()) {
                  assertThat(scope).isNotNull();
                  new DeskSpans(spanmint).unpriced().inherit(AcmeAttributes.SEATS, 7)
                      .run(tool -> spanmint.tool("scoped").run(inner -> {}));
                }
                """));
    trace = program.run();
  }

  @Test
  void inheritedParametersReachTheSpansBelowAndNoOthers() {
    Map<String, Object> inherited =
        Map.of(
            "acme.tenant_id",
            "t-1",
            "acme.seats",
            3L,
            "acme.regions",
            List.of("eu"),
            "shop.tier",
            "GOLD");

    assertThat(trace.attributes("invoke_agent desk"))
        .containsAllEntriesOf(inherited)
        .containsEntry("acme.note", "mine");
    assertThat(all("execute_tool search"))
        .isNotEmpty()
        .allSatisfy(
            tool ->
                assertThat(tool)
                    .containsAllEntriesOf(inherited)
                    .doesNotContainKeys("acme.note", "shop.absent"));
    assertThat(trace.attributes("invoke_workflow research")).doesNotContainKey("acme.tenant_id");
  }

  @Test
  void aDecoratorInheritsUnlessItsDelegateRedactsTheValue() {
    assertThat(trace.attributes("execute_tool open")).containsEntry("acme.tenant_id", "t-2");
    assertThat(trace.spans().toString()).contains("t-2").doesNotContain("t-3");
  }

  @Test
  void theConstantsOfASetWorkInScopesAndHelpers() {
    assertThat(trace.attributes("execute_tool scoped"))
        .containsEntry("acme.tenant_id", "t-4")
        .containsEntry("acme.seats", 7L);
  }

  @Test
  void aTypesBudgetEndsTheLoopOfItsEntryPoint() {
    assertThat(all("execute_tool search")).hasSize(4);
    assertThat(trace.attributes("invoke_agent desk"))
        .containsEntry("spanmint.total.cost_usd", 1.2)
        .containsEntry("spanmint.budget.exceeded", true);
    assertThat(trace.attributes("invoke_workflow research"))
        .doesNotContainKey("spanmint.budget.exceeded");
  }

  @Test
  void aBudgetOfZeroIsABudget() {
    assertThat(all("invoke_workflow enter").get(0)).containsEntry("spanmint.budget.exceeded", true);
  }

  @Test
  void fixedAndRecordedCostsCountOnce() {
    assertThat(trace.attributes("retrieval web")).containsEntry("spanmint.cost_usd", 0.0005);
    assertThat(trace.attributes("retrieval ranked")).containsEntry("spanmint.cost_usd", 0.5);
    assertThat(trace.attributes("execute_tool metered")).containsEntry("spanmint.cost_usd", 2.0);
    assertThat(trace.attributes("execute_tool free")).containsEntry("spanmint.cost_usd", 0.0);
    assertThat(all("execute_tool unpriced").get(0)).doesNotContainKey("spanmint.cost_usd");
    assertThat(trace.attributes("invoke_workflow research"))
        .containsEntry("spanmint.total.cost_usd", 2.5005);
  }

  @Test
  void aChatNamesItsPrompt() {
    assertThat(trace.attributes("chat a"))
        .containsEntry("gen_ai.prompt.name", "tri\"age")
        .containsEntry("gen_ai.prompt.version", "3");
    assertThat(trace.attributes("chat b"))
        .containsEntry("gen_ai.prompt.name", "reply")
        .doesNotContainKey("gen_ai.prompt.version");
  }

  @Test
  void runsWithTracingOff() {
    assertThatNoException().isThrownBy(() -> program.runWith(Spanmint.noop()));
  }

  private static List<Map<String, Object>> all(String name) {
    return trace.spans().stream()
        .filter(span -> span.getName().equals(name))
        .map(Trace::attributes)
        .toList();
  }
}
