package dev.spanmint.mcp;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.modelcontextprotocol.json.McpJsonDefaults;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A span of either process. The server's reach the tests through a file. */
public record RemoteSpan(
    String name,
    String kind,
    String trace,
    String id,
    String parent,
    String status,
    List<String> links,
    Map<String, String> attributes) {

  static RemoteSpan of(SpanData span) {
    Map<String, String> attributes = new TreeMap<>();
    span.getAttributes().forEach((key, value) -> attributes.put(key.getKey(), value.toString()));
    return new RemoteSpan(
        span.getName(),
        span.getKind().name(),
        span.getTraceId(),
        span.getSpanId(),
        span.getParentSpanId(),
        span.getStatus().getStatusCode() + span.getStatus().getDescription(),
        span.getLinks().stream().map(link -> link.getSpanContext().getSpanId()).toList(),
        attributes);
  }

  static List<RemoteSpan> readAll(Path folder) {
    List<RemoteSpan> spans = new ArrayList<>();
    try {
      Path file = folder.resolve("spans.jsonl");
      String text = Files.exists(file) ? Files.readString(file) : "";
      for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
        spans.add(McpJsonDefaults.getMapper().readValue(line, RemoteSpan.class));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return spans;
  }

  record Writer(Path folder) implements SpanExporter {
    @Override
    public CompletableResultCode export(Collection<SpanData> spans) {
      try {
        for (SpanData span : spans) {
          String line = McpJsonDefaults.getMapper().writeValueAsString(of(span)) + "\n";
          Files.writeString(folder.resolve("spans.jsonl"), line, CREATE, APPEND);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return flush();
    }

    @Override
    public CompletableResultCode flush() {
      return CompletableResultCode.ofSuccess();
    }

    @Override
    public CompletableResultCode shutdown() {
      return flush();
    }
  }
}
