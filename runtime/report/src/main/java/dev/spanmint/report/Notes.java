package dev.spanmint.report;

import java.util.ArrayList;
import java.util.List;

/** What the user should know of the input. A damaged file cannot flood it. */
final class Notes {
  private static final int MAX_NOTES = 20;

  private final List<String> notes = new ArrayList<>();
  private long more;

  void add(String note) {
    if (notes.size() < MAX_NOTES) {
      notes.add(note);
    } else {
      more++;
    }
  }

  void addAll(Notes other) {
    other.notes.forEach(this::add);
    more += other.more;
  }

  List<String> all() {
    List<String> all = new ArrayList<>(notes);
    if (more > 0) {
      all.add("Further notes left out: " + more + ".");
    }
    return all;
  }
}
