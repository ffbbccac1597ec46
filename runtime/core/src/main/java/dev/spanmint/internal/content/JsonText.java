package dev.spanmint.internal.content;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Parses JSON text, or as much of its start as could be recorded. */
final class JsonText {
  /** Names are users' data, so they are kept out of Jackson's shared symbol table. */
  static final JsonFactory FACTORY =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();

  /** Parsed JSON, to which no encoder applies. Numbers and keywords are {@link Literal}s. */
  sealed interface Parsed {}

  record Members(Map<String, Object> byName) implements Parsed {}

  record Items(List<Object> list) implements Parsed {}

  /** A string; if not {@code whole}, the start of one. */
  record Text(String text, boolean whole) implements Parsed {}

  private final JsonParser parser;
  private final Capture capture;

  /** Where the text was cut, if it was. */
  private final int cut;

  private JsonText(JsonParser parser, int cut, Capture capture) {
    this.parser = parser;
    this.cut = cut;
    this.capture = capture;
  }

  /** The parsed value, or the text itself as a {@link Text} if it is not JSON. */
  static Object parse(String json, Capture capture) {
    Object parsed = parse(json, 0, json.length(), capture);
    return parsed == null ? new Text(json, true) : parsed;
  }

  /** The value between {@code start} and {@code end}, or null if it is not JSON. */
  static @Nullable Object parse(String json, int start, int end, Capture capture) {
    int length = Math.min(end - start, capture.parseWindow());
    if (!capture.mayParse(length)) {
      return null;
    }
    boolean whole = length == end - start;
    if (!whole) {
      length = beforeEscape(json, start, start + length) - start;
    }
    char[] window = new char[length + 1];
    json.getChars(start, start + length, window, 0);
    // A quote closes the string that the cut is likely to fall in, so that its start can be read.
    window[length] = whole ? ' ' : '"';
    try (JsonParser parser = FACTORY.createParser(window)) {
      return new JsonText(parser, whole ? Integer.MAX_VALUE : length, capture).document();
    } catch (IOException malformed) {
      return null;
    }
  }

  /** Moves a cut back until it splits no escape sequence. */
  private static int beforeEscape(String json, int start, int end) {
    int cut = end;
    for (int i = start; i < end; i++) {
      if (json.charAt(i) == '\\') {
        int next = i + (json.charAt(i + 1) == 'u' ? 6 : 2);
        cut = next > end ? i : end;
        i = next - 1;
      }
    }
    return cut;
  }

  private @Nullable Object document() throws IOException {
    List<Object> values = new ArrayList<>(1);
    try {
      while (values.size() < 2 && parser.nextToken() != null) {
        read(values::add, 0);
      }
    } catch (IOException e) {
      if (parser.currentLocation().getCharOffset() < cut) {
        throw e;
      }
    }
    if (cut != Integer.MAX_VALUE) {
      capture.lose();
    }
    return values.size() == 1 ? values.get(0) : null;
  }

  /** Hands over a container before filling it, so that what was read survives the cut. */
  private void read(Consumer<Object> parent, int depth) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isStructStart() && depth >= Place.MAX_DEPTH) {
      capture.lose();
      parent.accept(new Note(TextNode.ELLIPSIS));
      parser.skipChildren();
    } else if (token == JsonToken.START_OBJECT) {
      Map<String, Object> members = new LinkedHashMap<>();
      parent.accept(new Members(members));
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String name = parser.currentName();
        parser.nextToken();
        read(value -> members.put(name, value), depth + 1);
      }
    } else if (token == JsonToken.START_ARRAY) {
      List<Object> items = new ArrayList<>();
      parent.accept(new Items(items));
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        read(items::add, depth + 1);
      }
    } else {
      String text = parser.getText();
      boolean whole = cut == Integer.MAX_VALUE || parser.currentLocation().getCharOffset() < cut;
      if (token == JsonToken.VALUE_STRING) {
        parent.accept(new Text(text, whole));
      } else if (whole) {
        parent.accept(new Literal(text));
      }
    }
  }
}
