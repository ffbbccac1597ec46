package dev.spanmint.processor;

import static dev.spanmint.processor.Sources.main;
import static dev.spanmint.processor.Sources.source;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class InheritanceTest {
  @Test
  void anInheritedGenericMethodGivesOneSpanThroughAnyType() {
    Trace trace =
        Program.compile(
                source(
                    "lib.Base",
                    """
                    public class Base<T> {
                      protected static class Token {}
                      @Tool public T echo(@Attribute("shop.id") int id, T value) { return value; }
                      @Tool public T overridden(@ConversationId String conversation, @Redact T value) { return value; }
                      @Tool public <U extends T, N extends Number & Comparable<T>> T mixed(U a, N b) { return a; }
                      @Tool protected void guarded(Token token) {}
                      @Tool protected void guarded(String text) {}
                    }
                    """),
                source(
                    "Sub",
                    """
                    class Sub<U> extends lib.Base<String> {
                      @Agent void ask(U question) { guarded((Token) null); }
                      @Override public String overridden(String c, String secret) { return super.overridden(c, "") + "!"; }
                    }
                    """),
                source(
                    "Raw",
                    "@SuppressWarnings({\"rawtypes\", \"unchecked\"}) class Raw extends lib.Base { @Agent void ask() {} }"),
                main(
                    """
                    lib.Base<String> base = new TracedSub<Long>(spanmint);
                    assertThat(base.echo(1, "a")).isEqualTo("a");
                    assertThat(base.overridden("c-1", "secret")).isEqualTo("!");
                    new TracedSub<Long>(spanmint).ask(1L);
                    """))
            .runCapturing();

    assertThat(trace.paths())
        .containsExactly(
            "execute_tool echo",
            "execute_tool overridden",
            "invoke_agent ask > execute_tool guarded",
            "invoke_agent ask");
    assertThat(trace.attributes("execute_tool echo")).containsEntry("shop.id", 1L);
    assertThat(trace.attributes("execute_tool overridden"))
        .containsEntry("gen_ai.conversation.id", "c-1")
        .containsEntry("gen_ai.tool.call.arguments", "{}");
  }

  @Test
  void anInterfaceAndItsImplementationGiveOneSpan() {
    Trace trace =
        Program.compile(
                source("Api", "interface Api { @Tool(name = \"api\") void work(); }"),
                source("Plain", "final class Plain implements Api { public void work() {} }"),
                source(
                    "Silent",
                    "class Silent implements Api { public void work() {} @Agent void ask() {} }"),
                source(
                    "Loud",
                    "class Loud implements Api { @Tool(name = \"loud\") public void work() {} }"),
                source("Other", "class Other { @Agent void ask() {} }"),
                source(
                    "Late",
                    "class Late extends TracedOther implements Api { Late(Spanmint s) { super(s); } public void work() {} }"),
                main(
                    """
                    TracedApi.wrap(spanmint, TracedApi.wrap(spanmint, new Plain())).work();
                    TracedApi.wrap(spanmint, new TracedSilent(spanmint)).work();
                    TracedApi.wrap(spanmint, new TracedLoud(spanmint)).work();
                    TracedApi.wrap(spanmint, new Late(spanmint)).work();
                    """))
            .run();

    assertThat(trace.paths())
        .containsExactly(
            "execute_tool api", "execute_tool api", "execute_tool loud", "execute_tool api");
  }

  @Test
  void aDecoratorForwardsAllThatItsInterfaceHas() {
    Trace trace =
        Program.compile(
                source(
                    "Wide",
                    "interface Wide { Object get() throws Exception; default int size() { return 0; } Object clone(); }"),
                source(
                    "Narrow",
                    "interface Narrow { CharSequence get() throws IOException, TimeoutException; }"),
                source(
                    "Strict",
                    "interface Strict { Object get() throws IOException; boolean equals(Object other); }"),
                source(
                    "Store",
                    """
                    @Agent interface Store extends Wide, Narrow, Strict {
                      String ask();
                      @Tool default String tool() { return "default"; }
                      static void utility() {}
                      private void hidden() {}
                    }
                    """),
                source(
                    "Real",
                    """
                    record Real(int size) implements Store {
                      public String ask() { return "asked"; }
                      public String get() { return "got"; }
                      public String tool() { return "own"; }
                      public Object clone() { return this; }
                    }
                    """),
                main(
                    """
                    Store store = TracedStore.wrap(spanmint, new Real(5));
                    assertThat(store.ask() + store.get() + store.tool() + store.size()).isEqualTo("askedgotown5");
                    assertThat(store).isEqualTo(store).hasToString("Real[size=5]").hasSameHashCodeAs(new Real(5));
                    assertThatNullPointerException().isThrownBy(() -> TracedStore.wrap(spanmint, null));
                    """))
            .run();

    assertThat(trace.names()).containsExactly("invoke_agent Store", "execute_tool tool");
  }

  @Test
  void anAbstractClassHasAnAbstractWrapper() {
    Trace trace =
        Program.compile(
                source(
                    "Template",
                    """
                    @Agent abstract class Template {
                      public String ask() { return fetch(); }
                      @Tool abstract String fetch();
                    }
                    """),
                source(
                    "Named",
                    "@Agent(name = \"named\") class Named extends Template { String fetch() { return \"\"; } }"),
                source(
                    "OnWrapper",
                    """
                    class OnWrapper extends TracedTemplate {
                      OnWrapper(Spanmint spanmint) { super(spanmint); }
                      @Tool(name = "own") String fetch() { return ""; }
                    }
                    """),
                main(
                    """
                    @SuppressWarnings("spanmint:UntracedInstance")
                    Template anonymous = new TracedTemplate(spanmint) { String fetch() { return ""; } };
                    anonymous.ask();
                    new TracedNamed(spanmint).ask();
                    new TracedOnWrapper(spanmint, spanmint).ask();
                    """))
            .run();

    assertThat(trace.paths())
        .containsExactly(
            "invoke_agent Template",
            "invoke_agent named > execute_tool fetch",
            "invoke_agent named",
            "invoke_agent Template > execute_tool own",
            "invoke_agent Template");
  }

  @Test
  void theNearestAnnotationWins() {
    Trace trace =
        Program.compile(
                source("Top", "interface Top { @Tool(name = \"top\") default void work() {} }"),
                source("Left", "interface Left extends Top {}"),
                source("Right", "interface Right extends Top { @Step default void work() {} }"),
                source("Entry", "class Entry { public void run() {} }"),
                source("Both", "@Flow class Both extends Entry implements Left, Right {}"),
                main("Both both = new TracedBoth(spanmint); both.work(); both.run();"))
            .run();

    assertThat(trace.names()).containsExactly("flow.node work", "invoke_workflow Both");
  }

  @Test
  void parameterAnnotationsMayStandApartFromTheSpan() {
    Trace trace =
        Program.compile(
                source("Api", "interface Api { @Tool void go(@Attribute(\"shop.id\") int id); }"),
                source(
                    "Copy",
                    "class Copy implements Api { public void go(@Attribute(\"shop.id\") int id) {} }"),
                source("Bare", "interface Bare { void ask(@ConversationId String id); }"),
                source("Bot", "@Agent class Bot implements Bare { public void ask(String id) {} }"),
                main(
                    "TracedApi.wrap(spanmint, new Copy()).go(3); new TracedBot(spanmint).ask(\"c-1\");"))
            .run();

    assertThat(trace.attributes("execute_tool go")).containsEntry("shop.id", 3L);
    assertThat(trace.attributes("invoke_agent Bot")).containsEntry("gen_ai.conversation.id", "c-1");
  }

  @Test
  void anEntryPointMayComeFromAClassThatOpensOtherSpansItself() {
    Trace trace =
        Program.compile(
                source(
                    "Base",
                    "@ManualSpans class Base { public void ask() {} @Tool public void own() {} }"),
                source("Middle", "class Middle extends Base {}"),
                source("Bot", "@Agent class Bot extends Middle {}"),
                main("Bot bot = new TracedBot(spanmint); bot.ask(); bot.own();"))
            .run();

    assertThat(trace.names()).containsExactly("invoke_agent Bot");
  }

  @Test
  void aMethodsTypeVariableMayHideThatOfItsClass() {
    Trace trace =
        Program.compile(
                source("Box", "class Box<T> { @Tool <T, T_> T first(T a, T_ b) { return a; } }"),
                main("assertThat(new TracedBox<Long>(spanmint).first(\"a\", 1)).isEqualTo(\"a\");"))
            .run();

    assertThat(trace.names()).containsExactly("execute_tool first");
  }
}
