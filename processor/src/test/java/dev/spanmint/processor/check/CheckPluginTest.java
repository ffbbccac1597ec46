package dev.spanmint.processor.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The plugin alone: javac finds it on the class path, and no processor runs. */
class CheckPluginTest {
  @TempDir Path folder;

  @Test
  void checksEveryMethodThatTakesAKey() {
    body("""
        span.setAttribute("gen_ai.request.modle", "m"); // ERROR [UnknownAttribute]
        tracer.spanBuilder("s").setAttribute("mcp.method", "m"); // ERROR [UnknownAttribute]
        Attributes.builder().put("genai.tool.name", "t"); // ERROR [UnknownAttribute]
        AttributeKey.stringKey("spanmint.cost"); // ERROR [UnknownAttribute]
        AttributeKey.valueKey("gen_ai.input.message"); // ERROR [UnknownAttribute]
        io.opentelemetry.sdk.resources.Resource.builder().put("service.nmae", "s"); // WARNING [Suspect
        ((io.opentelemetry.sdk.trace.ReadWriteSpan) span).setAttribute("toolName", "t"); // WARNING [Retired
        ((io.opentelemetry.api.logs.LogRecordBuilder) any).setAttribute("gen_ai.x", 1); // ERROR [Unknown
        ToolSpan.current().set(AttributeKey.stringKey("gen_ai.tool.nam"), "t"); // ERROR [Unknown
        Runnable later = () -> span.setAttribute("gen_ai.system", "x"); // WARNING [RetiredAttribute]
        new Object() { void m() { span.setAttribute("gen_ai.y", 1); } }; // ERROR [UnknownAttribute]
        """)
        .verify();
  }

  @Test
  void findsASpanThatTheFileNeverNames() {
    sources()
        .file("Holder", "class Holder { Span span; static Span find() { return null; } }")
        .file("Own", "interface Own extends Span {}")
        .verbatim(
            "app/Plain",
            """
            package app;
            import static app.Holder.find;
            class Plain extends Holder {
              void m(Own own) {
                var found = Holder.find();
                found.setAttribute("gen_ai.a", 1); // ERROR [UnknownAttribute]
                new Holder().span.addEvent("e").setAttribute("gen_ai.b", 1); // ERROR [UnknownAttribute]
                find().setAttribute("gen_ai.c", 1); // ERROR [UnknownAttribute]
                span.setAttribute("gen_ai.d", 1); // ERROR [UnknownAttribute]
                own.setAttribute("gen_ai.e", 1); // ERROR [UnknownAttribute]
              }
            }
            """)
        .verbatim(
            "app/Imported",
            """
            package app;
            import static io.opentelemetry.api.common.AttributeKey.stringKey;
            class Imported { Object key = stringKey("gen_ai.f"); } // ERROR [UnknownAttribute]
            """)
        .verify();
  }

  @Test
  void refusesAnnotationsThatNoProcessorSees() {
    body("""
        class Local { @Tool void find() {} } // ERROR [NoEffect] @Tool does nothing
        new Object() { @Step void go() {} }; // ERROR [NoEffect] @Step does nothing
        java.util.function.Consumer<String> use = (@UserId String user) -> {}; // ERROR [NoEffect]
        record Login(@Redact String password) { @Deprecated void other() {} }
        """)
        .verify();
  }

  @Test
  void leavesOtherKeysAlone() {
    body("""
        new java.util.HashMap<String, String>().put("gen_ai.x", "v");
        io.opentelemetry.api.baggage.Baggage.builder().put("gen_ai.x", "v");
        TraceState.builder().put("gen_ai.x", "v");
        class Request { void setAttribute(String k, Object v) {} void chat(String text) {} }
        new Request().setAttribute("gen_ai.x", "v");
        new Request().chat("antropic");
        span.setAttribute("gen_ai." + any, "v");
        """)
        .verify();
  }

  @Test
  void foldsConstantsAndPointsAtTheArgument() {
    var diagnostics =
        body("""
            final String prefix = "gen_ai" + '.';
            span.setAttribute((prefix + "tool") + ".nane", "t"); // ERROR [UnknownAttribute] "gen_ai.tool.nane"
            span.setAttribute(Keys.TYPO, "t"); // ERROR [UnknownAttribute] "gen_ai.prompt.0"
            span.setAttribute(any == null ? "gen_ai.tool.name" : "gen_ai.b", "t"); // ERROR [Unknown
            """)
            .file("Keys", "interface Keys { String TYPO = \"gen_ai.prompt.\" + 0; }")
            .verify();

    assertThat(diagnostics)
        .map(MarkedSources::underlined)
        .containsExactly("(prefix + \"tool\") + \".nane\"", "Keys.TYPO", "\"gen_ai.b\"");
  }

  @Test
  void checksTypes() {
    body("""
        span.setAttribute("gen_ai.usage.input_tokens", "5"); // ERROR [AttributeType] "gen_ai.usage.input_tokens" takes long, not string.
        span.setAttribute("gen_ai.request.temperature", 1); // ERROR [AttributeType]
        span.setAttribute("gen_ai.request.top_k", 1).setAttribute("gen_ai.request.top_k", 1.0);
        span.setAttribute("gen_ai.input.messages", "[]");
        span.setAttribute("gen_ai.input.messages", Value.of("[]"));
        Attributes.builder().put("gen_ai.response.finish_reasons", "stop", "length");
        Attributes.builder().put("gen_ai.response.finish_reasons", "stop"); // ERROR [AttributeType]
        AttributeKey.doubleKey("server.port"); // ERROR [AttributeType]
        """)
        .verify();
  }

  @Test
  void holdsACustomKeyToOneTypeAcrossFiles() {
    body("""
        @SuppressWarnings("spanmint:AttributeType") var old = AttributeKey.doubleKey("shop.size");
        span.setAttribute("shop.size", 3);
        """)
        .file(
            "Other",
            """
            class Other {
              Object same = AttributeKey.longKey("shop.size");
              Object key = AttributeKey.stringKey("shop.size"); // ERROR [AttributeType] "shop.size" is string here but long at Body.java:3.
            }
            """)
        .verify();
  }

  @Test
  void checksWellKnownValues() {
    body(
            """
        span.setAttribute("gen_ai.provider.name", "antropic"); // WARNING [SuspectAttribute] "antropic"
        span.setAttribute(GenAiAttributes.GEN_AI_PROVIDER_NAME, "OpenAI"); // WARNING [Suspect
        span.setAttribute(Before.KEY, "opnai"); // WARNING [Suspect
        span.setAttribute(After.KEY, "opnai"); // WARNING [Suspect
        Attributes.of(AttributeKey.longKey("n"), 1L, Before.KEY, "gorq"); // WARNING [Suspect
        ChatSpan.current().set(AttributeKey.stringKey("gen_ai.output.type"), "jsno"); // WARNING [Suspect
        ((Spanmint) any).chat("antropic", "m"); // WARNING [Suspect
        ((Spanmint) any).operation("search_memroy"); // WARNING [Suspect
        ((Spanmint) any).operation("rerank");
        ((Spanmint) any).chat("acme", "m");
        """,
            sources().file("Before", providerKey("Before")))
        .file("After", providerKey("After"))
        .verify();
  }

  @Test
  void tellsARetiredConstantFromOneThatOnlyMoved() {
    body("""
        span.setAttribute(io.opentelemetry.semconv.incubating.GenAiIncubatingAttributes.GEN_AI_SYSTEM, "x"); // WARNING [Retired
        span.setAttribute(io.opentelemetry.semconv.incubating.GenAiIncubatingAttributes.GEN_AI_TOOL_NAME, "x");
        """)
        .verify();
  }

  @Test
  void knowsTheSetsOfFilesThatComeLater() {
    body("""
        span.setAttribute("acme.tenant_id", "t");
        span.setAttribute("acme.tenant", "t"); // ERROR [UnknownAttribute] "acme.tenant" is not an attribute of @AttributeSet app.Keys.Acme. Did you mean "acme.tenant_id"?
        span.setAttribute("acme.tenant_id", 7); // ERROR [AttributeType]
        """)
        .file(
            "Keys", "class Keys { @AttributeSet(\"acme\") interface Acme { String tenantId(); } }")
        .verify();
  }

  @Test
  void obeysSuppressionsOfTheirOwnTagOnly() {
    sources()
        .file(
            "Quiet",
            """
            @SuppressWarnings({"unused", "spanmint:RetiredAttribute"})
            class Quiet {
              @SuppressWarnings("spanmint:UnknownAttribute") Object a = AttributeKey.stringKey("gen_ai.a");
              Object b = AttributeKey.stringKey("gen_ai.a"); // ERROR [UnknownAttribute]
              class Inner { Object c = AttributeKey.stringKey("gen_ai.system"); }
              @SuppressWarnings("spanmint:UnknownAttribute") void m(Span s) { s.setAttribute("mcp.x", 1); }
            }
            class Loud { Object c = AttributeKey.stringKey("gen_ai.system"); } // WARNING [Retired
            """)
        .verify();
  }

  @Test
  void takesOptions() {
    String calls = "span.setAttribute(\"gen_ai.a\", 1).setAttribute(\"mcp.acme.b\", 1);\n";
    body(calls).options("-Xplugin:Spanmint check=off").verify();
    body(calls + "span.setAttribute(\"gen_ai.ab\", 1); // ERROR [UnknownAttribute]\n")
        .options("-Xplugin:Spanmint allow=gen_ai.a,mcp.acme.*")
        .verify();

    assertThat(System.getProperties().stringPropertyNames())
        .noneMatch(name -> name.startsWith("dev.spanmint.check"));
    assertThat(body("").options("-Xplugin:Spanmint of").compile())
        .singleElement()
        .asString()
        .contains("error: [CheckOption]", "\"of\" is not an option");
  }

  @Test
  void carriesOnThroughCodeThatDoesNotCompile() {
    body("""
        span.setAttribute(MISSING, "v"); // ERROR cannot find symbol
        missing.put("gen_ai.a", 1); // ERROR cannot find symbol
        span.setAttribute("gen_ai.b", 1); // ERROR [UnknownAttribute]
        """)
        .verbatim("app/package-info", "/** Docs. */ @Deprecated package app;")
        .file(
            "Next",
            "record Next() { static Object k = AttributeKey.longKey(\"mcp.c\"); } // ERROR [Unk")
        .verify();
  }

  @Test
  void ownFaultIsAWarningThatSaysWhereAndHowToSwitchOff() {
    var diagnostics =
        body("span.setAttribute(\"shop.size\", 1); // WARNING [CheckFailed]\n")
            .options("-Xplugin:Spanmint check=off")
            .with(task -> listenWithFaultyElements((JavacTask) task))
            .verify();

    assertThat(diagnostics.get(0).getKind()).isEqualTo(Diagnostic.Kind.WARNING);
    assertThat(diagnostics.get(0).getMessage(Locale.ROOT))
        .contains("Body.java:2", "IllegalStateException: planted", "-Aspanmint.check=off");
  }

  private static void listenWithFaultyElements(JavacTask task) {
    Elements real = task.getElements();
    Elements faulty =
        (Elements)
            Proxy.newProxyInstance(
                Elements.class.getClassLoader(),
                new Class<?>[] {Elements.class},
                (proxy, method, arguments) -> {
                  if (method.getName().equals("getPackageElement")) {
                    throw new IllegalStateException("planted");
                  }
                  return method.invoke(real, arguments);
                });
    task.addTaskListener(new CheckListener(Trees.instance(task), faulty, List.of()));
  }

  private static String providerKey(String holder) {
    return "class %s { static final AttributeKey<String> KEY = AttributeKey.stringKey(\"%s\"); }"
        .formatted(holder, "gen_ai.provider.name");
  }

  private MarkedSources sources() {
    return new MarkedSources(folder).options("-proc:none");
  }

  private MarkedSources body(String statements) {
    return body(statements, sources());
  }

  private static MarkedSources body(String statements, MarkedSources sources) {
    return sources.file(
        "Body",
        "class Body { void m(Span span, Tracer tracer, Object any) {\n" + statements + "}}");
  }
}
