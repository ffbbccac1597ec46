package dev.spanmint.langchain4j;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.ObjectCodec;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.io.InputDecorator;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Shows {@link GeminiReply} the JSON that LangChain4j's Gemini module is about to parse.
 *
 * <p>That module keeps no raw reply and has no hook. A service for the HTTP client or the JSON
 * codec would have to stand in for LangChain4j's own, and so could break calls. A tap that cannot
 * be fitted only leaves them unpriced.
 */
@SuppressWarnings("serial") // The module never serializes its parser.
final class GeminiTap extends InputDecorator {
  private static final String MODULES_JSON = "dev.langchain4j.model.googleai.Json";
  private static boolean tried;

  private GeminiTap() {}

  /** Fits the tap to the module's parser, the first time that it is called. */
  @SuppressWarnings("deprecation") // Its successor serves only a factory that is yet to be built.
  static synchronized void fit() {
    if (!tried) {
      tried = true;
      JsonFactory parsers = parsers();
      if (parsers != null && parsers.getInputDecorator() == null) {
        parsers.setInputDecorator(new GeminiTap());
      }
    }
  }

  private static @Nullable JsonFactory parsers() {
    try {
      Class<?> json = Class.forName(MODULES_JSON);
      Object mapper = field(json, null, "OBJECT_MAPPER");
      // Later releases keep it in a codec.
      Object codec = field(json, null, "CODEC");
      if (codec != null) {
        mapper = field(codec.getClass(), codec, "objectMapper");
      }
      return mapper instanceof ObjectCodec jackson ? jackson.getFactory() : null;
    } catch (ReflectiveOperationException anotherModule) {
      return null;
    }
  }

  private static @Nullable Object field(Class<?> type, @Nullable Object owner, String name)
      throws IllegalAccessException {
    for (Field field : type.getDeclaredFields()) {
      if (field.getName().equals(name) && field.trySetAccessible()) {
        return field.get(owner);
      }
    }
    return null;
  }

  @Override
  public Reader decorate(IOContext context, Reader source) throws IOException {
    if (source instanceof StringReader) {
      source.mark(0);
      StringWriter json = new StringWriter();
      source.transferTo(json);
      source.reset();
      Faults.quietly(() -> GeminiReply.see(json.toString()));
    }
    return source;
  }

  @Override
  public InputStream decorate(IOContext context, InputStream source) {
    return source;
  }

  /** Null tells Jackson to read the bytes itself. */
  @Override
  public @Nullable InputStream decorate(IOContext context, byte[] source, int offset, int length) {
    return null;
  }
}
