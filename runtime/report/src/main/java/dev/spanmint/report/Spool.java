package dev.spanmint.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Map;

/** Keeps attributes in a temporary file, since the heap could not hold all captured content. */
final class Spool implements Closeable {
  record Entry(long offset, int length) {}

  private final FileChannel file;
  private final OutputStream out;
  private final ByteArrayOutputStream value = new ByteArrayOutputStream();
  private long size;

  Spool() throws IOException {
    file =
        FileChannel.open(
            Files.createTempFile("spanmint-report", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    out = new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16);
  }

  Entry add(Map<String, Object> attributes) throws IOException {
    value.reset();
    try (JsonGenerator json = Json.FACTORY.createGenerator(value)) {
      Json.write(json, attributes);
    }
    value.writeTo(out);
    Entry entry = new Entry(size, value.size());
    size += value.size();
    return entry;
  }

  Json.Raw get(Entry entry) throws IOException {
    out.flush();
    ByteBuffer bytes = ByteBuffer.allocate(entry.length());
    while (bytes.hasRemaining()) {
      if (file.read(bytes, entry.offset() + bytes.position()) < 0) {
        throw new EOFException("The temporary file was cut short.");
      }
    }
    return new Json.Raw(new String(bytes.array(), StandardCharsets.UTF_8));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
