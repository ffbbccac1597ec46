package dev.spanmint;

import static dev.spanmint.semconv.CoreAttributes.USER_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_INPUT_MESSAGES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_VERSION;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static io.opentelemetry.api.common.AttributeKey.longKey;
import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.Flow.Publisher;
import java.util.concurrent.SubmissionPublisher;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class InheritedAttributesTest {
  static final AttributeKey<String> TENANT = stringKey("acme.tenant");
  static final AttributeKey<String> FEATURE = stringKey("acme.feature");

  @AutoClose final Telemetry telemetry = new Telemetry();
  final Spanmint spanmint = telemetry.spanmint();

  @Test
  void theyReachEverySpanBelowAndNoOther() {
    try (Scope turn =
        spanmint
            .scope()
            .attribute(TENANT, "acme")
            .attribute(longKey("acme.seats"), 7)
            .makeCurrent()) {
      spanmint
          .agent("a")
          .inherit(FEATURE, "refunds")
          .run(
              agent -> {
                CompletableFuture.runAsync(Context.current().wrap(() -> tool("thread"))).join();
                spanmint
                    .step("s")
                    .callStream(step -> Stream.of("stream").peek(this::tool))
                    .forEach(it -> {});
              });
      tool("beside");
    }
    tool("after");

    for (String name : List.of("invoke_agent a", "execute_tool thread", "execute_tool stream")) {
      assertThat(telemetry.attributes(name))
          .contains(
              entry("acme.tenant", "acme"),
              entry("acme.seats", 7L),
              entry("acme.feature", "refunds"));
    }
    assertThat(telemetry.attributes("execute_tool beside"))
        .containsKey("acme.tenant")
        .doesNotContainKey("acme.feature");
    assertThat(telemetry.attributes("execute_tool after")).doesNotContainKey("acme.tenant");
  }

  @Test
  void theInnermostValueWinsWhateverItsType() {
    try (Scope outer = spanmint.scope().attribute(TENANT, "acme").makeCurrent();
        Scope inner = spanmint.scope().attribute(longKey("acme.tenant"), 7).makeCurrent()) {
      tool("inner");
    }

    assertThat(telemetry.span("execute_tool inner").getAttributes().asMap().values())
        .contains(7L)
        .doesNotContain("acme");
  }

  @Test
  void anotherUserKeepsOnlyWhatWasSetOutsideAnyonesTurn() {
    try (Scope service = spanmint.scope().attribute(FEATURE, "digest").makeCurrent();
        Scope first =
            spanmint.scope().attribute(USER_ID, "u-1").attribute(TENANT, "acme").makeCurrent()) {
      spanmint.tool("same").user("u-1").run(tool -> {});
      spanmint.tool("other").user("u-2").run(tool -> {});
    }

    assertThat(telemetry.attributes("execute_tool same")).containsEntry("acme.tenant", "acme");
    assertThat(telemetry.attributes("execute_tool other"))
        .containsEntry("acme.feature", "digest")
        .doesNotContainKey("acme.tenant");
  }

  @Test
  void aSharedSourceWorksForItsSubscribersTenant() {
    SubmissionPublisher<String> empty = new SubmissionPublisher<>(Runnable::run, 1);
    empty.close();
    Publisher<String> shared;
    try (Scope first = spanmint.scope().user("u-1").attribute(TENANT, "acme").makeCurrent()) {
      shared = spanmint.tool("t").callPublisher(tool -> empty);
    }
    try (Scope second = spanmint.scope().attribute(TENANT, "globex").makeCurrent()) {
      shared.subscribe(new Ignoring());
    }
    assertThat(telemetry.attributes("execute_tool t"))
        .containsEntry("acme.tenant", "globex")
        .doesNotContainKey("user.id");

    telemetry.forgetSpans();
    shared.subscribe(new Ignoring());
    assertThat(telemetry.attributes("execute_tool t")).containsEntry("acme.tenant", "acme");
  }

  @Test
  void contentAndOneSpansOwnKeysAreRefused() {
    try (Scope turn =
        spanmint
            .scope()
            .captureContent(true)
            .attribute(GEN_AI_INPUT_MESSAGES, "secret")
            .attribute(stringKey("input.value"), "secret")
            .attribute(GEN_AI_USAGE_INPUT_TOKENS, 5)
            .makeCurrent()) {
      spanmint.tool("t").inherit(COST_USD, 1.0).run(tool -> {});
    }

    assertThat(telemetry.everything()).doesNotContain("secret");
    assertThat(telemetry.attributes("execute_tool t"))
        .doesNotContainKeys("gen_ai.usage.input_tokens", "spanmint.cost_usd");
    assertThat(telemetry.logged).hasSize(4).allMatch(line -> line.contains("cannot be inherited"));
  }

  @Test
  void aPromptIsOnChatCallsAloneAndKeepsItsOwnVersion() {
    try (Scope turn = spanmint.scope().prompt("triage", "3").makeCurrent()) {
      tool("t");
      spanmint.embeddings("acme", "e").run(call -> {});
      spanmint.chat("acme", "scope").run(chat -> {});
      spanmint.chat("acme", "late").run(chat -> chat.prompt("summary", null));
      spanmint.chat("acme", "version").run(chat -> chat.set(GEN_AI_PROMPT_VERSION, "4"));
      spanmint
          .chat("acme", "outer")
          .prompt("draft", "9")
          .prompt("reply", null)
          .run(outer -> spanmint.chat("acme", "inner").run(inner -> {}));
    }

    assertThat(telemetry.spans())
        .map(
            span ->
                span.getName()
                    + " "
                    + span.getAttributes().get(GEN_AI_PROMPT_NAME)
                    + " "
                    + span.getAttributes().get(GEN_AI_PROMPT_VERSION))
        .containsExactly(
            "execute_tool t null null",
            "embeddings e null null",
            "chat scope triage 3",
            "chat late summary null",
            "chat version triage 4",
            "chat inner reply null",
            "chat outer reply null");
  }

  private void tool(String name) {
    spanmint.tool(name).run(tool -> {});
  }

  private static final class Ignoring implements Flow.Subscriber<String> {
    @Override
    public void onSubscribe(Flow.Subscription subscription) {}

    @Override
    public void onNext(String item) {}

    @Override
    public void onError(Throwable failure) {}

    @Override
    public void onComplete() {}
  }
}
