package dev.spanmint.langchain4j;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues;
import dev.spanmint.spi.ReplyReader;
import dev.spanmint.spi.WireFormat;
import dev.spanmint.usage.Unpriced;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.async.SdkPublisher;
import software.amazon.awssdk.core.exception.SdkServiceException;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseRequest;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamRequest;
import software.amazon.eventstream.HeaderValue;
import software.amazon.eventstream.MessageDecoder;

/** Reads the bytes of Converse's reply as they pass on their way to the AWS SDK. */
final class BedrockReply {
  private final Destination call;
  private final SdkRequest request;
  private final @Nullable String region;
  private final Thread sender = Thread.currentThread();
  private final AtomicInteger unanswered = new AtomicInteger();

  BedrockReply(Destination call, SdkRequest request, @Nullable Object region) {
    this.call = call;
    this.request = request;
    this.region = Objects.toString(region, null);
  }

  boolean isConverse() {
    return request instanceof ConverseRequest || isStream();
  }

  private boolean isStream() {
    return request instanceof ConverseStreamRequest;
  }

  void sendingTo(URI url) {
    unanswered.incrementAndGet();
    call.sendingTo(url);
  }

  /** The SDK does not tell why it tried again, so an attempt with no reply may be billed. */
  void answered() {
    if (unanswered.getAndSet(0) > 1) {
      call.attempts.lost();
    }
  }

  void failed(Throwable failure) {
    call.attempts.ended(failure instanceof SdkServiceException ? null : failure);
    if (!isStream() && sender.equals(Thread.currentThread())) {
      call.awaitAddress();
    }
  }

  InputStream watch(InputStream body) {
    return begin().watch(body, call.lifetime);
  }

  Publisher<ByteBuffer> watch(Publisher<ByteBuffer> body) {
    ReplyReader reader = begin();
    MessageDecoder frames =
        new MessageDecoder(
            frame -> {
              HeaderValue type = frame.getHeaders().get(":event-type");
              if (type != null) {
                if (type.getString().equals("contentBlockDelta")) {
                  call.chunk();
                }
                String event = new String(frame.getPayload(), UTF_8);
                RawReply.read(
                    reader, RawReply.event("{\"" + type.getString() + "\":" + event + "}"));
              }
            });
    return SdkPublisher.adapt(body)
        .map(
            buffer -> {
              Faults.quietly(() -> read(buffer.duplicate(), reader, frames));
              return buffer;
            });
  }

  private void read(ByteBuffer buffer, ReplyReader reader, MessageDecoder frames) {
    if (isStream()) {
      frames.feed(buffer);
    } else {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.get(bytes);
      reader.read(bytes, 0, bytes.length);
    }
  }

  private ReplyReader begin() {
    // Apart from the span, since a traced token stream tells it of each chunk already.
    ReplyReader reader = ReplyReader.of(WireFormat.BEDROCK_CONVERSE, isStream());
    // What an attempt used before it broke off is never told.
    Unpriced unknown = call.usage != null ? Unpriced.INCOMPLETE_USAGE : null;
    // A region means nothing to another provider.
    String where = call.isAt(GenAiProviderNameValues.AWS_BEDROCK) ? region : null;
    call.usage = () -> reader.usage().withRegion(where).unpriced(unknown);
    return reader;
  }
}
