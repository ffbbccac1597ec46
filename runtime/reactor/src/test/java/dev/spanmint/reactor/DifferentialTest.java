package dev.spanmint.reactor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.spanmint.generated.ColdInvocation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import reactor.core.CorePublisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Random chains do the same traced, and with our hooks, as with neither. */
class DifferentialTest extends Traces {
  private static final int CHAINS = 2_000 * Integer.getInteger("spanmint.scale", 1);

  @AfterEach
  void restoreHooks() {
    new ReactorHooks().install();
  }

  @Test
  void signalsPullsDemandAndSchedulersAreEqual() {
    List<String> differences = new ArrayList<>();
    Mono.fromRunnable(() -> IntStream.range(0, CHAINS).forEach(seed -> compare(seed, differences)))
        .subscribeOn(Schedulers.parallel())
        .block();

    assertThat(differences).isEmpty();
  }

  @Test
  void aLongChainTakesHardlyMoreOfTheStack() {
    List<UnaryOperator<Mono<Integer>>> operators =
        List.of(
            mono -> mono.flatMap(Mono::just),
            mono -> mono.delayUntil(Mono::just),
            mono -> mono.onErrorResume(Mono::error),
            mono -> mono.switchIfEmpty(Mono.just(1)));
    for (UnaryOperator<Mono<Integer>> operator : operators) {
      Hooks.resetOnEachOperator();
      Hooks.resetOnLastOperator();
      long bare = framesUnder(operator);
      restoreHooks();

      assertThat(framesUnder(operator)).isLessThan(bare + bare / 10);
    }
  }

  private static long framesUnder(UnaryOperator<Mono<Integer>> operator) {
    Mono<Integer> chain = Mono.defer(() -> Mono.just(0));
    for (int i = 0; i < 300; i++) {
      chain = operator.apply(chain);
    }
    return chain
        .map(n -> StackWalker.getInstance().walk(Stream::count))
        .blockOptional()
        .orElseThrow();
  }

  @Test
  void whatIsJoinedToASourceThatDelaysErrorsStillRuns() {
    List<String> ran = new ArrayList<>();
    Mono<Void> source = Mono.whenDelayError(Mono.error(new IllegalStateException()), Mono.empty());

    Mono<Void> both =
        ReactorResults.mono(ColdInvocation.begin(spanmint.tool("t")), source)
            .and(Mono.fromRunnable(() -> ran.add("second")));

    assertThatIllegalStateException().isThrownBy(both::block);
    assertThat(ran).containsExactly("second");
    assertThat(spans()).hasSize(1);
  }

  private void compare(int seed, List<String> differences) {
    Hooks.resetOnEachOperator();
    Hooks.resetOnLastOperator();
    RandomChain bare = new RandomChain(seed);
    bare.run(source -> source);

    restoreHooks();

    RandomChain traced = new RandomChain(seed);
    traced.run(this::traced);

    int mismatch = Arrays.mismatch(bare.log.toArray(), traced.log.toArray());
    if (mismatch >= 0) {
      differences.add(
          "%d: %s: %s became %s%n"
              .formatted(
                  seed, from(bare.log, 0), from(bare.log, mismatch), from(traced.log, mismatch)));
    }
    forgetSpans();
  }

  private CorePublisher<Integer> traced(CorePublisher<Integer> source) {
    ColdInvocation call = ColdInvocation.begin(spanmint.tool("t"));
    return source instanceof Mono<Integer> mono
        ? ReactorResults.mono(call, mono)
        : ReactorResults.flux(call, (Flux<Integer>) source);
  }

  private static List<String> from(List<String> log, int start) {
    return log.subList(start, Math.min(log.size(), start + 7));
  }
}
