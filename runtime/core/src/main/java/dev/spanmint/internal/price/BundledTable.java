package dev.spanmint.internal.price;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * The table in the jar. It is an ordinary price file, but generated with fixed indentation and one
 * line for each name, so a look-up finds its line and parses that alone. Parsing it all would delay
 * an application's first model call.
 */
final class BundledTable implements PriceTable {
  static final String RESOURCE = "prices.json";

  private static final String TOP = "\n  \"";
  private static final String PROVIDER = "\n    \"";
  private static final String PROVIDER_END = "\n    }";
  private static final String PROVIDER_KEY = "\n      \"";
  private static final String NAME = "\n        \"";

  private volatile @Nullable String text;

  LocalDate date() {
    return LocalDate.parse(String.valueOf(unquoted(value(text(), TOP, "date"))));
  }

  @Override
  public @Nullable Tariff tariff(String provider, String model) {
    String value = value(section(provider), NAME, model);
    if (value == null || value.startsWith("\"")) {
      return null;
    }
    try {
      return TariffReader.read(Json.parse(value.getBytes(ISO_8859_1)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable String aliased(String provider, String alias) {
    return unquoted(value(section(provider), NAME, alias));
  }

  @Override
  public @Nullable String parent(String provider) {
    return unquoted(value(section(provider), PROVIDER_KEY, "extends"));
  }

  private String section(String provider) {
    String table = text();
    int start = valueStart(table, PROVIDER, provider);
    return start < 0 ? "" : table.substring(start, table.indexOf(PROVIDER_END, start) + 1);
  }

  /** Returns the rest of the line that has {@code key} at an indentation, without its comma. */
  private static @Nullable String value(String lines, String indentation, String key) {
    int start = valueStart(lines, indentation, key);
    if (start < 0) {
      return null;
    }
    String value = lines.substring(start, lines.indexOf('\n', start)).strip();
    return value.endsWith(",") ? value.substring(0, value.length() - 1) : value;
  }

  private static int valueStart(String lines, String indentation, String key) {
    String label = indentation + key + "\": ";
    int at = key.indexOf('"') < 0 ? lines.indexOf(label) : -1;
    return at < 0 ? -1 : at + label.length();
  }

  private static @Nullable String unquoted(@Nullable String value) {
    return value != null && value.startsWith("\"") ? value.substring(1, value.length() - 1) : null;
  }

  private String text() {
    String loaded = text;
    if (loaded == null) {
      try (InputStream in = BundledTable.class.getResourceAsStream(RESOURCE)) {
        if (in == null) {
          throw new FileNotFoundException("dev/spanmint/internal/price/" + RESOURCE);
        }
        loaded = new String(in.readAllBytes(), ISO_8859_1);
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot read the bundled price table", e);
      }
      text = loaded;
    }
    return loaded;
  }
}
