package dev.spanmint.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** All that the files hold of one trace, in any order and perhaps twice. */
record Trace(String id, List<Span> spans, List<Event> events) {
  /** A span's event, or a log record of that span. */
  record Event(long span, String name, long time, Spool.Entry attributes) {}

  Trace(String id) {
    this(id, new ArrayList<>(), new ArrayList<>());
  }

  boolean isTurn() {
    return spans.stream().anyMatch(span -> span.kind() != Kind.PLAIN);
  }

  /** Returns the labels that all its GenAI spans share, which is how inherited ones show. */
  Map<String, String> sharedLabels() {
    Map<String, String> shared = null;
    for (Span span : spans) {
      if (span.kind() != Kind.PLAIN) {
        shared = shared == null ? new TreeMap<>(span.labels) : shared;
        shared.entrySet().retainAll(span.labels.entrySet());
      }
    }
    return shared == null ? Map.of() : shared;
  }
}
