package dev.spanmint.internal.price;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A JSON value that knows its line, so that a mistake in a price file can be pointed at.
 *
 * @param key its key in the enclosing object; an element of a list has the list's key
 * @param text a scalar as written
 * @param children the members of an object or the elements of a list
 */
record Json(String key, int line, JsonToken kind, String text, List<Json> children) {
  private static final int MAX_DEPTH = 32;
  private static final int MAX_QUOTED = 80;

  /** Something wrong at a line. */
  static final class Mistake extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    Mistake(int line, String cause) {
      super("line " + line + ": " + cause);
    }
  }

  /** Parses one document. Comments and trailing commas are allowed, since people write these. */
  static Json parse(byte[] bytes) throws IOException {
    JsonFactory factory =
        JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();
    JsonParser parser = factory.createParser(bytes);
    try (parser) {
      if (parser.nextToken() == null) {
        throw new Mistake(1, "the file is empty");
      }
      Json root = read(parser, "", 0);
      if (parser.nextToken() != null) {
        throw new Mistake(lineOf(parser), "there is more text after the closing brace");
      }
      return root;
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? lineOf(parser) : e.getLocation().getLineNr();
      String cause = e.getOriginalMessage().replaceAll("\\[Source: [^;]*; ([^]]*)]", "$1");
      // Jackson's advice to enable a feature is of no use to the file's author.
      cause = cause.replaceFirst(": enable `.*", "");
      throw new Mistake(line, "not valid JSON: " + cause.replaceAll("\\p{Cc}", "?"));
    }
  }

  private static Json read(JsonParser parser, String key, int depth) throws IOException {
    int line = lineOf(parser);
    JsonToken kind = parser.currentToken();
    if (kind.isScalarValue()) {
      return new Json(key, line, kind, parser.getText(), List.of());
    }
    if (depth > MAX_DEPTH) {
      throw new Mistake(line, "values are nested more than " + MAX_DEPTH + " deep");
    }
    List<Json> children = new ArrayList<>();
    Set<String> keys = new HashSet<>();
    while (!parser.nextToken().isStructEnd()) {
      String childKey = key;
      if (kind == JsonToken.START_OBJECT) {
        childKey = parser.currentName();
        if (!keys.add(childKey)) {
          throw new Mistake(lineOf(parser), quote(childKey) + " is given twice");
        }
        parser.nextToken();
      }
      children.add(read(parser, childKey, depth + 1));
    }
    return new Json(key, line, kind, "", children);
  }

  private static int lineOf(JsonParser parser) {
    return parser.currentTokenLocation().getLineNr();
  }

  /** Returns a user's text in a form that is safe and short enough for a message. */
  static String quote(String text) {
    String shown = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(shown)) + '"';
  }

  List<Json> members() {
    expect(kind == JsonToken.START_OBJECT, "an object in braces");
    return children;
  }

  /** Returns a list's elements, or this value as the only one. */
  List<Json> oneOrMore() {
    return kind == JsonToken.START_ARRAY ? children : List.of(this);
  }

  String string() {
    expect(kind == JsonToken.VALUE_STRING, "text in quotes");
    return text;
  }

  double number() {
    expect(kind.isNumeric(), "a plain number");
    return Double.parseDouble(text);
  }

  boolean bool() {
    expect(kind.isBoolean(), "true or false");
    return kind == JsonToken.VALUE_TRUE;
  }

  void expect(boolean holds, String expected) {
    if (!holds) {
      String subject = key.isEmpty() ? "the value" : quote(key);
      throw mistake(subject + " must be " + expected + ", not " + description());
    }
  }

  private String description() {
    return switch (kind) {
      case START_OBJECT -> "an object";
      case START_ARRAY -> "a list";
      case VALUE_STRING -> quote(text);
      default -> text;
    };
  }

  Mistake unknownKey(String known) {
    return mistake("unknown key " + quote(key) + "; the keys here are " + known);
  }

  Mistake mistake(String cause) {
    return new Mistake(line, cause);
  }

  /** Places at this line a refusal that has no line yet. */
  Mistake mistake(IllegalArgumentException refusal) {
    return refusal instanceof Mistake placed
        ? placed
        : mistake(String.valueOf(refusal.getMessage()));
  }
}
