package dev.spanmint.internal.content;

import static dev.spanmint.internal.content.Fixtures.INPUT;
import static dev.spanmint.internal.content.Fixtures.KEY;
import static dev.spanmint.internal.content.Fixtures.encoder;
import static dev.spanmint.internal.content.Fixtures.json;
import static dev.spanmint.internal.content.Fixtures.parse;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import dev.spanmint.content.Encoder;
import dev.spanmint.content.Fields;
import dev.spanmint.content.Json;
import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import java.lang.management.ManagementFactory;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Work is measured by what is read and allocated, never by the clock. */
class LimitsTest {
  private static final int LIMIT = 1024;
  private static final String HUGE = "word ".repeat(2_000_000);

  private final ContentEncoder encoder = encoder(LIMIT);
  private final AtomicInteger reads = new AtomicInteger();

  @Test
  void aLimitTooSmallForJsonIsRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> encoder(63)).withMessageContaining("64");
  }

  @Test
  void quotesAndEmojiAreCutBetweenCharacters() {
    Encoded encoded = encoder.value(KEY, "\"😀".repeat(10_000), null);

    assertThat(encoded.text().length()).isBetween(LIMIT - 2, LIMIT);
    assertThat(parse(encoded).asString()).matches("(\"😀)+\"?\\.\\.\\.");
  }

  @Test
  void oneHugeArgumentDoesNotCrowdOutTheOthers() {
    JsonNode arguments =
        parse(encoder.value(KEY, Fields.of("a", HUGE, "city", "Cairo", "b", HUGE), null));

    assertThat(arguments.path("city").asString()).isEqualTo("Cairo");
    assertThat(arguments.path("a").asString()).hasSizeBetween(450, 550).endsWith("...");
    assertThat(arguments.path("b").asString()).hasSizeBetween(450, 550).endsWith("...");
  }

  @Test
  void theNewestMessagesAreKeptAndOlderOnesNotRead() {
    List<Message> history = counted(1_000_000, Message.user("old"));
    List<Message> numbered = JdkValues.view(1000, index -> Message.user("message " + index));
    String asText = encoder(1 << 20).inputMessages(INPUT, numbered, null).text();

    for (Encoded encoded :
        List.of(encoder.inputMessages(INPUT, numbered, null), encoder.json(INPUT, asText))) {
      assertThat(encoded.truncated()).isTrue();
      assertThat(parse(encoded).findValuesAsString("content"))
          .hasSizeGreaterThan(12)
          .endsWith("message 998", "message 999");
    }
    assertThat(encoder.inputMessages(INPUT, history, null).truncated()).isTrue();
    assertThat(reads).hasValueLessThan(20);
  }

  @Test
  void anImageInsideTheNewestTextDoesNotHideTheMessagesBeforeIt() {
    Message image = Message.user("See data:image/png;base64," + "Ab1/".repeat(100_000));

    Encoded encoded = encoder.inputMessages(INPUT, List.of(Message.user("Hi"), image), null);

    assertThat(encoded.truncated()).isTrue();
    assertThat(parse(encoded).findValuesAsString("content")).hasSize(2).startsWith("Hi");
  }

  @Test
  void aCycleIsNamedAndAValueMetTwiceIsNot() {
    List<Object> shared = List.of(1);
    List<Object> cyclic = new ArrayList<>(List.of(shared, shared));
    cyclic.add(Fields.of("back", cyclic));

    assertThat(encoder.value(KEY, cyclic, null))
        .isEqualTo(new Encoded(json("[[1],[1],{'back':'<cycle>'}]"), true));
  }

  @Test
  void depthStopsAtSixtyFourLevels() {
    Object deep = List.of();
    for (int i = 0; i < 100_000; i++) {
      deep = List.of(deep);
    }
    Encoded expected = new Encoded("[".repeat(64) + "\"...\"" + "]".repeat(64), true);

    assertThat(encoder.value(KEY, deep, null)).isEqualTo(expected);
    assertThat(encoder.json(KEY, "[".repeat(500) + "]".repeat(500))).isEqualTo(expected);
    assertCheap(() -> encoder.json(KEY, "[".repeat(100_000)));
  }

  @Test
  void anEndlessTreeIsReadOnlyAsFarAsItIsWritten() {
    Encoder<Object> branching =
        node -> {
          reads.incrementAndGet();
          return Fields.of("l", new Object(), "r", new Object());
        };

    assertCheap(() -> encoder.value(KEY, new Object(), branching));
    assertThat(reads).hasValueLessThan(2 * LIMIT);
  }

  @Test
  void aMessageThatHoldsItselfEnds() {
    List<Part> parts = new ArrayList<>();
    Message message = Message.of("user", parts);
    parts.add(Part.data(message));

    assertCheap(() -> encoder.inputMessages(INPUT, List.of(message), null));
  }

  @Test
  void hugeValuesCostNoMoreThanTheLimit() {
    String hugeJson = "{\"text\":\"" + HUGE + "\"}";
    String hugeHistory =
        json("[{'role':'user','parts':[{'type':'text','content':'" + HUGE + "'}]}]");
    long[] numbers = new long[2_000_000];
    CharBuffer buffer = CharBuffer.wrap(HUGE);
    for (ContentEncoder each : List.of(encoder, encoder(LIMIT, (key, text) -> text))) {
      assertCheap(() -> each.value(KEY, HUGE, null));
      assertCheap(() -> each.value(KEY, buffer, null));
      assertCheap(() -> each.value(KEY, numbers, null));
      assertCheap(() -> each.value(KEY, Map.of(HUGE, HUGE), null));
      assertCheap(() -> each.value(KEY, nCopies(1 << 30, nCopies(1 << 30, HUGE)), null));
      assertCheap(() -> each.value(KEY, nCopies(1 << 30, new Json(hugeJson)), null));
      assertCheap(() -> each.parts(KEY, nCopies(1 << 30, Part.data(List.of(HUGE)))));
      assertCheap(() -> each.json(KEY, hugeJson));
      assertCheap(() -> each.json(INPUT, hugeHistory));
    }
  }

  @Test
  void elementsThatWriteNothingAreNotReadForEver() {
    assertThat(encoder.documents(KEY, counted(1 << 30, "no document"), null)).isNull();
    assertThat(reads).hasValueLessThan(LIMIT);
  }

  private <T> List<T> counted(int size, T element) {
    return JdkValues.view(
        size,
        index -> {
          reads.incrementAndGet();
          return element;
        });
  }

  /** One copy of the huge text would be twenty times this allowance. */
  private static void assertCheap(Supplier<Encoded> encode) {
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Encoded first = encode.get();
    long before = thread.getCurrentThreadAllocatedBytes();
    Encoded encoded = encode.get();

    assertThat(thread.getCurrentThreadAllocatedBytes() - before).isLessThan(500_000);
    assertThat(encoded).isEqualTo(first);
    assertThat(encoded.truncated()).isTrue();
    assertThat(encoded.text()).hasSizeLessThanOrEqualTo(LIMIT);
    assertThat(parse(encoded).isMissingNode()).isFalse();
  }
}
