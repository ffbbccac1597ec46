package dev.spanmint.gemini;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.genai.JsonSerializable;
import com.google.genai.errors.ApiException;
import com.google.genai.errors.GenAiIOException;
import okhttp3.Response;
import okhttp3.ResponseBody;
import org.jspecify.annotations.Nullable;

/**
 * The end of a reply, which is enough to learn what the client throws for it. No interceptor sees
 * that exception, so the client's own code is asked for a copy.
 */
final class ReplyTail {
  private static final int KEPT_BYTES = 16_384;
  private static final String DATA = "\ndata:";

  private final Response response;
  private final boolean streamed;

  /** One character for each byte, so that only what is looked at needs decoding. */
  private final StringBuilder kept = new StringBuilder();

  private boolean cut;

  ReplyTail(Response response, boolean streamed) {
    this.response = response;
    this.streamed = streamed;
  }

  synchronized void add(byte[] bytes) {
    kept.append(new String(bytes, ISO_8859_1));
    cut |= kept.length() > KEPT_BYTES;
    kept.delete(0, Math.max(kept.length() - KEPT_BYTES, 0));
  }

  /** Returns the exception for an error status, or for an error event that ends a stream. */
  synchronized @Nullable ApiException reported() {
    try {
      if (!response.isSuccessful()) {
        ApiException.throwFromResponse(
            response.newBuilder().body(ResponseBody.create(bytesFrom(0), null)).build());
      }
      String last = streamed ? lastDocument() : null;
      if (last != null && last.contains("\"error\"")) {
        throwIfError(JsonSerializable.stringToJsonNode(last));
      }
      return null;
    } catch (ApiException copy) {
      return copy;
    } catch (GenAiIOException notWholeYet) {
      return null;
    }
  }

  /** Returns the exception for a reply that has ended in something other than JSON. */
  synchronized @Nullable GenAiIOException malformed() {
    return failureToParse(lastDocument());
  }

  /** Returns the exception for a whole event that is not JSON, at which the client stops. */
  synchronized @Nullable GenAiIOException malformedEvent() {
    if (!streamed) {
      return null;
    }
    String[] events = textFrom(0).split("\r?\n\r?\n", -1);
    // The first may have lost its beginning, and the last has no end yet.
    for (int i = cut ? 1 : 0; i < events.length - 1; i++) {
      GenAiIOException copy =
          events[i].startsWith("data:") && !events[i].endsWith("[DONE]")
              ? failureToParse(("\n" + events[i]).replace(DATA, "\n"))
              : null;
      if (copy != null) {
        return copy;
      }
    }
    return null;
  }

  private static @Nullable GenAiIOException failureToParse(@Nullable String json) {
    try {
      if (json != null) {
        JsonSerializable.stringToJsonNode(json);
      }
      return null;
    } catch (GenAiIOException copy) {
      return copy;
    }
  }

  private static void throwIfError(JsonNode event) {
    if (event.has("error")) {
      ApiException.throwFromErrorNode(
          JsonSerializable.objectMapper().createArrayNode().add(event),
          event.path("error").path("code").asInt(500));
    }
  }

  /** Returns the body or its last event, unless that began before what is kept. */
  private @Nullable String lastDocument() {
    if (!streamed) {
      return cut ? null : textFrom(0);
    }
    int start = kept.lastIndexOf(DATA);
    if (start >= 0) {
      return textFrom(start + DATA.length());
    }
    String first = cut ? "" : "\n" + textFrom(0);
    return first.startsWith(DATA) ? first.substring(DATA.length()) : null;
  }

  private String textFrom(int start) {
    return new String(bytesFrom(start), UTF_8);
  }

  private byte[] bytesFrom(int start) {
    return kept.substring(start).getBytes(ISO_8859_1);
  }
}
