package dev.spanmint.internal.content;

import static java.util.Objects.requireNonNullElse;

import dev.spanmint.content.Document;
import dev.spanmint.content.Encoder;
import dev.spanmint.content.Fields;
import dev.spanmint.content.Json;
import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import java.net.URI;
import java.net.URL;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reduces a value, one level deep, to a form that has a node: text, a {@link Literal}, a {@link
 * Note}, {@link Fields}, a map, a collection, a message, a part or parsed JSON.
 */
final class Simplifier {
  /** Encoders may hand a value on to each other, but not for ever. */
  private static final int MAX_STEPS = 16;

  private final Capture capture;
  private final UserEncoders encoders;
  private final @Nullable Encoder<Object> generated;

  Simplifier(Capture capture, UserEncoders encoders, @Nullable Encoder<Object> generated) {
    this.capture = capture;
    this.encoders = encoders;
    this.generated = generated;
  }

  Object simplify(@Nullable Object value) {
    if (value == null) {
      return Literal.NULL;
    }
    try {
      return reduce(value);
    } catch (Throwable e) {
      capture.fault("Encoding a " + value.getClass().getName(), e);
      return Note.typeOf(value);
    }
  }

  @SuppressWarnings("ReferenceEquality") // The question is whether this very encoder ran last.
  private Object reduce(Object original) {
    Object value = original;
    Encoder<Object> previous = null;
    for (int step = 0; step < MAX_STEPS; step++) {
      if (value == null) {
        return Literal.NULL;
      } else if (value instanceof Json json) {
        return JsonText.parse(json.text(), capture);
      } else if (value instanceof Fields
          || value instanceof Literal
          || value instanceof Note
          || value instanceof JsonText.Parsed) {
        return value;
      }
      Encoder<Object> encoder = encoders.find(value);
      // An encoder may return its own type, such as a map without some of its keys.
      if (encoder != null && encoder != previous) {
        previous = encoder;
        value = encoder.encode(value);
      } else if (Redacted.guards(value)) {
        Object shown = generated == null ? null : generated.encode(value);
        value =
            shown != null
                ? shown
                : requireNonNullElse(DataClasses.fields(value), Note.typeOf(value));
      } else if (value instanceof CharSequence
          || value instanceof Message
          || value instanceof Part) {
        return value;
      } else {
        Object known = generated == null ? null : generated.encode(value);
        if (known == null && (value instanceof Map || value instanceof Collection)) {
          return value;
        } else if (known == null && value instanceof Optional<?> optional) {
          value = optional.orElse(null);
        } else if (known == null) {
          return builtIn(value);
        } else {
          value = known;
        }
      }
    }
    return Note.typeOf(original);
  }

  private static Object builtIn(Object value) {
    if (value instanceof Document document) {
      return Fields.of("id", document.id(), "score", document.score());
    } else if (value instanceof URI || value instanceof URL) {
      return UriScrubber.captured(value.toString(), true);
    }
    Fields properties = DataClasses.fields(value);
    return properties != null ? properties : JdkValues.simplify(value);
  }
}
