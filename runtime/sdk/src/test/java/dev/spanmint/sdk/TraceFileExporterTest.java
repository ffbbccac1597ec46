package dev.spanmint.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.sdk.testing.trace.TestSpanData;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.data.StatusData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class TraceFileExporterTest {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  @TempDir Path folder;

  @Test
  void hasEachExportOnDiskBeforeAnyFlush() throws IOException {
    Path file = folder.resolve("new/folders/traces.jsonl");
    try (TraceFileExporter exporter = TraceFileExporter.create(file)) {
      exporter.export(span("two\nlines, \"naïve\" 🙂"));
      exporter.export(List.of());
      exporter.export(span("second"));

      assertThat(names(Files.readAllLines(file)))
          .containsExactly("two\nlines, \"naïve\" 🙂", "second");
    }
  }

  @Test
  void keepsLinesWholeWhenThreadsAndExportersShareAFile() throws Exception {
    Path file = folder.resolve("traces.jsonl");
    List<String> names = IntStream.range(0, 64).mapToObj(i -> i + "x".repeat(20_000)).toList();
    try (TraceFileExporter one = TraceFileExporter.create(file);
        TraceFileExporter other = TraceFileExporter.create(file)) {
      List<Thread> threads = new ArrayList<>();
      for (String name : names) {
        TraceFileExporter exporter = threads.size() % 2 == 0 ? one : other;
        threads.add(new Thread(() -> exporter.export(span(name))));
      }
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        thread.join();
      }
    }

    assertThat(names(Files.readAllLines(file))).containsExactlyInAnyOrderElementsOf(names);
  }

  @Test
  void startsANewLineAfterOneThatWasCut() throws IOException {
    Path file = Files.writeString(folder.resolve("traces.jsonl"), "{\"resourceSp");

    exportOnce(file, "second run");
    exportOnce(file, "third run");

    List<String> lines = Files.readAllLines(file);
    assertThat(lines.get(0)).isEqualTo("{\"resourceSp");
    assertThat(names(lines.subList(1, lines.size()))).containsExactly("second run", "third run");
  }

  @Test
  void writesFromAnInterruptedThread() throws IOException {
    Path file = folder.resolve("traces.jsonl");
    try (TraceFileExporter exporter = TraceFileExporter.create(file)) {
      Thread.currentThread().interrupt();
      exporter.export(span("cancelled"));
      assertThat(Thread.interrupted()).isTrue();
      exporter.export(span("next"));
    }

    assertThat(names(Files.readAllLines(file))).containsExactly("cancelled", "next");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void letsOnlyTheOwnerReadANewFile() throws IOException {
    Path file = folder.resolve("traces.jsonl");

    exportOnce(file, "private");

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void namesTheCauseOfABadPath() throws IOException {
    Path plain = Files.createFile(folder.resolve("plain"));
    Path below = plain.resolve("traces.jsonl");

    assertThatThrownBy(() -> TraceFileExporter.create(folder))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessage("Cannot write traces to %s: it is a folder", folder);
    assertThatThrownBy(() -> TraceFileExporter.create(below))
        .hasMessage("Cannot write traces to %s: %s is not a folder", below, plain);
  }

  @Test
  void failsWithoutThrowingOnceShutDown() {
    Path file = folder.resolve("traces.jsonl");
    TraceFileExporter exporter = TraceFileExporter.create(file);
    exporter.shutdown();

    assertThat(exporter.export(span("late")).isSuccess()).isFalse();
    assertThat(exporter.shutdown().isSuccess()).isTrue();
    assertThat(file).isEmptyFile();
  }

  private static void exportOnce(Path file, String name) {
    try (TraceFileExporter exporter = TraceFileExporter.create(file)) {
      assertThat(exporter.export(span(name)).isSuccess()).isTrue();
    }
  }

  private static List<SpanData> span(String name) {
    return List.of(
        TestSpanData.builder()
            .setName(name)
            .setKind(SpanKind.INTERNAL)
            .setStatus(StatusData.unset())
            .setStartEpochNanos(1)
            .setEndEpochNanos(2)
            .setHasEnded(true)
            .build());
  }

  private static List<String> names(List<String> lines) throws IOException {
    List<String> names = new ArrayList<>();
    for (String line : lines) {
      names.add(JSON.readTree(line).at("/resourceSpans/0/scopeSpans/0/spans/0/name").asText());
    }
    return names;
  }
}
