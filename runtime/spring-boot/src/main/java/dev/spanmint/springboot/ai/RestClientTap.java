package dev.spanmint.springboot.ai;

import dev.spanmint.Spanmint;
import java.io.IOException;
import java.io.InputStream;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpRequest;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.client.ClientHttpRequestExecution;
import org.springframework.http.client.ClientHttpRequestInterceptor;
import org.springframework.http.client.ClientHttpResponse;
import org.springframework.web.client.RestClient;

/** Shows the model calls of a {@link RestClient} to an {@link HttpCall}. */
record RestClientTap(Spanmint spanmint) implements ClientHttpRequestInterceptor {
  static Object on(Spanmint spanmint, Object client) {
    return ((RestClient) client)
        .mutate()
        .requestInterceptors(earlier -> earlier.removeIf(RestClientTap.class::isInstance))
        .requestInterceptor(new RestClientTap(spanmint))
        .build();
  }

  @Override
  public ClientHttpResponse intercept(
      HttpRequest request, byte[] body, ClientHttpRequestExecution next) throws IOException {
    ProviderHeaders.removeIds(request.getHeaders());
    HttpCall call =
        HttpCall.start(spanmint, request.getURI(), Handover.onThread(), /* toldOfEnd= */ true);
    if (call == null) {
      return next.execute(request, body);
    }
    call.sending(body);
    try {
      ClientHttpResponse response = next.execute(request, body);
      String type = response.getHeaders().getFirst(HttpHeaders.CONTENT_TYPE);
      return call.answered(response.getStatusCode().value(), type)
          ? new Watched(response, call)
          : response;
    } catch (Throwable failure) {
      call.failed(failure);
      throw failure;
    }
  }

  private record Watched(ClientHttpResponse response, HttpCall call) implements ClientHttpResponse {
    @Override
    public HttpStatusCode getStatusCode() throws IOException {
      return response.getStatusCode();
    }

    @Override
    public String getStatusText() throws IOException {
      return response.getStatusText();
    }

    @Override
    public HttpHeaders getHeaders() {
      return response.getHeaders();
    }

    @Override
    public InputStream getBody() throws IOException {
      return call.watch(response.getBody());
    }

    @Override
    public void close() {
      call.closed();
      response.close();
    }
  }
}
