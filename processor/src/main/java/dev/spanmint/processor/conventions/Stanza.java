package dev.spanmint.processor.conventions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringTokenizer;

/** A piece of a data file: a heading and the indented rows below it, each split into words. */
record Stanza(List<String> heading, List<List<String>> rows) {

  static List<Stanza> readAll(String resource) {
    try (InputStream in = requireNonNull(Stanza.class.getResourceAsStream(resource), resource)) {
      List<Stanza> stanzas = new ArrayList<>();
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (line.isBlank() || line.startsWith("#")) {
          continue;
        }
        if (line.startsWith(" ")) {
          stanzas.get(stanzas.size() - 1).rows.add(split(line));
        } else {
          stanzas.add(new Stanza(split(line), new ArrayList<>()));
        }
      }
      return stanzas;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String kind() {
    return heading.get(0);
  }

  String name() {
    return heading.get(1);
  }

  /** The words of all rows. */
  List<String> words() {
    List<String> words = new ArrayList<>();
    for (List<String> row : rows) {
      words.addAll(row);
    }
    return words;
  }

  /** The remaining words of the rows that start with {@code label}. */
  List<String> words(String label) {
    List<String> words = new ArrayList<>();
    for (List<String> row : rows) {
      if (row.get(0).equals(label)) {
        words.addAll(row.subList(1, row.size()));
      }
    }
    return words;
  }

  private static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    for (StringTokenizer tokens = new StringTokenizer(line); tokens.hasMoreTokens(); ) {
      words.add(tokens.nextToken());
    }
    return Collections.unmodifiableList(words);
  }
}
