package dev.spanmint.bedrock;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.spanmint.ChatSpan;
import dev.spanmint.spi.ReplyReader;
import dev.spanmint.spi.WireFormat;
import dev.spanmint.usage.Unpriced;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.SdkPojo;
import software.amazon.awssdk.core.SdkResponse;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlockDelta;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlockDeltaEvent;

/** An answer in a format that Spanmint reads. */
final class ReadAnswer implements Answer {
  private final WireFormat format;
  private final ChatSpan span;
  private final boolean streamed;
  private final @Nullable String region;
  private ReplyReader reader;
  private @Nullable Unpriced unpriced;
  private @Nullable String tier;
  private boolean accepted;
  private boolean hasEvents;
  private boolean afterText;

  /** Takes whether the request asks for something with a fee that the reply will not show. */
  ReadAnswer(
      WireFormat format,
      ChatSpan span,
      boolean streamed,
      boolean hiddenFee,
      @Nullable String region) {
    this.format = format;
    this.span = span;
    this.streamed = streamed;
    this.region = region;
    reader = ReplyReader.of(format, span, streamed);
    unpriced = hiddenFee ? Unpriced.OTHER_CHARGE : null;
  }

  @Override
  public synchronized void response(SdkResponse response) {
    accepted = true;
    if (format == WireFormat.BEDROCK_CONVERSE) {
      // A reply of Converse has no id but that of its request.
      SdkHttpResponse http = response.sdkHttpResponse();
      if (http != null) {
        http.firstMatchingHeader("x-amzn-RequestId").ifPresent(span::responseId);
      }
      if (!streamed) {
        reader.readParsed(SdkJson.of(response));
      }
    } else {
      tier = tierOf(SdkJson.of(response));
      SdkBytes body = SdkJson.bytes(response, "body");
      if (body != null) {
        read(body.asByteArrayUnsafe());
      }
    }
  }

  /** The SDK may retry a stream that broke off. What the earlier attempt used is never told. */
  @Override
  public synchronized void streamBegins() {
    accepted = true;
    afterText = false;
    if (hasEvents) {
      reader = ReplyReader.of(format, span, streamed);
      unpriced = Unpriced.INCOMPLETE_USAGE;
    }
  }

  @Override
  public synchronized void event(String type, SdkPojo event) {
    hasEvents = true;
    boolean text = isText(event);
    if (text && afterText && !span.wantsContent()) {
      reader.readMoreText();
    } else {
      reader.readParsed(Map.of(type, SdkJson.of(event)));
    }
    afterText = text;
  }

  private static boolean isText(SdkPojo event) {
    ContentBlockDelta delta = event instanceof ContentBlockDeltaEvent block ? block.delta() : null;
    return delta != null && delta.type() == ContentBlockDelta.Type.TEXT && !delta.text().isEmpty();
  }

  /** A chunk holds the JSON of one server-sent event. */
  @Override
  public synchronized void chunk(SdkPojo chunk) {
    hasEvents = true;
    SdkBytes bytes = SdkJson.bytes(chunk, "bytes");
    if (bytes != null) {
      String line = bytes.asString(ISO_8859_1).replace('\n', ' ').replace('\r', ' ');
      read(("data: " + line + "\n\n").getBytes(ISO_8859_1));
    }
  }

  @Override
  public synchronized boolean wasAccepted() {
    return accepted;
  }

  @Override
  public synchronized boolean isComplete() {
    return reader.isComplete() && reader.usage().output() >= 0;
  }

  @Override
  public synchronized void record() {
    if (accepted) {
      reader.record();
      // The default tier must not hide one that the body names, such as Claude's fast mode.
      String special = "default".equals(tier) ? null : tier;
      span.usage(reader.usage().withServiceTier(special).withRegion(region).unpriced(unpriced));
    }
  }

  private void read(byte[] bytes) {
    reader.read(bytes, 0, bytes.length);
  }

  /** InvokeModel says in headers what Converse says in its reply, and one rule reads both. */
  private static @Nullable String tierOf(Map<String, Object> response) {
    ReplyReader converse = ReplyReader.of(WireFormat.BEDROCK_CONVERSE, /* streamed= */ false);
    converse.readParsed(
        Map.of(
            "serviceTier",
            Collections.singletonMap("type", response.get("serviceTier")),
            "performanceConfig",
            Collections.singletonMap("latency", response.get("performanceConfigLatency"))));
    return converse.usage().serviceTier();
  }
}
