package dev.spanmint.processor.conventions;

import java.util.List;
import java.util.stream.Stream;

/** What {@code attributes.txt} says about content. That file explains each list. */
final class ContentLists {
  static final List<String> CONTENT = stanza("content").words();
  static final List<String> OTHER_CONTENT = stanza("other-content").words();
  static final List<String> FLATTENED = stanza("flattened-content").words();
  static final List<String> NOT_CONTENT =
      stanza("not-content").rows().stream().map(row -> row.get(0)).toList();

  private ContentLists() {}

  /** Every content key but the numbered ones. */
  static Stream<String> keys() {
    return Stream.concat(CONTENT.stream(), OTHER_CONTENT.stream());
  }

  /** Whether any edition gives the key a structured value. */
  static boolean isJson(String key) {
    return Registry.get().key(key).filter(it -> it.types().contains(KeyType.VALUE)).isPresent();
  }

  static Stanza stanza(String kind) {
    return Stanza.readAll("attributes.txt").stream()
        .filter(stanza -> stanza.kind().equals(kind))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("attributes.txt has no " + kind));
  }
}
