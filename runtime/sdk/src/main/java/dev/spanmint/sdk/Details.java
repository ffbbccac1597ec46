package dev.spanmint.sdk;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_INPUT_MESSAGES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OUTPUT_MESSAGES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_SYSTEM_INSTRUCTIONS;
import static java.util.Comparator.comparing;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.sdk.trace.data.EventData;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** What a verbose tree shows under a span. Its size is bounded, whatever the span holds. */
final class Details {
  private static final int MAX_LABEL_LENGTH = 60;
  private static final int MAX_TEXT_LENGTH = 1_000;
  private static final int MAX_TEXT_LINES = 12;

  /** The characters that each of a span's attributes, input, output and events may take. */
  private static final int MAX_SECTION_LENGTH = 6_000;

  private static final List<AttributeKey<String>> CONVERSATION =
      List.of(GEN_AI_SYSTEM_INSTRUCTIONS, GEN_AI_INPUT_MESSAGES, GEN_AI_OUTPUT_MESSAGES);

  /** A key and its value, or a role and what it said. */
  record Detail(String label, String text) {
    static Detail of(String label, String text) {
      int end = Math.min(text.length(), MAX_TEXT_LENGTH);
      int lines = 1;
      for (int i = 0; i < end; i++) {
        if (text.charAt(i) == '\n' && ++lines > MAX_TEXT_LINES) {
          end = i;
        }
      }
      String kept = Figures.prefix(text, end);
      int rest = text.codePointCount(kept.length(), text.length());
      return new Detail(
          Figures.shorten(label, MAX_LABEL_LENGTH),
          rest == 0 ? kept : kept + "... (" + Figures.count(rest, "more character") + ")");
    }
  }

  private Details() {}

  /** Returns the attributes, the conversation and the events, each as a group if there are any. */
  static List<List<Detail>> of(SpanData span) {
    Attributes attributes = span.getAttributes();
    List<Detail> conversation = new ArrayList<>();
    for (AttributeKey<String> key : CONVERSATION) {
      String json = attributes.get(key);
      if (json != null) {
        conversation.addAll(bounded(said(key, json)));
      }
    }
    List<Detail> events = new ArrayList<>();
    // The span's own line has all of a short one.
    String status = span.getStatus().getDescription();
    if (status.length() > FinishedSpan.MAX_TEXT_LENGTH) {
      events.add(Detail.of("status", status));
    }
    for (EventData event : span.getEvents()) {
      String when = Figures.duration(event.getEpochNanos() - span.getStartEpochNanos());
      events.add(Detail.of("event", event.getName() + ", after " + when));
      events.addAll(listed(event.getAttributes()));
    }
    Attributes others = attributes.toBuilder().removeIf(CONVERSATION::contains).build();
    return List.of(bounded(listed(others)), conversation, bounded(events)).stream()
        .filter(group -> !group.isEmpty())
        .toList();
  }

  private static List<Detail> said(AttributeKey<String> key, String json) {
    try {
      return key.equals(GEN_AI_SYSTEM_INSTRUCTIONS)
          ? Transcript.ofParts("system", json)
          : Transcript.ofMessages(json);
    } catch (IOException notMessages) {
      return List.of(Detail.of(key.getKey(), json));
    }
  }

  private static List<Detail> listed(Attributes attributes) {
    List<Detail> details = new ArrayList<>();
    attributes.forEach((key, value) -> details.add(Detail.of(key.getKey(), text(value))));
    details.sort(comparing(Detail::label));
    return details;
  }

  /** A small cost would otherwise read 4.1E-4. */
  private static String text(Object value) {
    return value instanceof Double number && Math.abs(number) > 1e-12 && Math.abs(number) < 1e12
        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
        : value.toString();
  }

  /** Leaves out the middle of too long a list: a conversation's latest turns matter most. */
  private static List<Detail> bounded(List<Detail> details) {
    int room = MAX_SECTION_LENGTH;
    int head = 0;
    int tail = details.size();
    for (boolean fromTail = true; head < tail; fromTail = !fromTail) {
      Detail next = details.get(fromTail ? tail - 1 : head);
      room -= next.label().length() + Math.max(10, next.text().length());
      if (room < 0) {
        List<Detail> kept = new ArrayList<>(details.subList(0, head));
        kept.add(new Detail("...", "(" + Figures.number(tail - head) + " more)"));
        kept.addAll(details.subList(tail, details.size()));
        return kept;
      } else if (fromTail) {
        tail--;
      } else {
        head++;
      }
    }
    return details;
  }
}
