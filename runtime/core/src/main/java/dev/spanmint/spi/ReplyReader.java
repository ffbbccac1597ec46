package dev.spanmint.spi;

import dev.spanmint.ChatSpan;
import dev.spanmint.ModelSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.content.Message;
import dev.spanmint.internal.span.SpanContent;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.internal.wire.JsonBuffer;
import dev.spanmint.internal.wire.Output;
import dev.spanmint.internal.wire.Reply;
import dev.spanmint.internal.wire.ServerSentEvents;
import dev.spanmint.internal.wire.Tree;
import dev.spanmint.spi.extension.Lifetime;
import dev.spanmint.usage.Usage;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads one reply of a provider, from bytes or from parsed JSON, and puts it on a span. What is
 * malformed is left out, and nothing is thrown for it. It holds at most 8 MB of the bytes, and is
 * thread-safe.
 *
 * <p>A stream can be asked about at any time. A reply that is not streamed is parsed at the first
 * question, so give it all of its bytes before that.
 */
public final class ReplyReader {
  private final ModelSpan<?> span;
  private final Reply reply;
  private final boolean streamed;
  private final ServerSentEvents events;
  private @Nullable JsonBuffer body;
  private boolean lostAny;
  private @Nullable String recordedId;
  private @Nullable String recordedModel;

  /** Made on first use, and once: a {@code Spanmint} takes longer to build than a reply to read. */
  private static final class NoSpan {
    static final ChatSpan INSTANCE = Spanmint.noop().chat(null, null).start();
  }

  private ReplyReader(WireFormat format, ModelSpan<?> span, boolean streamed) {
    this.span = span;
    this.streamed = streamed;
    int limit =
        Spans.contentOf(span) == null ? 0 : Spans.recorderOf(span).content.encoder().reach();
    reply =
        format.reader.reply(
            new Output(span.wantsContent(), limit, text -> Spans.estimateOutput(span, text)));
    events =
        new ServerSentEvents(span.wantsContent(), this::take, this::readMoreText, this::takeTotals);
  }

  /**
   * Returns a reader for a span.
   *
   * @param streamed whether the reply is a series of events, rather than one JSON document
   */
  public static ReplyReader of(WireFormat format, ModelSpan<?> span, boolean streamed) {
    return new ReplyReader(format, span, streamed);
  }

  /** Returns a reader that records nothing and keeps no output, for its {@link #usage}. */
  public static ReplyReader of(WireFormat format, boolean streamed) {
    return of(format, NoSpan.INSTANCE, streamed);
  }

  /** Takes the next bytes of the body, cut anywhere. Those of a stream are server-sent events. */
  public synchronized void read(byte[] bytes, int offset, int length) {
    if (streamed) {
      quietly(() -> events.take(bytes, offset, length));
    } else {
      JsonBuffer json = body != null ? body : new JsonBuffer(reply.unused(), span.wantsContent());
      body = json;
      quietly(() -> json.write(bytes, offset, length));
    }
  }

  /** Takes the whole reply or its next event, as maps, lists, strings, numbers and booleans. */
  public synchronized void readParsed(@Nullable Object json) {
    quietly(events::catchUp);
    quietly(() -> take(new Tree(json)));
  }

  /**
   * Takes an event that differs from the last only in its text, in place of reading it. That will
   * do unless the span {@linkplain ModelSpan#wantsContent wants content}.
   */
  public void readMoreText() {
    if (span instanceof ChatSpan chat) {
      chat.chunk();
    }
  }

  /** Returns the same bytes, and takes each as the application reads it. */
  public InputStream watch(InputStream source, Lifetime lifetime) {
    return new FilterInputStream(source) {
      @Override
      public int read() throws IOException {
        int next = in.read();
        if (next >= 0) {
          show(new byte[] {(byte) next}, 0, 1);
        }
        return next;
      }

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);
        if (count > 0) {
          show(buffer, offset, count);
        }
        return count;
      }

      private void show(byte[] bytes, int offset, int length) {
        lifetime.touch();
        ReplyReader.this.read(bytes, offset, length);
      }
    };
  }

  /** Tells whether the model has said why it stopped. */
  public synchronized boolean isComplete() {
    return parsed().isComplete();
  }

  /** Tells whether the provider goes on with the call by itself, to be asked for it later. */
  public synchronized boolean isQueued() {
    return parsed().isQueued();
  }

  /** Returns the provider's id for the reply. */
  public synchronized @Nullable String responseId() {
    return parsed().id;
  }

  /** Returns the model that answered. */
  public synchronized @Nullable String responseModel() {
    return parsed().model;
  }

  /** Returns the reply's counts. */
  public synchronized Usage usage() {
    Usage usage = parsed().usage();
    return lostAny && usage.isKnown() ? usage.unpriced() : usage;
  }

  /** Puts all that was read on the span, which is about to end. */
  public synchronized void record() {
    quietly(
        () -> {
          // With no reply, the span may know better: that the call was refused.
          Usage usage = usage();
          if (!usage.equals(Usage.UNKNOWN)) {
            span.usage(usage);
          }
          RequestReader.setAll(reply.attributes.build(), span);
          if (reply.errorType != null) {
            span.error(reply.errorType);
          }
          if (span instanceof ChatSpan chat) {
            recordOutput(chat.finishReasons(reply.finishReasons()));
          }
        });
  }

  private void recordOutput(ChatSpan chat) {
    SpanContent content = Spans.contentOf(chat);
    List<Message> pieced = reply.output.streamed(reply::finishReason);
    if (content != null && !pieced.isEmpty()) {
      // Not through the span, whose estimate has seen this text already, and uncut.
      content.outputMessages(pieced, null);
    } else if (!reply.output.whole().isEmpty()) {
      chat.outputMessages(reply.output.whole());
    }
  }

  private boolean take(JsonBuffer json) {
    lostAny |= json.hasLostAny();
    return take(json.parse());
  }

  /** Tells whether it was an event that brought output. */
  private boolean take(Tree json) {
    if (streamed) {
      reply.event(json);
    } else {
      reply.whole(json);
    }
    // These two cannot wait for the end: the metric of each chunk carries the model, and other
    // spans of the same call are matched by the id.
    if (!Objects.equals(reply.model, recordedModel)) {
      recordedModel = reply.model;
      span.responseModel(recordedModel);
    }
    boolean brought = reply.output.endEvent();
    if (span instanceof ChatSpan chat) {
      if (!Objects.equals(reply.id, recordedId)) {
        recordedId = reply.id;
        chat.responseId(recordedId);
      }
      if (brought) {
        chat.chunk();
      }
    }
    return brought;
  }

  /** Takes an event that has been timed as a chunk already. */
  private void takeTotals(JsonBuffer json) {
    reply.event(json.parse());
    reply.output.endEvent();
  }

  private Reply parsed() {
    quietly(events::catchUp);
    JsonBuffer json = body;
    if (json != null) {
      body = null;
      quietly(() -> take(json));
    }
    return reply;
  }

  private void quietly(Runnable reading) {
    Spans.recorderOf(span).faults.guard("Reading a reply", reading);
  }
}
