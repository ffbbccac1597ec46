package dev.spanmint.internal.span;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_INPUT_MESSAGES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OUTPUT_MESSAGES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RETRIEVAL_DOCUMENTS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_SYSTEM_INSTRUCTIONS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_DEFINITIONS;
import static dev.spanmint.semconv.SpanmintAttributes.CONTENT_TRUNCATED;

import dev.spanmint.content.Encoder;
import dev.spanmint.content.Fields;
import dev.spanmint.content.Json;
import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import dev.spanmint.content.ToolDefinition;
import dev.spanmint.internal.content.ContentEncoder;
import dev.spanmint.internal.content.ContentKeys;
import dev.spanmint.internal.content.Encoded;
import dev.spanmint.internal.content.FinishReasons;
import dev.spanmint.internal.content.Redacted;
import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.settings.CaptureMode;
import dev.spanmint.internal.signals.NewerApi;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.common.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Records one span's content, on the span, in its event or both. No method throws. */
public final class SpanContent {
  private final LiveSpan span;
  private final boolean onSpan;
  private final @Nullable AttributesBuilder event;
  private final @Nullable Encoder<Object> generated;
  private final Map<String, String> written = new HashMap<>();
  private final List<Object> elements = new ArrayList<>();
  private long elementsLength;
  private boolean lostSome;

  private SpanContent(
      LiveSpan span,
      boolean onSpan,
      @Nullable AttributesBuilder event,
      @Nullable Encoder<Object> generated) {
    this.span = span;
    this.onSpan = onSpan;
    this.event = event;
    this.generated = generated;
  }

  /** Tool definitions have an opt-in of their own, and go wherever the span goes. */
  public static @Nullable SpanContent forToolDefinitions(LiveSpan span) {
    return span.recorder.content.toolDefinitions
        ? of(span, CaptureMode.SPAN_AND_EVENT, null)
        : null;
  }

  /** Returns null if the span's content would go nowhere. */
  static @Nullable SpanContent of(
      LiveSpan span, CaptureMode capture, @Nullable Encoder<Object> generated) {
    boolean onSpan = capture.onSpans() && span.otelSpan().isRecording();
    AttributesBuilder event = capture.inEvents() ? span.event : null;
    return onSpan || event != null ? new SpanContent(span, onSpan, event, generated) : null;
  }

  /** Takes a content key's value that was set as any attribute is. */
  static void setByKey(LiveSpan span, String key, Object value) {
    SpanContent content =
        key.equals(GEN_AI_TOOL_DEFINITIONS.getKey()) ? forToolDefinitions(span) : span.content;
    if (content == null) {
      return;
    }
    if (value instanceof Value<?> wrapper && wrapper.getValue() instanceof String text) {
      setByKey(span, key, text);
    } else if (value instanceof Value<?> structured) {
      content.structured(key, structured);
    } else if (ContentKeys.isText(key)) {
      content.text(key, value);
    } else if (value instanceof String json) {
      content.json(key, json);
    } else {
      content.value(key, value);
    }
  }

  /** What the user set wins over what is derived from arguments and results. */
  public synchronized boolean lacks(AttributeKey<String> key) {
    return !written.containsKey(key.getKey());
  }

  void text(String key, Object value) {
    CharSequence text = Redacted.asText(value);
    record(
        key,
        false,
        encoder -> text != null ? encoder.text(key, text) : encoder.value(key, value, generated));
  }

  /** Records the first text among the arguments, unless the user has set the key. */
  public void firstText(AttributeKey<String> key, Fields input) {
    for (int i = 0; i < input.size() && lacks(key); i++) {
      CharSequence text = Redacted.asText(input.value(i));
      if (text != null) {
        text(key.getKey(), text);
      }
    }
  }

  void json(String key, String json) {
    record(key, true, encoder -> encoder.json(key, json));
  }

  void structured(String key, Value<?> value) {
    record(key, true, encoder -> encoder.structured(key, value));
  }

  /** Text that holds a JSON object or array is recorded as one. */
  public void value(String key, @Nullable Object value) {
    boolean json = value instanceof String text && (text.startsWith("{") || text.startsWith("["));
    record(
        key,
        true,
        encoder -> encoder.value(key, json ? new Json(String.valueOf(value)) : value, generated));
  }

  public void inputMessages(List<Message> messages) {
    String key = GEN_AI_INPUT_MESSAGES.getKey();
    record(
        key,
        true,
        encoder ->
            encoder.inputMessages(key, span.recorder.profiles.readable(messages), generated));
  }

  public void outputMessages(List<Message> messages, @Nullable String finishReason) {
    String key = GEN_AI_OUTPUT_MESSAGES.getKey();
    record(
        key,
        true,
        encoder ->
            encoder.outputMessages(key, FinishReasons.on(messages, finishReason), generated));
  }

  public void instructions(List<Part> parts) {
    String key = GEN_AI_SYSTEM_INSTRUCTIONS.getKey();
    record(key, true, encoder -> encoder.parts(key, parts));
  }

  public void documents(Object documents) {
    String key = GEN_AI_RETRIEVAL_DOCUMENTS.getKey();
    record(key, true, encoder -> encoder.documents(key, documents, generated));
  }

  public void toolDefinitions(List<ToolDefinition> tools) {
    String key = GEN_AI_TOOL_DEFINITIONS.getKey();
    record(key, true, encoder -> tools.isEmpty() ? null : encoder.toolDefinitions(key, tools));
  }

  /** Keeps a lazy result's first elements: more than fit, so that the masker sees past the cut. */
  synchronized void gather(Object element) {
    ContentSettings settings = span.recorder.content;
    long room = settings.encoder().reach() - elementsLength;
    if (room <= 0) {
      return;
    }
    CharSequence text = Redacted.asText(element);
    if (text != null) {
      int length = (int) Math.min(text.length(), room);
      elements.add(Redacted.copy(text, length));
      elementsLength += Math.max(1, length);
    } else {
      // An element may hold far more than it shows, and its producer may change it later.
      Encoded encoded = settings.encoder().value(span.outputKey().getKey(), element, generated);
      boolean keepsItsType =
          element instanceof Message || span.outputKey().equals(GEN_AI_RETRIEVAL_DOCUMENTS);
      elements.add(keepsItsType ? element : settings.encoder().snapshot(encoded));
      elementsLength += encoded.text().length();
      lostSome |= !keepsItsType && encoded.truncated();
    }
  }

  /** Returns the output that a lazy result's first elements make up, or else the given result. */
  synchronized @Nullable Object gatheredOr(@Nullable Object result) {
    if (lostSome || elementsLength >= span.recorder.content.encoder().reach()) {
      markTruncated();
    }
    if (elements.isEmpty()) {
      return result;
    }
    List<Object> all = List.copyOf(elements);
    return span.outputKey().equals(GEN_AI_OUTPUT_MESSAGES) ? Messages.joined(all) : all;
  }

  private void record(
      String key, boolean json, Function<ContentEncoder, @Nullable Encoded> encode) {
    try {
      Encoded encoded = span.isOver() ? null : encode.apply(span.recorder.content.encoder());
      if (encoded != null) {
        write(key, encoded, json && NewerApi.STRUCTURED_VALUES);
      }
    } catch (Throwable fault) {
      span.recorder.faults.report("Capturing content", fault);
    }
  }

  private synchronized void write(String key, Encoded encoded, boolean structured) {
    written.put(key, encoded.text());
    if (onSpan && structured && span.recorder.edition.has(Edition.Trait.STRUCTURED_CONTENT)) {
      span.otelSpan().setAttribute(AttributeKey.valueKey(key), encoded.structured());
    } else if (onSpan) {
      span.otelSpan().setAttribute(key, encoded.text());
    }
    if (onSpan) {
      span.recorder.profiles.onContent(span.otelSpan(), key, written);
    }
    if (event != null && structured) {
      event.put(AttributeKey.valueKey(key), encoded.structured());
    } else if (event != null) {
      event.put(key, encoded.text());
    }
    if (encoded.truncated()) {
      markTruncated();
    }
  }

  private void markTruncated() {
    if (onSpan) {
      span.otelSpan().setAttribute(CONTENT_TRUNCATED, true);
    }
    if (event != null) {
      event.put(CONTENT_TRUNCATED, true);
    }
  }
}
