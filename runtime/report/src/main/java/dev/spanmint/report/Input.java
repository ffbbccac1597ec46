package dev.spanmint.report;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * A file to read.
 *
 * @param named whether the user named it, rather than its folder
 */
record Input(Path path, boolean named) {
  private static final Pattern TRACE_FILE =
      Pattern.compile("(?i)[^.].*\\.(json|jsonl|ndjson|log)(\\.\\d+)?(\\.gz)?");
  private static final int BUFFER = 1 << 16;

  static List<Input> find(List<Path> given) throws IOException {
    Map<Path, Input> found = new LinkedHashMap<>();
    for (Path path : given) {
      if (!Files.exists(path)) {
        throw new BadInput(path + " does not exist.");
      } else if (!Files.isDirectory(path)) {
        found.put(path.toAbsolutePath().normalize(), new Input(path, true));
        continue;
      }
      List<Path> files = filesIn(path);
      if (files.isEmpty()) {
        throw new BadInput(path + " has no .json, .jsonl, .ndjson or .log file.");
      }
      for (Path file : files) {
        found.putIfAbsent(file.toAbsolutePath().normalize(), new Input(file, false));
      }
    }
    return List.copyOf(found.values());
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(Files::isRegularFile)
          .filter(file -> TRACE_FILE.matcher(file.getFileName().toString()).matches())
          .sorted()
          .toList();
    }
  }

  /** Tells compression and encoding from the first bytes, whatever the file's name. */
  static Reader decode(InputStream file) throws IOException {
    InputStream in = new BufferedInputStream(file, BUFFER);
    if (firstTwoBytes(in) == 0x1f8b) {
      in = new BufferedInputStream(new GZIPInputStream(in, BUFFER), BUFFER);
    }
    Charset charset =
        switch (firstTwoBytes(in)) {
          case 0xfffe, '{' << 8 -> StandardCharsets.UTF_16LE;
          case 0xfeff, '{' -> StandardCharsets.UTF_16BE;
          default -> StandardCharsets.UTF_8;
        };
    return new InputStreamReader(in, charset);
  }

  private static int firstTwoBytes(InputStream in) throws IOException {
    in.mark(2);
    int bytes = in.read() << 8 | in.read();
    in.reset();
    return bytes;
  }
}
