package dev.spanmint.internal.content;

import dev.spanmint.content.Encoder;
import dev.spanmint.content.Masker;
import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import dev.spanmint.content.ToolDefinition;
import io.opentelemetry.api.common.Value;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Encodes content for one attribute at a time. Immutable and thread-safe.
 *
 * <p>In each method, {@code key} is the attribute's name, which the masker is told. {@code
 * generated} is the processor's encoder, which returns null for types that it does not know.
 */
public final class ContentEncoder {
  /** The smallest limit that leaves room for valid JSON. */
  public static final int MIN_LIMIT = 64;

  /** Keeps sums of sizes clear of overflow. */
  private static final int MAX_LIMIT = 1 << 28;

  private final int limit;
  private final UserEncoders encoders;
  private final @Nullable Masker masker;
  private final BiConsumer<String, Throwable> faults;

  /**
   * Creates an encoder whose results have at most {@code limit} characters.
   *
   * @param faults told what failed, in words that hold no content, when users' code throws
   */
  public ContentEncoder(
      int limit,
      Map<Class<?>, Encoder<?>> encoders,
      @Nullable Masker masker,
      BiConsumer<String, Throwable> faults) {
    if (limit < MIN_LIMIT) {
      throw new IllegalArgumentException(
          "The content limit must be at least " + MIN_LIMIT + " characters, but is " + limit);
    }
    this.limit = Math.min(limit, MAX_LIMIT);
    this.encoders = new UserEncoders(encoders);
    this.masker = masker;
    this.faults = faults;
  }

  /**
   * How much of a text to keep for encoding later. It is more than is ever shown or masked, so the
   * place where the caller cut it is not taken for its end.
   */
  public int reach() {
    return 2 * (limit + Capture.MASKER_LOOKAHEAD + Binary.MAX_HEADER);
  }

  /** Plain text, not JSON. */
  public Encoded text(String key, CharSequence text) {
    Capture capture = capture(key);
    return capture.finish(TextNode.content(text, true, Escaping.NONE, capture));
  }

  /** Any value, as JSON. */
  public Encoded value(String key, @Nullable Object value, @Nullable Encoder<Object> generated) {
    return encode(key, generated, values -> values.node(value, Place.ROOT));
  }

  /** The newest messages that fit. Older ones are not read. */
  public Encoded inputMessages(
      String key, List<Message> messages, @Nullable Encoder<Object> generated) {
    return encode(key, generated, values -> values.messages().input(messages));
  }

  /** A model's choices, each with a finish reason. */
  public Encoded outputMessages(
      String key, List<Message> messages, @Nullable Encoder<Object> generated) {
    return encode(key, generated, values -> values.messages().output(messages));
  }

  /** System instructions. */
  public Encoded parts(String key, List<Part> parts) {
    return encode(key, null, values -> values.messages().parts(parts, Place.ROOT));
  }

  /** The id and score of each document, or null if the value holds nothing that has both. */
  public @Nullable Encoded documents(
      String key, @Nullable Object documents, @Nullable Encoder<Object> generated) {
    Capture capture = capture(key);
    Node list =
        new DocumentNodes(capture, new Simplifier(capture, encoders, generated)).list(documents);
    return list == null ? null : capture.finish(list);
  }

  /** Tool definitions. A schema that does not fit is left out whole. */
  public Encoded toolDefinitions(String key, List<ToolDefinition> tools) {
    return encode(key, null, values -> new ToolNodes(values).list(tools));
  }

  /** JSON text that was set directly on a content key. If malformed, it becomes a JSON string. */
  public Encoded json(String key, String json) {
    return encode(key, null, values -> new AttributeJson(values).node(key, json));
  }

  /** As {@link #json}, for a structured value. */
  public Encoded structured(String key, Value<?> value) {
    return encode(
        key,
        null,
        values ->
            new AttributeJson(values)
                .shaped(key, new StructuredValues(values.capture).parsed(value, 0)));
  }

  /** Returns a value that encodes as this result of {@link #value} did, and holds nothing else. */
  public Object snapshot(Encoded encoded) {
    return Snapshot.of(JsonText.parse(encoded.text(), capture("")));
  }

  private Encoded encode(
      String key, @Nullable Encoder<Object> generated, Function<ValueNodes, Node> root) {
    Capture capture = capture(key);
    return capture.finish(
        root.apply(new ValueNodes(capture, new Simplifier(capture, encoders, generated))));
  }

  private Capture capture(String key) {
    return new Capture(key, limit, masker, faults);
  }
}
