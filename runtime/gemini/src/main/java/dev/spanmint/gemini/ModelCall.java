package dev.spanmint.gemini;

import static java.util.Objects.requireNonNullElse;

import com.google.genai.errors.GenAiIOException;
import dev.spanmint.ChatSpan;
import dev.spanmint.ModelSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues;
import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.Lifetimes;
import dev.spanmint.spi.ReplyReader;
import dev.spanmint.spi.RequestReader;
import dev.spanmint.spi.UnknownCharges.Attempts;
import dev.spanmint.spi.WireFormat;
import dev.spanmint.spi.extension.Lifetime;
import dev.spanmint.usage.Unpriced;
import dev.spanmint.usage.Usage;
import java.io.IOException;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.Buffer;
import okio.BufferedSource;
import okio.ForwardingSource;
import okio.Okio;
import okio.Source;
import org.jspecify.annotations.Nullable;

/** One request to a model, over all its attempts, until the client has read the reply. */
final class ModelCall {
  private static final byte[] END_OF_EVENT = {'\n', '\n'};

  final Lifetime lifetime;
  final Attempts attempts;
  private final ReplyReader reader;
  private final Outcome outcome;
  private final boolean streamed;

  private ModelCall(ModelSpan<?> span, Endpoint endpoint, RequestJson request) {
    streamed = endpoint.isStreamed();
    reader = ReplyReader.of(endpoint.format(), span, streamed);
    outcome = new Outcome(span, reader, endpoint.region(), request);
    attempts = new Attempts(span);
    lifetime = Lifetimes.of(span, outcome::record);
  }

  /** Returns null for a request that is not traced. */
  static @Nullable ModelCall start(Spanmint spanmint, Request request) {
    Endpoint endpoint = Endpoint.of(request);
    if (endpoint == null) {
      return null;
    }
    RequestJson json = new RequestJson(request.body());
    if (endpoint.isGeneric() && !json.hasAnyMember("content")) {
      return null;
    }
    ModelSpan<?> span = startSpan(spanmint, endpoint, request.url());
    RequestReader.readWritten(endpoint.format(), span, json::writeTo);
    return new ModelCall(span, endpoint, json);
  }

  private static ModelSpan<?> startSpan(Spanmint spanmint, Endpoint endpoint, HttpUrl url) {
    String provider =
        requireNonNullElse(
            Adapter.of(spanmint).providerAt(url.host(), url.port(), endpoint.format()),
            endpoint.vertex()
                ? GenAiProviderNameValues.GCP_VERTEX_AI
                : GenAiProviderNameValues.GCP_GEMINI);
    if (endpoint.format() == WireFormat.GEMINI_EMBEDDINGS) {
      return spanmint.embeddings(provider, endpoint.model()).server(url.host(), url.port()).start();
    }
    ChatSpan span =
        spanmint.generateContent(provider, endpoint.model()).server(url.host(), url.port()).start();
    return endpoint.isStreamed() ? span.streaming() : span;
  }

  /** Returns the same response, whose body ends the span. */
  Response watch(Response response) {
    ResponseBody body = response.body();
    if (body == null) {
      lifetime.complete();
      return response;
    }
    outcome.refused = response.code() / 100 == 4;
    lifetime.touch();
    BufferedSource watched = Okio.buffer(new Watched(body.source(), response));
    ResponseBody same =
        new ForwardingBody(body) {
          @Override
          public BufferedSource source() {
            return watched;
          }
        };
    return response.newBuilder().body(same).build();
  }

  /** What goes on the span as it ends. It outlives a call whose reply is dropped. */
  private static final class Outcome {
    private final ModelSpan<?> span;
    private final ReplyReader reader;
    private final @Nullable String region;
    private final RequestJson request;
    private volatile boolean refused;
    private volatile @Nullable String thrownType;

    Outcome(ModelSpan<?> span, ReplyReader reader, @Nullable String region, RequestJson request) {
      this.span = span;
      this.reader = reader;
      this.region = region;
      this.request = request;
    }

    void record() {
      reader.record();
      String type = thrownType;
      if (type != null) {
        span.error(type); // In place of the reply's code: it is what the program catches.
      }
      Usage usage = refused ? Usage.REFUSED : reader.usage().withRegion(region);
      // These have other prices than Google Search, and a reply does not tell them from it.
      boolean otherFee =
          usage.get(Usage.Count.WEB_SEARCHES) > 0
              && request.hasAnyMember("enterpriseWebSearch", "exaAiSearch", "parallelAiSearch");
      span.usage(usage.unpriced(otherFee ? Unpriced.OTHER_CHARGE : null));
    }
  }

  /** Takes each byte as the client reads it, and never reads ahead. */
  private final class Watched extends ForwardingSource {
    private final boolean accepted;
    private final ReplyTail tail;
    private volatile boolean readToEnd;

    Watched(Source source, Response response) {
      super(source);
      accepted = response.isSuccessful();
      tail = new ReplyTail(response, streamed);
    }

    @Override
    public long read(Buffer sink, long limit) throws IOException {
      long count;
      try {
        count = super.read(sink, limit);
      } catch (IOException failure) {
        lifetime.quietly(this::failIfReported);
        lifetime.failLike(new GenAiIOException("Failed to read HTTP response.", failure));
        throw failure;
      }
      if (count < 0) {
        readToEnd = true;
        lifetime.quietly(this::exhausted);
        lifetime.complete();
      } else {
        lifetime.quietly(() -> take(sink, count));
      }
      return count;
    }

    @Override
    public void close() throws IOException {
      try {
        super.close();
      } finally {
        if (!readToEnd) {
          closedEarly();
        }
      }
    }

    private void closedEarly() {
      lifetime.quietly(this::failIfReported);
      lifetime.quietly(() -> failLike(tail.malformedEvent()));
      if (streamed && reader.isComplete()) {
        lifetime.complete();
      }
      lifetime.cancel();
    }

    private void take(Buffer sink, long count) {
      lifetime.touch();
      Buffer fresh = new Buffer();
      sink.copyTo(fresh, sink.size() - count, count);
      byte[] bytes = fresh.readByteArray();
      tail.add(bytes);
      if (accepted) {
        reader.read(bytes, 0, bytes.length);
      }
      // The client throws at such an event, and neither reads on nor closes the stream.
      if (accepted && streamed) {
        failIfReported();
      }
    }

    private void exhausted() {
      if (streamed) {
        // The client accepts a last event that no blank line follows.
        reader.read(END_OF_EVENT, 0, END_OF_EVENT.length);
      }
      failIfReported();
      if (!reader.isComplete() || !reader.usage().isKnown()) {
        failLike(tail.malformed());
      }
    }

    private void failIfReported() {
      failLike(tail.reported());
    }

    private void failLike(@Nullable Throwable copy) {
      if (copy != null) {
        outcome.thrownType = Adapter.errorType(copy);
        lifetime.failLike(copy);
      }
    }
  }
}
