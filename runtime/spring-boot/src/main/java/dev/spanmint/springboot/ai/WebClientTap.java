package dev.spanmint.springboot.ai;

import dev.spanmint.Spanmint;
import java.nio.ByteBuffer;
import org.reactivestreams.Publisher;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.client.reactive.ClientHttpRequest;
import org.springframework.http.client.reactive.ClientHttpRequestDecorator;
import org.springframework.web.reactive.function.client.ClientRequest;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.ExchangeFilterFunction;
import org.springframework.web.reactive.function.client.ExchangeFunction;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;

/** Shows the model calls of a {@link WebClient} to an {@link HttpCall}. */
record WebClientTap(Spanmint spanmint) implements ExchangeFilterFunction {
  static Object on(Spanmint spanmint, Object client) {
    return ((WebClient) client)
        .mutate()
        .filters(earlier -> earlier.removeIf(WebClientTap.class::isInstance))
        .filter(new WebClientTap(spanmint))
        .build();
  }

  @Override
  public Mono<ClientResponse> filter(ClientRequest given, ExchangeFunction next) {
    ClientRequest request =
        ProviderHeaders.haveIds(given.headers())
            ? ClientRequest.from(given).headers(ProviderHeaders::removeIds).build()
            : given;
    return Mono.deferContextual(
        subscriber -> {
          HttpCall call =
              HttpCall.start(
                  spanmint, request.url(), Handover.of(subscriber), /* toldOfEnd= */ true);
          return call == null
              ? next.exchange(request)
              : call.watchHead(next.exchange(watched(request, call)))
                  .map(response -> watched(response, call));
        });
  }

  private static ClientRequest watched(ClientRequest request, HttpCall call) {
    return ClientRequest.from(request)
        .body((out, context) -> request.body().insert(watched(out, call), context))
        .build();
  }

  /** A JSON value is written as one buffer. */
  private static ClientHttpRequest watched(ClientHttpRequest out, HttpCall call) {
    return new ClientHttpRequestDecorator(out) {
      @Override
      public Mono<Void> writeWith(Publisher<? extends DataBuffer> body) {
        return super.writeWith(
            body instanceof Mono<? extends DataBuffer> whole
                ? whole.doOnNext(json -> call.sending(copy(json)))
                : body);
      }
    };
  }

  private static ClientResponse watched(ClientResponse response, HttpCall call) {
    String type = response.headers().asHttpHeaders().getFirst(HttpHeaders.CONTENT_TYPE);
    return call.answered(response.statusCode().value(), type)
        ? response.mutate().body(body -> call.watch(body, WebClientTap::copy)).build()
        : response;
  }

  private static byte[] copy(DataBuffer buffer) {
    byte[] bytes = new byte[buffer.readableByteCount()];
    buffer.toByteBuffer(buffer.readPosition(), ByteBuffer.wrap(bytes), 0, bytes.length);
    return bytes;
  }
}
