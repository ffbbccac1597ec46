package dev.spanmint.reactor;

import static dev.spanmint.semconv.CoreAttributes.USER_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_RESULT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.spanmint.ScopeBuilder;
import dev.spanmint.TypedSpanBuilder;
import dev.spanmint.generated.ColdInvocation;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.context.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Operators;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;

/** Many users share schedulers, caches and sinks, and each span has its own user's settings. */
class IsolationTest extends Traces {
  private static final int ROUNDS = 40 * Integer.getInteger("spanmint.scale", 1);
  private static final int USERS = 8;

  @AfterEach
  void restoreReactor() {
    Hooks.disableAutomaticContextPropagation();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noSpanHasAnothersIdsOrContent(boolean automatic) {
    if (automatic) {
      Hooks.enableAutomaticContextPropagation();
    }
    for (int seed = 0; seed < ROUNDS; seed++) {
      Random random = new Random(new SplittableRandom(seed).nextLong());
      Sinks.One<Integer> sink = Sinks.one();
      int sharing = random.nextInt(8);
      Mono<Integer> shared = turn(USERS, true, () -> shared(sharing, sink));

      List<CompletableFuture<?>> turns = new ArrayList<>();
      List<Integer> uses = random.ints(USERS, 0, 29).boxed().toList();
      for (int user = 0; user < USERS; user++) {
        Mono<Integer> work = use(uses.get(user), shared, "of " + user, automatic);
        turns.add(turn(user, user % 2 == 0, () -> traced(spanmint.agent("a"), work).toFuture()));
      }
      turn(USERS, true, () -> sink.tryEmitValue(1));
      turns.forEach(turn -> assertThat(turn).succeedsWithin(WAIT));

      for (int user = 0; user < USERS; user++) {
        Attributes tool = span("execute_tool of " + user).getAttributes();
        assertThat(
                Arrays.asList(
                    tool.get(GEN_AI_CONVERSATION_ID),
                    tool.get(USER_ID),
                    tool.get(GEN_AI_TOOL_CALL_RESULT) != null))
            .as("seed %d, sharing %d, use %d", seed, sharing, uses.get(user))
            .containsExactly("c-" + user, user % 3 == 0 ? "u-" + user : null, user % 2 == 0);
      }
      forgetSpans();
    }
  }

  @Test
  void aChainOutsideAnySpanKeepsItsSubscribersTurnOnEveryScheduler() {
    Mono<Integer> madeByAnother =
        turn(USERS, true, () -> ReactorTracing.mono(spanmint.tool("t"), span -> Mono.just(1)));

    turn(
        3,
        false,
        () ->
            Flux.concat(
                    madeByAnother.subscribeOn(Schedulers.single()),
                    Mono.fromCallable(() -> tool(1)).subscribeOn(Schedulers.boundedElastic()),
                    Flux.range(1, 2)
                        .parallel()
                        .runOn(Schedulers.parallel())
                        .map(this::tool)
                        .sequential(),
                    ReactorTracing.mono(
                        spanmint.step("s"), step -> Mono.just(1).hide().doFinally(how -> tool(1))))
                .blockLast(WAIT));

    assertThat(spans("execute_tool t"))
        .hasSizeGreaterThan(3)
        .extracting(
            span -> span.getAttributes().get(USER_ID),
            span -> span.getAttributes().get(GEN_AI_TOOL_CALL_RESULT))
        .containsOnly(tuple("u-3", null));
  }

  @Test
  void aListenerThatOutlivesItsSpanKeepsOnlyItsRefusalToCapture() {
    Sinks.Many<Integer> events = Sinks.many().multicast().directBestEffort();
    turn(
        3,
        false,
        () -> spanmint.step("set-up").call(step -> events.asFlux().subscribe(this::tool)));

    turn(USERS, true, () -> events.tryEmitNext(1));

    assertThat(span("execute_tool t").getAttributes().asMap())
        .doesNotContainKeys(USER_ID, GEN_AI_TOOL_CALL_RESULT);
  }

  private Mono<Integer> shared(int how, Sinks.One<Integer> sink) {
    Mono<Integer> source = sink.asMono();
    return switch (how) {
      case 0 -> source;
      case 1 -> source.cache();
      case 2 -> source.publishOn(Schedulers.single()).cache();
      case 3 -> traced(spanmint.step("fetch"), source).cache();
      case 4 -> source.flux().replay(1).autoConnect().next();
      case 5 -> Mono.fromFuture(source.toFuture(), true);
      case 6 -> traced(spanmint.step("fetch"), source);
      default -> source.share();
    };
  }

  @SuppressWarnings("ReturnValueIgnored")
  private Mono<Integer> use(int how, Mono<Integer> shared, String tool, boolean automatic) {
    Supplier<Integer> plain = () -> spanmint.tool(tool).call(span -> 1);
    return switch (how) {
      case 0 -> shared.map(n -> plain.get());
      case 1 -> shared.filter(n -> true).doOnNext(n -> plain.get());
      case 2 -> shared.publishOn(Schedulers.single()).map(n -> plain.get());
      case 3 -> shared.flatMap(n -> traced(spanmint.tool(tool), Mono.just(n)));
      case 4 -> shared.flatMap(n -> traced(spanmint.tool(tool), Mono.just(n).hide()));
      case 5 -> Mono.just(1).flatMap(n -> shared).map(n -> plain.get());
      case 6 -> shared.retry().map(n -> plain.get());
      case 7 -> shared.then(Mono.fromSupplier(plain));
      case 8 -> shared.concatWith(Mono.fromSupplier(plain)).last();
      case 9 -> shared.zipWith(Mono.just(1), (first, second) -> plain.get());
      case 10 -> shared.delayUntil(n -> Mono.fromSupplier(plain));
      case 11 -> shared.filter(n -> false).switchIfEmpty(Mono.fromSupplier(plain));
      case 12 -> Mono.defer(() -> shared).then(Mono.defer(() -> Mono.just(plain.get())));
      case 13 -> shared.subscribeOn(Schedulers.single()).then(Mono.fromSupplier(plain));
      // Automatic propagation clears what a subscriber has not captured.
      case 14 ->
          Mono.create(
              sink ->
                  (automatic ? shared.contextCapture() : shared)
                      .subscribe(n -> sink.success(plain.get())));
      case 15 -> Mono.zip(List.of(shared, shared), both -> plain.get());
      case 16 -> Flux.zip(shared, shared, (first, second) -> plain.get()).last();
      case 17 -> Mono.using(() -> 1, resource -> shared, resource -> plain.get());
      case 18 -> pending().flatMap(n -> shared).flatMap(n -> Mono.fromSupplier(plain));
      case 19 -> pending().flux().flatMap(n -> shared).map(n -> plain.get()).last();
      case 20 -> pending().flux().concatMap(n -> shared).map(n -> plain.get()).last();
      case 21 -> pending().flux().concatMap(n -> shared, 1).map(n -> plain.get()).last();
      case 22 ->
          Mono.<Integer>error(new IllegalStateException())
              .onErrorResume(e -> shared)
              .map(n -> plain.get());
      case 23 -> Mono.<Integer>empty().switchIfEmpty(shared).map(n -> plain.get());
      case 24 -> Flux.<Integer>empty().switchIfEmpty(shared).map(n -> plain.get()).last();
      case 25 -> pending().delayUntil(n -> shared).delayUntil(n -> Mono.fromSupplier(plain));
      case 26 -> shared.flux().take(1).scan(Integer::sum).map(n -> plain.get()).last();
      case 27 -> {
        Publisher<Integer> foreign =
            subscriber -> shared.subscribe(Operators.toCoreSubscriber(subscriber));
        yield Flux.just(1, 2).take(1).flatMap(n -> foreign).map(n -> plain.get()).last();
      }
      default -> Mono.zip(shared, Mono.just(1)).map(both -> plain.get());
    };
  }

  /** A source that operators must subscribe to, where they would only call {@code just}. */
  private static Mono<Integer> pending() {
    return Mono.just(1).hide();
  }

  private static Mono<Integer> traced(TypedSpanBuilder<?, ?> span, Mono<Integer> work) {
    return ReactorResults.mono(ColdInvocation.begin(span), work);
  }

  private <T> T turn(int user, boolean capture, Supplier<T> work) {
    ScopeBuilder scope = spanmint.scope().conversation("c-" + user).captureContent(capture);
    try (Scope turn =
        scope.user(user % 3 == 0 || user == USERS ? "u-" + user : null).makeCurrent()) {
      return work.get();
    }
  }
}
