package dev.spanmint.internal.price;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A price file, whose format docs/cost.md describes. Unknown keys are refused, because a misspelt
 * rate would give a wrong cost; so any new key needs a new version, and version 1 stays readable.
 *
 * @param replacementDate the file's date if it replaces the bundled table, or else null
 */
record PriceFile(UserTable table, @Nullable LocalDate replacementDate) {
  private static final int MAX_MEGABYTES = 8;
  private static final int MAX_BYTES = MAX_MEGABYTES << 20;

  static PriceFile read(Path file) {
    String subject = "Price file " + file.toAbsolutePath();
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new IllegalArgumentException(subject + " is larger than " + MAX_MEGABYTES + " MB");
      }
      return read(Json.parse(bytes));
    } catch (Json.Mistake e) {
      throw new IllegalArgumentException(subject + ", " + e.getMessage(), e);
    } catch (NoSuchFileException e) {
      throw new IllegalArgumentException(subject + " does not exist", e);
    } catch (IOException e) {
      throw new IllegalArgumentException(subject + " cannot be read: " + e, e);
    }
  }

  private static PriceFile read(Json root) {
    checkVersion(root);
    UserTable table = new UserTable();
    boolean replacesBundled = false;
    LocalDate date = null;
    for (Json member : root.members()) {
      switch (member.key()) {
        case "version" -> {}
        case "date" -> date = TariffReader.date(member);
        case "source" -> member.string();
        case "replaces_bundled" -> replacesBundled = member.bool();
        case "providers" -> readProviders(member, table);
        default -> throw member.unknownKey("version, date, source, replaces_bundled, providers");
      }
    }
    if (replacesBundled && date == null) {
      throw root.mistake("a file that replaces the bundled table needs a \"date\"");
    }
    return new PriceFile(table, replacesBundled ? date : null);
  }

  /** Comes first wherever it stands, so that a newer file is not blamed for its new keys. */
  private static void checkVersion(Json root) {
    for (Json member : root.members()) {
      if (member.key().equals("version")) {
        if (member.number() != 1) {
          throw member.mistake(
              "this release of Spanmint reads version 1, not version " + member.text());
        }
        return;
      }
    }
    throw root.mistake("\"version\": 1 is missing");
  }

  private static void readProviders(Json providers, UserTable table) {
    Set<String> seen = new HashSet<>();
    for (Json provider : providers.members()) {
      try {
        String id = Names.provider(provider.key());
        if (!seen.add(id)) {
          throw provider.mistake("the provider " + Json.quote(id) + " is given twice");
        }
        readProvider(id, provider.members(), table);
      } catch (IllegalArgumentException e) {
        throw provider.mistake(e);
      }
    }
  }

  private static void readProvider(String provider, List<Json> members, UserTable table) {
    for (Json member : members) {
      switch (member.key()) {
        case "extends" -> table.putParent(provider, Names.provider(member.string()));
        case "models", "aliases" -> {
          for (Json entry : member.members()) {
            readName(provider, entry, member.key().equals("aliases"), table);
          }
        }
        default -> throw member.unknownKey("models, aliases, extends");
      }
    }
  }

  private static void readName(String provider, Json entry, boolean isAlias, UserTable table) {
    try {
      String name = Names.model(entry.key());
      if (table.tariff(provider, name) != null || table.aliased(provider, name) != null) {
        throw entry.mistake(Json.quote(name) + " is given twice");
      }
      if (isAlias) {
        table.putAlias(provider, name, Names.model(entry.string()));
      } else {
        table.putTariff(provider, name, TariffReader.read(entry));
      }
    } catch (IllegalArgumentException e) {
      throw entry.mistake(e);
    }
  }
}
