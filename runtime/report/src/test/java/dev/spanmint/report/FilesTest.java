package dev.spanmint.report;

import static dev.spanmint.report.Otlp.chat;
import static dev.spanmint.report.Otlp.line;
import static dev.spanmint.report.Otlp.span;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest {
  private static final String FIRST = line(chat(1, 2, 1, 0.25), span(1, 1, 0, 9, "invoke_agent"));
  private static final String SECOND = line(chat(2, 2, 1, 0.5));
  private static final String BOTH = "2 2 2,000 200 $0.750000 0";
  private static final String AT_LEAST_BOTH = "2 2 ≥2,000 ≥200 ≥$0.750000 0";

  @TempDir Path folder;

  static Stream<String> sameSpans() {
    String bare = bare(SECOND);
    return Stream.of(
        SECOND + FIRST,
        FIRST + bare,
        FIRST + SECOND.replace("[]", "[{\"key\":\"x\",\"value\":{\"doubleValue\":NaN}},]"),
        FIRST + SECOND + FIRST,
        (FIRST + SECOND).replace("\n", ""),
        ("\n" + FIRST + " \n\n" + SECOND).replace("\n", "\r\n"),
        "\uFEFF" + FIRST + "\uFEFF" + SECOND,
        (FIRST + bare).replace("{", "{\n  ").replace("[", "[\n  "),
        "[\n" + FIRST.strip() + ",\n" + SECOND + "]",
        FIRST
            + "{\"resourceMetrics\":[{\"resource\":{}}]}\n{\"resource\":{},\"scopeLogs\":[]}\n"
            + SECOND,
        FIRST + SECOND.replace("0000000000000002\",\"par", "AAAAAAAAAAI=\",\"par") + SECOND,
        (FIRST + SECOND).replaceAll("(Nano|intValue)\":\"(\\d+)\"", "$1\":$2"));
  }

  @ParameterizedTest
  @MethodSource("sameSpans")
  void readsFilesAsPeopleHaveThem(String text) throws IOException {
    Run run = Run.of(file(text));

    assertThat(run.row("total")).isEqualTo(BOTH);
    assertThat(run.err()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsEachEncodingPlainOrGzippedInAFolder(String charset) throws IOException {
    Files.writeString(folder.resolve("a.jsonl"), "\uFEFF" + FIRST, Charset.forName(charset));
    Files.writeString(folder.resolve("package.json"), "{\"name\":1}");
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("b.json.gz")))) {
      out.write(SECOND.getBytes(charset));
    }

    Run run = Run.of(folder, folder.resolve("a.jsonl"));

    assertThat(run.row("total")).isEqualTo(BOTH);
    assertThat(run.err()).contains("package.json: skipped").hasLineCount(1);
  }

  @Test
  void aLineCutAnywhereIsSkippedAndNamedAndSpoilsNoOther() throws IOException {
    String third = line(chat(3, 2, 1, 4), chat(3, 3, 1, 4));
    for (int length = 1; length < third.length() - 1; length += 7) {
      String cut = third.substring(0, length);
      Run last = Run.of(file(FIRST + SECOND + cut));
      Run middle = Run.of(file(FIRST + cut + "\n" + SECOND));
      Run glued = Run.of(file(FIRST + cut + SECOND));

      assertThat(List.of(last, middle, glued))
          .allSatisfy(run -> assertThat(run.row("total")).as(cut).isEqualTo(AT_LEAST_BOTH));
      assertThat(
              Run.of(
                      file(
                          bare(FIRST)
                              + bare(third).substring(0, length * 9 / 10 + 1)
                              + bare(SECOND)))
                  .row("total"))
          .isEqualTo(AT_LEAST_BOTH);
      assertThat(last.err()).contains("traces.jsonl: skipped line 3,").hasLineCount(1);
      assertThat(middle.err()).contains("skipped line 2,").hasLineCount(1);
      assertThat(glued.err()).contains("skipped line 2,").hasLineCount(1);
    }
  }

  @Test
  void aLineThatHasLostItsStartIsDamageToo() throws IOException {
    String unmatched = line(chat(2, 2, 1, 0.5, "note", "{".repeat(50)));
    String third = line(chat(3, 2, 1, 4));
    for (int from = third.length() - 2; from > third.indexOf("attributes"); from -= 11) {
      String tail = third.substring(from);
      Run first = Run.of(file(tail + FIRST + SECOND));
      Run later = Run.of(file(FIRST + (tail.startsWith("}") ? SECOND : unmatched) + tail));
      Run logged = Run.of(file("INFO: " + FIRST + "Started\n" + tail + "INFO: " + SECOND));

      assertThat(List.of(first, later, logged))
          .allSatisfy(run -> assertThat(run.row("total")).as(tail).isEqualTo(AT_LEAST_BOTH));
      assertThat(first.err()).as(tail).contains("skipped line 1,").hasLineCount(1);
      assertThat(later.err()).as(tail).contains("skipped line 3,").hasLineCount(1);
    }
  }

  @Test
  void bracesInALogsOtherLinesAreNoDamage() throws IOException {
    String other = "Sent Request{parts=[Part{a=1}]}\nBody: {\n  \"a\": {\n  }\n}\n";

    assertThat(Run.of(file(FIRST + other + SECOND)).row("total")).isEqualTo(BOTH);
  }

  @Test
  void aCutFileMakesEveryRowPartialGzippedOrNot() throws IOException {
    Path whole = file(FIRST + SECOND);
    Path cut = Files.writeString(folder.resolve("cut.jsonl"), SECOND.substring(0, 99));
    Path gzipped = folder.resolve("cut.jsonl.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gzipped))) {
      out.write(SECOND.getBytes(StandardCharsets.UTF_8));
    }
    Files.write(gzipped, Arrays.copyOf(Files.readAllBytes(gzipped), (int) Files.size(gzipped) - 4));

    assertThat(Run.of(whole, cut, "--by", "model").row("m")).isEqualTo(AT_LEAST_BOTH);
    assertThat(Run.of(whole, gzipped, "--by", "model").row("m")).isEqualTo(AT_LEAST_BOTH);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hello", "a,b\n1,2\n", "{\"data\":[{\"spans\":[]}]}", "[1]", "<html>"})
  void refusesWhatIsNotOtlp(String text) throws IOException {
    Path good = Files.writeString(folder.resolve("good.jsonl"), FIRST);

    Run run = Run.of(good, file(text), "-o", folder.resolve("page.html"));

    assertThat(run.status()).isOne();
    assertThat(run.err()).contains("traces.jsonl is not OTLP JSON: see line 1").hasLineCount(1);
    assertThat(folder.resolve("page.html")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INFO: ",
        "2026-03-01T09:00:00.000Z  INFO 1 --- [main] i.o.e.l.o.OtlpJsonLoggingSpanExporter : ",
        "[otel.javaagent 2026-03-01 09:00:00:000 +0000] [main] INFO exporter - "
      })
  void inALogOnlyTheCutLineIsCalledDamaged(String prefix) throws IOException {
    String whole = (prefix + bare(FIRST)).repeat(30) + prefix + bare(SECOND);

    Run run = Run.of(file(whole + prefix + bare(SECOND).substring(0, 99)));

    assertThat(Run.of(file(whole)).row("total")).isEqualTo(BOTH);
    assertThat(run.row("total")).isEqualTo(AT_LEAST_BOTH);
    assertThat(run.err())
        .contains("ignored text that is not OTLP, first on line 1.")
        .contains("skipped line 32, which is cut short")
        .hasLineCount(2);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyItsOwnerCanReadANewPage() throws IOException {
    Path page = folder.resolve("new/page.html");

    assertThat(Run.of(file(FIRST), "-o", page).status()).isZero();
    assertThat(Files.getPosixFilePermissions(page))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void saysWhatIsMissing() throws IOException {
    assertThat(Run.of(folder.resolve("absent")).err()).contains("absent does not exist");
    assertThat(Run.of(file("")).err()).contains("Found no GenAI spans");
    assertThat(Run.of(file(FIRST), "--by", "tenant").err()).contains("No span has tenant");
    assertThat(Run.of().status()).isEqualTo(2);
  }

  @Test
  void neverOverwritesAnInput() throws IOException {
    Path input = file(FIRST);

    Run run = Run.of(folder, "-o", folder.resolve(".").resolve(input.getFileName()));

    assertThat(run.status()).isOne();
    assertThat(input).hasContent(FIRST);
  }

  @Test
  void countsSpansInCyclesAndInLongChains() throws IOException {
    StringBuilder text = new StringBuilder(line(chat(1, 1, 1, 0.25)));
    for (int id = 1; id <= 10_000; id++) {
      text.append(line(span(2, id, id % 10_000 + 1, 9, "plan")));
    }

    assertThat(Run.of(file(text + line(chat(2, 10_001, 5, 0.5)))).row("total")).isEqualTo(BOTH);
  }

  @Test
  void controlCharactersStayText() throws IOException {
    Run run =
        Run.of(file(line(chat(1, 1, 0, 1, "user.id", "a\\u001b[2J\\n\\u202e"))), "--by", "user");

    assertThat(run.row("a\\u001b[2J\\n\\u202e")).startsWith("1 1 ");
  }

  @Test
  void progressCountsUpAndThenLeavesTheLineClear() throws IOException {
    StringWriter terminal = new StringWriter();
    try (Progress progress = new Progress(new PrintWriter(terminal), 4)) {
      InputStream file = progress.watch(Files.newInputStream(file("abcd")));
      assertThat(file.readNBytes(1)).hasSize(1);
      assertThat(file.readNBytes(3)).hasSize(3);
      file.close();
    }

    assertThat(terminal.toString()).matches("\rReading: 25%\rReading: 100%\r {13}\r");
  }

  private static String bare(String line) {
    return line.replace("{\"resourceSpans\":[", "").replace("]}\n", "\n");
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("traces.jsonl"), text);
  }
}
