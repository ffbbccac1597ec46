package dev.spanmint.sdk;

import static dev.spanmint.sdk.LedgerTest.Whose.BRIDGED;
import static dev.spanmint.sdk.LedgerTest.Whose.OURS;
import static dev.spanmint.sdk.LedgerTest.Whose.THEIRS;
import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MODEL;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_PARTIAL;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_UNPRICED_CALLS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.spanmint.AgentSpan;
import dev.spanmint.ModelPrice;
import dev.spanmint.ModelSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.TypedSpan;
import dev.spanmint.usage.Usage;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Random trees of agents and model calls, against a model that knows which spans stand for one
 * call. A call has up to four spans around each other, ours and other libraries', which end in any
 * order. A span may also lie around several attempts, and any may have embeddings inside.
 */
class LedgerTest {
  private static final int TREES = 400 * Integer.getInteger("spanmint.scale", 1);

  /** What the calls below an agent come to. */
  private static final class Expected {
    long tokens;
    long microdollars;
    int unpriced;
    boolean stillRunning;
  }

  private record Call(
      String operation, int tokens, String model, String replyId, boolean refused) {}

  /** Whose span: ours, another library's, or one that says only at its end what it is. */
  enum Whose {
    OURS,
    THEIRS,
    BRIDGED
  }

  private final Map<String, Expected> agents = new LinkedHashMap<>();
  private ProcessedSdk sdk;
  private Spanmint spanmint;
  private Random random;
  private Expected counters;
  private boolean mayAnswerLate;

  @Test
  void totalsAndTheCostCounterCountEachCallOnce() {
    for (int seed = 0; seed < TREES; seed++) {
      random = new Random(new SplittableRandom(seed).nextLong());
      boolean sampled = random.nextInt(5) > 0;
      sdk =
          new ProcessedSdk(
              SdkTracerProvider.builder()
                  .addSpanProcessor(SpanmintSpanProcessor.create())
                  .setSampler(
                      SpanmintSpanProcessor.recordingUnsampled(
                          sampled ? Sampler.alwaysOn() : Sampler.alwaysOff())));
      spanmint = sdk.builder().price("acme", "m", ModelPrice.perMillionTokens(1, 2)).build();
      agents.clear();
      counters = new Expected();
      mayAnswerLate = false;

      agent(Context.root(), List.of(counters), 0).forEach(Runnable::run);

      assertThat(sdk.costCounter())
          .as("seed %d", seed)
          .isCloseTo(counters.microdollars / 1e6, within(1e-9));
      if (!mayAnswerLate) {
        assertThat(sdk.unpricedCounter()).as("seed %d", seed).isEqualTo(counters.unpriced);
      }
      if (sampled) {
        checkTotals(seed);
      }
    }
  }

  private void checkTotals(int seed) {
    agents.forEach(
        (name, expected) -> {
          Attributes actual = sdk.span("invoke_agent " + name);
          assertThat(
                  Arrays.<Object>asList(actual.get(TOTAL_INPUT_TOKENS), actual.get(TOTAL_COST_USD)))
              .as("seed %d, agent %s", seed, name)
              .containsExactly(
                  expected.tokens > 0 ? expected.tokens : null,
                  expected.microdollars > 0 ? expected.microdollars / 1e6 : null);
          if (!expected.stillRunning) {
            assertThat(
                    Arrays.<Object>asList(
                        actual.get(TOTAL_UNPRICED_CALLS), actual.get(TOTAL_PARTIAL)))
                .as("seed %d, agent %s", seed, name)
                .containsExactly(
                    expected.unpriced > 0 ? (long) expected.unpriced : null,
                    expected.unpriced > 0 ? true : null);
          } else if (expected.tokens > 0) {
            assertThat(actual.get(TOTAL_PARTIAL)).as("seed %d, agent %s", seed, name).isTrue();
          }
        });
  }

  /** Runs an agent, and returns what ends the calls that outlive it. */
  private List<Runnable> agent(Context parent, List<Expected> above, int depth) {
    Expected own = new Expected();
    List<Expected> all = Stream.concat(above.stream(), Stream.of(own)).toList();
    String name = "a" + agents.size();
    agents.put(name, own);
    AgentSpan agent = spanmint.agent(name).parent(parent).start();
    List<Runnable> late = new ArrayList<>();
    for (int i = random.nextInt(5); i > 0; i--) {
      TypedSpan<?> between =
          (random.nextBoolean() ? spanmint.tool("t") : spanmint.step("s"))
              .parent(agent.context())
              .start();
      Context inside = random.nextBoolean() ? agent.context() : between.context();
      if (depth < 3 && random.nextInt(3) == 0) {
        agent(inside, all, depth + 1).forEach(Runnable::run);
      } else if (random.nextInt(12) == 0) {
        own.stillRunning = true;
        late.addAll(call(inside, above));
      } else if (random.nextInt(3) == 0) {
        attempts(inside, all).forEach(Runnable::run);
      } else {
        call(inside, all).forEach(Runnable::run);
      }
      between.end();
    }
    agent.end();
    return late;
  }

  /** Starts the spans of one call, and returns what ends them. */
  private List<Runnable> call(Context parent, List<Expected> totals) {
    Call call = newCall("chat", random.nextInt(8) == 0);
    List<Runnable> ends = new ArrayList<>();
    boolean reported = false;
    if (!call.refused && random.nextInt(6) == 0) {
      // Side by side.
      reported = true;
      span(anyOf(Whose.values()), "one", parent, call, true, ends);
      span(anyOf(THEIRS, BRIDGED), "another", parent, call, true, ends);
      Collections.shuffle(ends, random);
    } else {
      Context inside = parent;
      for (int i = 1 + random.nextInt(4); i > 0; i--) {
        boolean hasUsage = !call.refused && random.nextInt(4) > 0;
        Whose whose = anyOf(Whose.values());
        // A span that has yet to say what it is cannot keep the counter from hearing of no usage.
        mayAnswerLate |= whose == BRIDGED;
        reported |= hasUsage;
        inside = span(whose, "library " + i, inside, call, hasUsage, ends);
        if (random.nextInt(6) == 0) {
          Call embeddings = newCall("embeddings", false);
          span(anyOf(Whose.values()), "vectors", inside, embeddings, true, ends);
          expect(totals, embeddings, true);
        }
      }
      inAnyOrder(ends);
    }
    expect(totals, call, reported);
    return ends;
  }

  /**
   * Starts a span around retries or parallel calls, each with one or two spans of its own. Some are
   * refused. The outer span has no usage, the last call's, or their sum.
   */
  private List<Runnable> attempts(Context parent, List<Expected> totals) {
    List<Call> calls = new ArrayList<>();
    for (int i = 1 + random.nextInt(3); i > 0; i--) {
      calls.add(newCall("chat", random.nextInt(3) == 0));
    }
    Call last = newCall("chat", false);
    calls.add(last);
    List<Call> answered = calls.stream().filter(call -> !call.refused).toList();
    int sum = answered.stream().mapToInt(Call::tokens).sum();
    Call whole =
        random.nextBoolean()
            ? last
            : new Call("chat", sum, last.model, "sum" + last.replyId, false);
    boolean outerHasUsage = random.nextInt(3) > 0;
    boolean onlyOuterHasUsage = outerHasUsage && random.nextInt(4) == 0;

    List<Runnable> ends = new ArrayList<>();
    Context outer = span(anyOf(OURS, THEIRS), "framework", parent, whole, outerHasUsage, ends);
    for (Call call : calls) {
      boolean mustHaveUsage = outerHasUsage && call.equals(last);
      boolean hasUsage =
          !call.refused && !onlyOuterHasUsage && (mustHaveUsage || random.nextInt(4) > 0);
      List<Runnable> own = new ArrayList<>();
      Context inside = outer;
      for (int i = 1 + random.nextInt(2); i > 0; i--) {
        inside = span(anyOf(OURS, THEIRS), "library " + i, inside, call, hasUsage, own);
      }
      if (random.nextBoolean()) {
        inAnyOrder(own).forEach(Runnable::run);
      } else {
        ends.addAll(own);
      }
      if (!onlyOuterHasUsage) {
        expect(totals, call, hasUsage);
      }
    }
    if (onlyOuterHasUsage) {
      expect(totals, whole, true);
    }
    return inAnyOrder(ends);
  }

  private Call newCall(String operation, boolean refused) {
    String model = random.nextInt(15) == 0 ? "unlisted" : "m";
    return new Call(operation, 1 + random.nextInt(9_999), model, "r" + random.nextLong(), refused);
  }

  private static void expect(List<Expected> totals, Call call, boolean reported) {
    boolean priced = reported && call.model.equals("m");
    for (Expected each : totals) {
      each.tokens += reported ? call.tokens : 0;
      each.microdollars += priced ? (call.operation.equals("chat") ? 3L : 1L) * call.tokens : 0;
      each.unpriced += priced || call.refused ? 0 : 1;
    }
  }

  private Whose anyOf(Whose... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Half of the time, spans end from the inside out. */
  private List<Runnable> inAnyOrder(List<Runnable> ends) {
    Collections.reverse(ends);
    if (random.nextBoolean()) {
      Collections.shuffle(ends, random);
    }
    return ends;
  }

  private Context span(
      Whose whose,
      String library,
      Context parent,
      Call call,
      boolean hasUsage,
      List<Runnable> ends) {
    boolean chats = call.operation.equals("chat");
    int input = hasUsage ? call.tokens : -1;
    int output = chats ? input : -1;
    boolean fails = random.nextInt(5) == 0;
    if (whose == OURS) {
      ModelSpan<?> span =
          (chats ? spanmint.chat("acme", call.model) : spanmint.embeddings("acme", call.model))
              .parent(parent)
              .start();
      span.usage(Usage.of(input, output)).set(GEN_AI_RESPONSE_ID, call.replyId);
      span.set(ERROR_TYPE, call.refused ? "429" : null);
      ends.add(fails ? () -> span.fail(new IOException()) : span::end);
      return span.context();
    }
    Attributes described =
        Attributes.of(
            GEN_AI_OPERATION_NAME,
            call.operation,
            GEN_AI_PROVIDER_NAME,
            "acme",
            GEN_AI_REQUEST_MODEL,
            call.model);
    Span span =
        sdk.openTelemetry
            .getTracer(library)
            .spanBuilder(whose == THEIRS ? "theirs" : "")
            .setParent(parent)
            .setAllAttributes(whose == THEIRS ? described : Attributes.empty())
            .startSpan();
    ends.add(
        () ->
            span.setAllAttributes(described)
                .setAttribute(ERROR_TYPE, call.refused ? "429" : null)
                .setAttribute(GEN_AI_RESPONSE_ID, call.replyId)
                .setAttribute(GEN_AI_USAGE_INPUT_TOKENS, input)
                .setAttribute(GEN_AI_USAGE_OUTPUT_TOKENS, output)
                .setStatus(fails ? StatusCode.ERROR : StatusCode.UNSET)
                .end());
    return parent.with(span);
  }
}
