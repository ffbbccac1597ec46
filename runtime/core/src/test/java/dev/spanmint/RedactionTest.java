package dev.spanmint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.annotations.Redact;
import dev.spanmint.content.Fields;
import dev.spanmint.generated.Values;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.net.URI;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RedactionTest {
  private static final String WITHHELD = "<withheld>";

  @AutoClose private final Telemetry telemetry = new Telemetry();
  private final Spanmint spanmint = telemetry.spanmint(it -> it.exceptionMessages(true));

  private String recorded(TypedSpanBuilder<?, ?> span, String message) {
    span.start().fail(new IllegalStateException(message));
    List<SpanData> spans = telemetry.spans();
    return spans.get(spans.size() - 1).getStatus().getDescription();
  }

  private String recordedBeside(Object secret, String message) {
    Spanmint fresh = telemetry.spanmint(it -> it.exceptionMessages(true));
    return recorded(fresh.tool("t").redact(() -> secret), message);
  }

  @Test
  void aValueIsRecognisedHoweverItIsLaidOut() {
    assertThat(
            List.of(
                recordedBeside("4111111111117788", "card ending in 7788"),
                recordedBeside("12-34-56", "no branch 123456"),
                recordedBeside(1234567, "over 1,234,567"),
                recordedBeside(737, "cvv=737"),
                recordedBeside("open".toCharArray(), "[o, p, e, n]"),
                recordedBeside("a\nb\"c", "{\"pin\":\"a\\nb\\\"c\"}"),
                recordedBeside(URI.create("https://a.test/?key=%D0%B6%D1%89%D1%8E%D1%8F"), "жщюя")))
        .containsOnly(WITHHELD);
    assertThat(recordedBeside(737, "cvv 738 is 100% wrong")).isEqualTo("cvv 738 is 100% wrong");
    assertThat(recordedBeside("", "timed out")).isEqualTo("timed out");
  }

  @Test
  void aValueOfUnknownTextWithholdsEveryMessageOfItsTreeOnly() {
    assertThat(
            Stream.of(
                    new Object(),
                    new byte[1],
                    "x".repeat(2_000_000),
                    Collections.nCopies(Integer.MAX_VALUE, "x"))
                .map(secret -> recordedBeside(secret, "timed out")))
        .containsOnly(WITHHELD);
    assertThat(recorded(spanmint.tool("t").redact(() -> List.of().get(0)), "timed out"))
        .isEqualTo(WITHHELD);
    assertThat(recorded(spanmint.tool("t"), "timed out")).isEqualTo("timed out");
  }

  @Test
  void aValueInsideItselfIsReadOnce() {
    List<Object> loop = new ArrayList<>(List.of("hunter2"));
    loop.add(loop);

    assertThat(recordedBeside(loop, "timed out")).isEqualTo("timed out");
    assertThat(recordedBeside(loop, "not hunter2")).isEqualTo(WITHHELD);
  }

  @Test
  void nothingIsReadWhileMessagesAreOffAndALaterScopeFailsClosed() {
    Spanmint quiet = telemetry.spanmint();
    AtomicInteger reads = new AtomicInteger();
    quiet
        .agent("a")
        .redact(reads::incrementAndGet)
        .run(
            agent -> {
              try (Scope capturing = quiet.scope().captureContent(true).makeCurrent()) {
                assertThat(recorded(quiet.tool("t"), "timed out")).isEqualTo(WITHHELD);
              }
            });

    assertThat(reads).hasValue(0);
  }

  @Test
  void aLazyCollectionIsNotLoadedToSearchIt() {
    AtomicInteger loads = new AtomicInteger();
    List<Integer> lazy =
        new AbstractList<>() {
          @Override
          public Integer get(int index) {
            return loads.incrementAndGet();
          }

          @Override
          public int size() {
            return loads.incrementAndGet();
          }
        };

    List<Object> views =
        List.of(
            lazy,
            Collections.unmodifiableList(lazy),
            Collections.synchronizedList(lazy),
            lazy.subList(0, 1));
    loads.set(0);

    for (Object view : views) {
      assertThat(recorded(spanmint.tool("t").input(() -> Fields.of("rows", view)), "timed out"))
          .isEqualTo(WITHHELD);
    }
    assertThat(loads).hasValue(0);
  }

  @Test
  void aValueIsRecognisedInOtherTreesOfTheSameInstance() {
    String key = spanmint.tool("issue").redactResult().call(tool -> "Zq7X-w9Kj");
    String token = "tok_" + "0123456789abcdefghijklmnopqrstuvwxyz";
    spanmint.tool("use").redact(() -> List.of(new Object(), token, "~^|!")).start().end();

    assertThat(
            Stream.of("bad " + key, "ZQ7XW9KJ", "Zq7X%2Dw9Kj", token.substring(9, 34), "a ~^|! b")
                .map(message -> recorded(spanmint.tool("t"), message)))
        .containsOnly(WITHHELD);
    assertThat(recorded(spanmint.tool("t"), "tok 0123 timed out")).isEqualTo("tok 0123 timed out");
  }

  @Test
  void aValueIsRecognisedOnAThreadThatHasNoContext() {
    String message =
        spanmint
            .agent("a")
            .redact(() -> "hunter2")
            .call(
                agent ->
                    CompletableFuture.supplyAsync(() -> recorded(spanmint.tool("t"), "not hunter2"))
                        .join());

    assertThat(message).isEqualTo(WITHHELD);
  }

  @Test
  void aValueFromATurnWithCaptureOffIsRecognisedInOneWithCaptureOn() {
    Spanmint capturing = telemetry.spanmint(it -> it.captureContent(true));
    capturing.tool("first").start().end();
    try (Scope quiet = capturing.scope().captureContent(false).makeCurrent()) {
      capturing.tool("login").redact(() -> "hunter2").start().end();
    }

    assertThat(recorded(capturing.tool("t"), "not hunter2")).isEqualTo(WITHHELD);
  }

  @Test
  void aResultsComponentFromATurnWithCaptureOffIsRecognisedInOneWithCaptureOn() {
    Spanmint capturing = telemetry.spanmint(it -> it.captureContent(true));
    capturing.tool("first").start().end();
    try (Scope quiet = capturing.scope().captureContent(false).makeCurrent()) {
      capturing.tool("issue").call(tool -> new Card("visa", "41117788"));
      capturing
          .tool("list")
          .callStream(tool -> Stream.of(new Card("visa", "52229900")))
          .forEach(card -> {});
    }

    assertThat(recorded(capturing.tool("t"), "bad 41117788")).isEqualTo(WITHHELD);
    assertThat(recorded(capturing.tool("t"), "bad 52229900")).isEqualTo(WITHHELD);
    assertThat(recorded(capturing.tool("t"), "bad visa")).isEqualTo("bad visa");
  }

  @Test
  void anotherTreesShortValueWithholdsOnlyWhereItStandsAsAWord() {
    spanmint.tool("ask").redact(() -> List.of("time", "test", "1234", "芝麻开门")).start().end();

    for (String innocent : List.of("Read timed out", "The state store", "order 99123456")) {
      assertThat(recorded(spanmint.tool("t"), innocent)).isEqualTo(innocent);
    }
    for (String quoting : List.of("no 'test'", "pin1234", "12-34.", "myTest_", "口令芝麻开门错误")) {
      assertThat(recorded(spanmint.tool("t"), quoting)).isEqualTo(WITHHELD);
    }
  }

  @Test
  void manyValuesInOtherTreesWithholdNoInnocentMessage() {
    List<String> keys = new Random(12).longs(20_000).mapToObj(Long::toHexString).toList();
    spanmint.tool("load").redact(() -> keys).start().end();

    assertThat(recorded(spanmint.tool("t"), "dead feed 404")).isEqualTo("dead feed 404");
    assertThat(recorded(spanmint.tool("t"), "bad " + keys.get(12_000))).isEqualTo(WITHHELD);
  }

  @Test
  void argumentsAndResultsThatAreSetByHandAreSearchedWithCaptureOff() {
    spanmint.tool("a").start().arguments(new Card("visa", "41117788")).fail(new Error("7788"));
    spanmint.tool("r").start().result(new Card("visa", "41117788")).fail(new Error("7788"));

    assertThat(telemetry.spans())
        .extracting(span -> span.getStatus().getDescription())
        .containsExactly(WITHHELD, WITHHELD);
  }

  private record Card(String brand, @Redact String number) {}

  @Test
  void aRecordThatMayComeFromAnUnopenedObjectIsNotSpeltOut() {
    Fields input = Fields.of("card", new AtomicReference<>(new Card("visa", "SECRET")));

    assertThat(recorded(spanmint.tool("t").input(() -> input), "bad " + input.value(0)))
        .isEqualTo(WITHHELD);
    assertThat(recorded(spanmint.tool("t").input(() -> input), "timed out")).isEqualTo("timed out");
  }

  @Test
  void anInputThatWasNotReadFailsClosedUnderALaterScope() {
    Spanmint quiet = telemetry.spanmint();
    quiet
        .tool("outer")
        .input(() -> Fields.of("card", new Card("visa", "SECRET")))
        .run(
            outer -> {
              try (Scope capturing = quiet.scope().captureContent(true).makeCurrent()) {
                assertThat(recorded(quiet.tool("t"), "bad SECRET")).isEqualTo(WITHHELD);
              }
            });
  }

  /** A collection of its own secret. */
  private record Codes(@Redact List<String> codes) implements Collection<String> {
    @Override
    public Iterator<String> iterator() {
      return codes.iterator();
    }

    @Override
    public int size() {
      return codes.size();
    }

    @Override
    public boolean isEmpty() {
      return codes.isEmpty();
    }

    @Override
    public boolean contains(Object code) {
      return codes.contains(code);
    }

    @Override
    public boolean containsAll(Collection<?> others) {
      return codes.containsAll(others);
    }

    @Override
    public Object[] toArray() {
      return codes.toArray();
    }

    @Override
    public <T> T[] toArray(T[] array) {
      return codes.toArray(array);
    }

    @Override
    public boolean add(String code) {
      return codes.add(code);
    }

    @Override
    public boolean addAll(Collection<? extends String> more) {
      return codes.addAll(more);
    }

    @Override
    public boolean remove(Object code) {
      return codes.remove(code);
    }

    @Override
    public boolean removeAll(Collection<?> others) {
      return codes.removeAll(others);
    }

    @Override
    public boolean retainAll(Collection<?> others) {
      return codes.retainAll(others);
    }

    @Override
    public void clear() {
      codes.clear();
    }
  }

  @Test
  void aRecordThatIsACollectionIsNotIterated() {
    Codes codes = new Codes(List.of("SECRET"));
    telemetry
        .spanmint(it -> it.captureContent(true))
        .tool("t")
        .input(() -> Fields.of("codes", codes))
        .call(tool -> codes);

    assertThat(telemetry.spans()).asString().contains("$Codes>").doesNotContain("SECRET");
    assertThat(Values.asStrings(codes)).isNull();
  }
}
