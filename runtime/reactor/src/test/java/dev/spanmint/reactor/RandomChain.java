package dev.spanmint.reactor;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.reactivestreams.Subscription;
import reactor.core.CorePublisher;
import reactor.core.Exceptions;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.publisher.SynchronousSink;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** A seeded Reactor program on one thread, which logs all that it does, and on which scheduler. */
final class RandomChain {
  final List<String> log = new ArrayList<>();
  private final Random random;
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private final Scheduler later = Schedulers.fromExecutor(tasks::add);
  private boolean scheduled;

  RandomChain(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  /** Builds a source, has it traced, adds a caller's operators, and runs it. */
  void run(UnaryOperator<CorePublisher<Integer>> tracing) {
    CorePublisher<Integer> chain = operators(tracing.apply(operators(source())));
    try {
      if (chain instanceof Mono<Integer> mono && random.nextInt(3) == 0) {
        // On a thread that must not block, this works only where Reactor needs no subscription.
        note("blocked", mono.block(Duration.ZERO));
      } else {
        subscribe(chain);
      }
    } catch (RuntimeException failure) {
      note("threw", Exceptions.unwrap(failure).getClass());
    }
    runTasks();
  }

  @SuppressWarnings("deprecation") // The shortest way to set the demand.
  private void subscribe(CorePublisher<Integer> chain) {
    long demand = random.nextBoolean() ? Long.MAX_VALUE : 1 + random.nextInt(5);
    AtomicReference<Subscription> subscription = new AtomicReference<>();
    Flux.from(chain)
        .subscribe(
            element -> note("next", element),
            failure -> note("error", failure),
            () -> note("complete", ""),
            given -> {
              subscription.set(given);
              given.request(demand);
            });
    runTasks();
    subscription.get().cancel();
  }

  private void runTasks() {
    scheduled = true;
    for (Runnable task; (task = tasks.poll()) != null; ) {
      task.run();
    }
    scheduled = false;
  }

  private CorePublisher<Integer> source() {
    int size = random.nextInt(400);
    return switch (note("source", random.nextInt(15))) {
      case 0 -> Mono.just(size);
      case 1 -> Mono.empty();
      case 2 -> Mono.error(new IOException());
      case 3 -> Mono.fromCallable(() -> note("call", size));
      case 4 -> Mono.fromSupplier(() -> note("supply", size) / (size % 2));
      case 5 -> Mono.create(sink -> tasks.add(() -> sink.success(note("emit", size))));
      case 6 -> Flux.just(size);
      case 7 -> Flux.empty();
      case 8 -> Flux.range(0, size);
      case 9 ->
          Flux.fromIterable(
              () -> Stream.iterate(0, n -> note("pull", n + 1)).limit(size).iterator());
      case 10 ->
          Flux.generate(
              () -> 0,
              (Integer n, SynchronousSink<Integer> sink) -> {
                if (n != null && n < size) {
                  sink.next(note("generate", n));
                } else {
                  sink.complete();
                }
                return n == null ? 0 : n + 1;
              });
      case 11 -> Flux.using(() -> size, n -> Flux.range(0, n), n -> note("closed", n));
      case 13 -> Flux.concatDelayError(Flux.error(new IOException()), Flux.range(0, size));
      case 12 -> Flux.defer(() -> Flux.just(1, note("defer", size)));
      default -> {
        Sinks.Many<Integer> sink = Sinks.many().unicast().onBackpressureBuffer();
        tasks.add(() -> note("emitted", List.of(sink.tryEmitNext(1), sink.tryEmitNext(size))));
        tasks.add(() -> note("emitted", sink.tryEmitComplete()));
        yield sink.asFlux();
      }
    };
  }

  private CorePublisher<Integer> operators(CorePublisher<Integer> source) {
    CorePublisher<Integer> chain = source;
    for (int i = random.nextInt(4); i > 0; i--) {
      int n = 1 + random.nextInt(5);
      chain =
          chain instanceof Mono<Integer> mono ? after(mono, n) : after((Flux<Integer>) chain, n);
    }
    return chain;
  }

  private CorePublisher<Integer> after(Mono<Integer> mono, int n) {
    return switch (note("mono", random.nextInt(21))) {
      case 0 -> mono.map(value -> note("map", value) / (n - 1));
      case 1 -> mono.filter(value -> note("filter", value) % n == 0);
      case 2 -> mono.flatMap(value -> Mono.just(note("flatMap", value)));
      case 3 -> mono.flatMapMany(value -> Flux.range(value, n));
      case 4 -> mono.publishOn(later);
      case 5 -> mono.subscribeOn(later);
      case 6 -> mono.flux();
      case 7 -> mono.defaultIfEmpty(n);
      case 8 -> mono.onErrorReturn(n);
      case 9 -> mono.retry(2);
      case 10 -> mono.repeat(1);
      case 11 -> mono.cache();
      case 12 -> mono.single();
      case 13 -> mono.zipWith(Mono.just(n), Integer::sum);
      case 14 -> Flux.range(0, 2).concatMap(each -> mono);
      case 15 -> mono.flatMap(value -> Mono.just(note("inner", value)).publishOn(later));
      case 16 -> mono.flatMap(value -> Mono.fromRunnable(() -> note("run", value)));
      case 17 -> mono.delayUntil(value -> Mono.just(note("delay", value)).subscribeOn(later));
      case 18 -> mono.onErrorResume(failure -> Mono.just(n).publishOn(later));
      case 19 -> mono.switchIfEmpty(Mono.defer(() -> Mono.just(note("empty", n))));
      default ->
          mono.doOnRequest(count -> note("request", count)).doFinally(how -> note("finally", how));
    };
  }

  private CorePublisher<Integer> after(Flux<Integer> flux, int n) {
    return switch (note("flux", random.nextInt(22))) {
      case 0 -> flux.map(value -> note("map", value) / (value + n == 9 ? 0 : 1));
      case 1 -> flux.filter(value -> note("filter", value) % n == 0);
      case 2 -> flux.flatMap(value -> Flux.just(note("flatMap", value), n), n);
      case 3 -> flux.concatMap(value -> Mono.just(note("concatMap", value)), n - 1);
      case 4 -> flux.flatMapIterable(value -> List.of(note("iterable", value)), n);
      case 5 -> flux.publishOn(later, n);
      case 6 -> flux.subscribeOn(later);
      case 7 -> flux.take(n, n > 2);
      case 8 -> flux.takeWhile(value -> note("takeWhile", value) < 3 * n);
      case 9 -> flux.next();
      case 10 -> flux.collectList().map(List::size);
      case 11 -> flux.last();
      case 12 -> flux.onErrorReturn(n);
      case 13 -> flux.retry(1);
      case 14 -> flux.share();
      case 15 -> flux.zipWith(Flux.range(0, n), n, Integer::sum);
      case 16 -> flux.distinctUntilChanged(value -> value / n);
      case 18 -> flux.concatWith(Mono.fromSupplier(() -> note("appended", n)));
      case 19 -> flux.onErrorResume(failure -> Flux.range(0, n).publishOn(later));
      case 20 -> flux.skip(n).scan(Integer::sum);
      case 17 -> flux.doOnDiscard(Integer.class, value -> note("discard", value));
      default ->
          flux.doOnRequest(count -> note("request", count)).doFinally(how -> note("finally", how));
    };
  }

  private <T> T note(String what, T value) {
    log.add(what + " " + value + (scheduled ? " later" : ""));
    return value;
  }
}
