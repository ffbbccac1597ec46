package dev.spanmint.report;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Reads OTLP JSON files, with or without the {@code resourceSpans} wrapper, into traces. */
final class OtlpReader {
  /** What was skipped: a damaged record, or else other text, such as a logger's prefix. */
  private record Fault(long line, String reason, boolean isDamage) {
    @Override
    public String toString() {
      return "line " + line + ", which " + reason;
    }
  }

  private final SpanDigester digester;
  private final @Nullable Spool spool;
  private final Notes notes;
  private final Map<String, Trace> traces = new LinkedHashMap<>();

  /** What the record being read will add, if it turns out to be whole. */
  private final List<Runnable> pending = new ArrayList<>();

  private boolean recordIsOtlp;
  private boolean fileIsOtlp;
  private boolean lacksSpans;

  /** Attributes and events are kept only if there is a spool for them. */
  OtlpReader(SpanDigester digester, @Nullable Spool spool, Notes notes) {
    this.digester = digester;
    this.spool = spool;
    this.notes = notes;
  }

  Collection<Trace> traces() {
    return traces.values();
  }

  /** Whether something was skipped that may have held spans. */
  boolean lacksSpans() {
    return lacksSpans;
  }

  void read(Input input, Progress progress) throws IOException {
    Fault first = null;
    boolean hasOtherText = false;
    Notes skipped = new Notes();
    fileIsOtlp = false;
    try (InputStream file = new FileInputStream(input.path().toFile())) {
      Records records = new Records(Input.decode(progress.watch(file)));
      while (records.next()) {
        Fault fault = readRecord(records);
        if (fault != null && !fault.isDamage() && records.lineWithNoStart() >= fault.line()) {
          fault = new Fault(records.lineWithNoStart(), "has lost its start", /* isDamage= */ true);
        }
        first = first == null ? fault : first;
        if (fault != null && fault.isDamage()) {
          lacksSpans = true;
          skipped.add(input.path() + ": skipped " + fault + ".");
        } else if (fault != null && !hasOtherText) {
          hasOtherText = true;
          skipped.add(
              input.path()
                  + ": ignored text that is not OTLP, first on line "
                  + fault.line()
                  + ".");
        }
      }
      if (records.endsEarly()) {
        lacksSpans = true;
        skipped.add(input.path() + ": the gzip data is cut short at line " + records.line() + ".");
      }
    } catch (ZipException | EOFException broken) {
      throw new BadInput(input.path() + " is a damaged gzip file.");
    }
    if (fileIsOtlp || first == null) {
      notes.addAll(skipped);
    } else if (input.named() && !recordIsOtlp) {
      throw new BadInput(input.path() + " is not OTLP JSON: see " + first + ".");
    } else {
      notes.add(input.path() + ": skipped, with no whole OTLP record: see " + first + ".");
    }
  }

  /** Returns where and why it had to stop, if it did. */
  private @Nullable Fault readRecord(Records records) throws IOException {
    long firstLine = records.line();
    Fault fault = null;
    recordIsOtlp = false;
    try (JsonParser json = Json.FACTORY.createParser(records)) {
      long line = 0;
      boolean inObject = false;
      try {
        while (json.nextToken() != null) {
          line = firstLine + json.currentTokenLocation().getLineNr() - 1;
          inObject = json.hasToken(JsonToken.START_OBJECT);
          readLevel(json, new Span.Origin());
          pending.forEach(Runnable::run);
          pending.clear();
          fileIsOtlp |= recordIsOtlp;
          if (!recordIsOtlp && fault == null) {
            fault = new Fault(line, "has no resourceSpans or scopeSpans", /* isDamage= */ false);
          }
          line = 0;
          inObject = false;
          recordIsOtlp = false;
        }
      } catch (JsonProcessingException broken) {
        pending.clear();
        line = line > 0 ? line : firstLine + json.currentLocation().getLineNr() - 1;
        return new Fault(line, describe(broken), inObject || recordIsOtlp);
      }
    }
    return fault;
  }

  /** Jackson's own messages would quote the file's content. */
  private String describe(JsonProcessingException broken) {
    String message = broken.getOriginalMessage();
    if (message.startsWith("Expected ") && recordIsOtlp) {
      return "is malformed (e" + message.substring(1) + ")";
    }
    return recordIsOtlp ? "is cut short or damaged" : "is not a whole JSON object";
  }

  /** Reads an export request, one resource's part of it, or a list of either. */
  private void readLevel(JsonParser json, Span.Origin resource) throws IOException {
    if (json.hasToken(JsonToken.START_ARRAY)) {
      Json.elements(json, () -> readLevel(json, new Span.Origin()));
      return;
    }
    List<Span.Origin> scopes = new ArrayList<>();
    Json.fields(
        json,
        field -> {
          recordIsOtlp |= field.matches("(resource|scope)(Spans|Logs|Metrics)");
          switch (field) {
            case "resourceSpans", "resourceLogs" -> readLevel(json, new Span.Origin());
            case "resource" -> resource.service = RawSpan.read(json).text("service.name");
            case "scopeSpans", "scopeLogs" ->
                Json.elements(json, () -> scopes.add(readScope(json)));
            default -> {}
          }
        });
    scopes.forEach(scope -> scope.service = resource.service);
  }

  private Span.Origin readScope(JsonParser json) throws IOException {
    Span.Origin origin = new Span.Origin();
    Json.fields(
        json,
        field -> {
          switch (field) {
            case "scope" -> origin.library = RawSpan.read(json).name.intern();
            case "spans" -> Json.elements(json, () -> readSpan(json, origin));
            case "logRecords" -> Json.elements(json, () -> readLog(json));
            default -> {}
          }
        });
    return origin;
  }

  private void readSpan(JsonParser json, Span.Origin origin) throws IOException {
    RawSpan raw = RawSpan.read(json);
    if (raw.trace.isEmpty() || raw.id == 0) {
      throw new JsonParseException(json, "Expected a traceId and a spanId");
    }
    Span span = digester.digest(raw, origin);
    String trace = raw.trace;
    pending.add(() -> traces.computeIfAbsent(trace, Trace::new).spans().add(span));
    if (spool != null) {
      if (!raw.statusMessage.isEmpty()) {
        raw.attributes.put("otel.status_description", raw.statusMessage);
      }
      span.attributes = spool.add(raw.attributes);
    }
    for (RawSpan event : raw.events) {
      addEvent(raw, event.name, event);
    }
  }

  private void readLog(JsonParser json) throws IOException {
    RawSpan log = RawSpan.read(json);
    String name = log.name.isEmpty() ? log.text("event.name") : log.name;
    if (name != null && log.id != 0) {
      addEvent(log, name, log);
    }
  }

  private void addEvent(RawSpan owner, String name, RawSpan raw) throws IOException {
    if (spool != null) {
      long time = raw.start == 0 ? raw.end : raw.start;
      Trace.Event event = new Trace.Event(owner.id, name.intern(), time, spool.add(raw.attributes));
      String trace = owner.trace;
      pending.add(() -> traces.computeIfAbsent(trace, Trace::new).events().add(event));
    }
  }
}
