package dev.spanmint.internal.content;

import dev.spanmint.content.Fields;

/** Turns encoded content back into a value, whose text is not masked a second time. */
final class Snapshot {
  private Snapshot() {}

  static Object of(Object parsed) {
    if (parsed instanceof JsonText.Members members) {
      Fields.Builder fields = Fields.builder();
      members.byName().forEach((name, value) -> fields.add(name, of(value)));
      return fields.build();
    } else if (parsed instanceof JsonText.Items items) {
      return items.list().stream().map(Snapshot::of).toList();
    }
    return parsed instanceof JsonText.Text text ? new Note(text.text()) : parsed;
  }
}
