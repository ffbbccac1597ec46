package dev.spanmint.internal.content;

import static dev.spanmint.internal.content.Fixtures.INPUT;
import static dev.spanmint.internal.content.Fixtures.KEY;
import static dev.spanmint.internal.content.Fixtures.encoder;
import static dev.spanmint.internal.content.Fixtures.json;
import static dev.spanmint.internal.content.Fixtures.parse;
import static org.assertj.core.api.Assertions.assertThat;

import io.opentelemetry.api.common.KeyValue;
import io.opentelemetry.api.common.Value;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/** Content that comes as JSON text or as a structured value. */
class SetByKeyTest {
  @Test
  void aStructuredValueIsItsJson() {
    Value<?> value =
        Value.of(
            KeyValue.of(
                "list", Value.of(Value.of(1), Value.of(0.5), Value.of(true), Value.of("\"a"))),
            KeyValue.of("bytes", Value.of(new byte[3])));

    assertThat(encoder(200).structured(KEY, value).text())
        .isEqualTo(json("{'list':[1,0.5,true,'\\'a'],'bytes':'<ByteBuffer, 3 bytes>'}"));
  }

  @Test
  void aStructuredValueIsReadNoFurtherThanTheLimit() {
    // Shared parts make it far larger than any text could be.
    Value<?> huge = Value.of("leaf");
    for (int depth = 0; depth < 50; depth++) {
      huge =
          Value.of(
              KeyValue.of("a", huge),
              KeyValue.of("b", Value.of(Collections.nCopies(1_000, huge))),
              KeyValue.of("c", huge));
    }

    Encoded encoded = encoder(1_024).structured(KEY, huge);

    assertThat(parse(encoded).isObject()).isTrue();
    assertThat(encoded.text()).hasSizeLessThanOrEqualTo(1_024);
    assertThat(encoded.truncated()).isTrue();
  }

  @Test
  void structuredMessagesKeepTheNewest() {
    Value<?> messages = Value.of(message("old ".repeat(500)), message("new"));

    assertThat(encoder(200).structured(INPUT, messages).text())
        .endsWith(json("{'role':'user','parts':[{'type':'text','content':'new'}]}]"));
  }

  @Test
  void theScanForAMessagesStartIsBounded() {
    String huge = "{'role':'user','parts':[{'type':'text','content':'%s'}]}";
    huge = huge.formatted(" ".repeat(ArrayTail.MIN_REACH));
    String small = "{'role':'user','parts':[]}";

    Encoded newestIsHuge = encoder(200).json(INPUT, json("[" + small + "," + huge + "]"));
    Encoded oldestIsHuge = encoder(200).json(INPUT, json("[" + huge + "," + small + "]"));

    assertThat(newestIsHuge.text()).isEqualTo("[]");
    assertThat(oldestIsHuge.text()).isEqualTo(json("[" + small + "]"));
    assertThat(newestIsHuge.truncated() && oldestIsHuge.truncated()).isTrue();
  }

  private static Value<?> message(String text) {
    Value<?> part =
        Value.of(KeyValue.of("type", Value.of("text")), KeyValue.of("content", Value.of(text)));
    return Value.of(KeyValue.of("role", Value.of("user")), KeyValue.of("parts", Value.of(part)));
  }
}
