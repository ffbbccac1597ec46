package dev.spanmint.springboot.ai;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.core.util.FluxUtil;
import dev.spanmint.Spanmint;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Shows the model calls of Azure's client, which Spring AI 1 uses, to an {@link HttpCall}. */
record AzureTap(Spanmint spanmint, HttpClient next) implements HttpClient {
  static Object around(Spanmint spanmint, Object client) {
    return client instanceof AzureTap ? client : new AzureTap(spanmint, (HttpClient) client);
  }

  @Override
  public Mono<HttpResponse> send(HttpRequest request) {
    return send(request, Context.NONE);
  }

  @Override
  public Mono<HttpResponse> send(HttpRequest request, Context context) {
    return Mono.defer(
        () -> {
          // Spring AI stops a stream's observation at its first chunk, and never if none comes.
          HttpCall call = start(request, Handover.onThread(), /* toldOfEnd= */ false);
          return call == null
              ? next.send(request, context)
              : call.watchHead(next.send(request, context))
                  .map(
                      response ->
                          answered(call, response) ? new Watched(response, call) : response);
        });
  }

  /** Spring AI's blocking calls are not streamed, so the whole body is about to be read anyway. */
  @Override
  public HttpResponse sendSync(HttpRequest request, Context context) {
    ModelObservation<?> observed = Handover.onThread();
    HttpCall call = observed == null ? null : start(request, observed, /* toldOfEnd= */ true);
    if (call == null) {
      return next.sendSync(request, context);
    }
    try {
      HttpResponse response = next.sendSync(request, context).buffer();
      if (answered(call, response)) {
        call.read(response.getBodyAsBinaryData().toBytes());
        call.closed();
      }
      return response;
    } catch (Throwable failure) {
      call.failed(failure);
      throw failure;
    }
  }

  private @Nullable HttpCall start(
      HttpRequest request, @Nullable ModelObservation<?> observed, boolean toldOfEnd) {
    HttpCall call =
        HttpCall.start(spanmint, URI.create(request.getUrl().toString()), observed, toldOfEnd);
    BinaryData body = request.getBodyAsBinaryData();
    if (call != null && body != null && body.isReplayable()) {
      call.sending(body.toBytes());
    }
    return call;
  }

  private static boolean answered(HttpCall call, HttpResponse response) {
    return call.answered(
        response.getStatusCode(), response.getHeaders().getValue(HttpHeaderName.CONTENT_TYPE));
  }

  private static final class Watched extends HttpResponse {
    private final HttpResponse response;
    private final HttpCall call;

    Watched(HttpResponse response, HttpCall call) {
      super(response.getRequest());
      this.response = response;
      this.call = call;
    }

    @Override
    public int getStatusCode() {
      return response.getStatusCode();
    }

    @Override
    @Deprecated
    @SuppressWarnings({"deprecation", "InlineMeSuggester"})
    public String getHeaderValue(String name) {
      return response.getHeaderValue(name);
    }

    @Override
    public HttpHeaders getHeaders() {
      return response.getHeaders();
    }

    @Override
    public Flux<ByteBuffer> getBody() {
      return call.watch(response.getBody(), piece -> FluxUtil.byteBufferToArray(piece.duplicate()));
    }

    @Override
    public Mono<byte[]> getBodyAsByteArray() {
      return FluxUtil.collectBytesInByteBufferStream(getBody());
    }

    @Override
    public Mono<String> getBodyAsString() {
      return getBodyAsString(StandardCharsets.UTF_8);
    }

    @Override
    public Mono<String> getBodyAsString(Charset charset) {
      return getBodyAsByteArray().map(bytes -> new String(bytes, charset));
    }

    @Override
    public void close() {
      call.closed();
      response.close();
    }
  }
}
