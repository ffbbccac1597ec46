package dev.spanmint.gemini;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import okhttp3.RequestBody;
import okio.BufferedSink;
import okio.Okio;
import org.jspecify.annotations.Nullable;

/** The body of a request. One that can be written only once is left to the client, and is empty. */
record RequestJson(@Nullable RequestBody body) {
  void writeTo(OutputStream out) {
    if (body != null && !body.isOneShot() && !body.isDuplex()) {
      try (BufferedSink sink = Okio.buffer(Okio.sink(out))) {
        body.writeTo(sink);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }

  /** Looks at any depth. No text in a prompt can match, since its quotes are escaped. */
  boolean hasAnyMember(String... names) {
    ByteArrayOutputStream copy = new ByteArrayOutputStream();
    writeTo(copy);
    String json = copy.toString(ISO_8859_1);
    return Stream.of(names).anyMatch(name -> json.contains('"' + name + "\":"));
  }
}
