package dev.spanmint.reactor;

import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.reactivestreams.Publisher;
import reactor.core.CorePublisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Has each operator hear its signals in its own subscriber's turn. A cache, a sink or a client
 * delivers them on a thread of its choice, which may be in the middle of another user's.
 *
 * <p>A guard is an {@link InOwnTurn} subscriber. Each takes room on the stack, so one is added only
 * where a signal can come in from elsewhere.
 */
final class Deliveries {
  /**
   * Sources and operators that signal only when they are asked to, or are signalled themselves. The
   * last few also have inner sources, to which Reactor subscribes through {@link #atEnd}.
   */
  private static final Set<String> PLAIN =
      classesOf(
          "Map",
          "Filter",
          "Peek",
          "PeekTerminal",
          "Handle",
          "Hide",
          "DoFinally",
          "ContextWrite",
          "DefaultIfEmpty",
          "OnErrorReturn",
          "Take",
          "Skip",
          "Scan",
          "ScanSeed",
          "Just",
          "Empty",
          "Error",
          "Range",
          "Array",
          "Iterable",
          "Callable",
          "Supplier",
          "OnErrorResume",
          "SwitchIfEmpty",
          "ConcatMap",
          "ConcatMapNoPrefetch");

  /** Plain too. {@code Mono.flatMap} is not, since its inner source passes no hook. */
  private static final String FLUX_FLAT_MAP = "reactor.core.publisher.FluxFlatMap";

  private static final int MAX_PLAIN_IN_A_ROW = 32;

  private Deliveries() {}

  /** Guards the input of an operator that is being assembled. */
  static Publisher<Object> atOperator(Publisher<Object> operator) {

    if (SourceAccess.knows(operator)) {
      return SourceAccess.withSources(operator, Deliveries::guarded);
    }
    Object source = StandIns.canReplace(operator) ? OperatorAccess.sourceOf(operator) : null;
    if (source == null) {
      return operator;
    }
    boolean guardInput = !isGuarded(source);
    Publisher<Object> flatMap = SourceAccess.flatMapWithInners(operator, Deliveries::guarded);
    if (flatMap != null) {
      return StandIns.of(
          flatMap, /* guarded= */ true, new OperatorAccess.Link(flatMap, guardInput));
    }
    return guardInput
        ? StandIns.of(
            operator, isPlain(operator), new OperatorAccess.Link(operator, /* guardsInput= */ true))
        : operator;
  }

  /** Null is for Reactor to refuse, and a callable source answers at once, on the asking thread. */
  private static Mono<Object> guarded(Mono<Object> source) {
    return source == null || source instanceof Callable ? source : (Mono<Object>) atEnd(source);
  }

  /** Guards the output of a chain, for its last subscriber or an operator with several sources. */
  static Publisher<Object> atEnd(Publisher<Object> chain) {
    boolean reactors = chain instanceof Mono || chain instanceof Flux;
    return reactors && chain instanceof CorePublisher<Object> core && !isGuarded(chain)
        ? StandIns.of(
            chain, /* guarded= */ true, subscriber -> core.subscribe(InOwnTurn.of(subscriber)))
        : chain;
  }

  private static boolean isGuarded(Object publisher) {
    Object next = publisher;
    for (int i = 0; i < MAX_PLAIN_IN_A_ROW && isPlain(next); i++) {
      next = OperatorAccess.sourceOf(next);
      if (next == null) {
        return true;
      }
    }
    return next instanceof StandIns.StandIn standIn && standIn.isGuarded();
  }

  private static boolean isPlain(Object publisher) {
    String name = publisher.getClass().getName();
    return PLAIN.contains(name) || name.equals(FLUX_FLAT_MAP);
  }

  private static Set<String> classesOf(String... operators) {
    return Stream.of(operators)
        .flatMap(name -> Stream.of("Flux" + name, "Mono" + name))
        .flatMap(name -> Stream.of(name, name + "Fuseable"))
        .map(name -> "reactor.core.publisher." + name)
        .collect(Collectors.toUnmodifiableSet());
  }
}
