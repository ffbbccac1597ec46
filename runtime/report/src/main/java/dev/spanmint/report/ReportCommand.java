package dev.spanmint.report;

import dev.spanmint.sdk.internal.PrivateFile;
import dev.spanmint.sdk.internal.TerminalText;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line, and the steps from files to the table and the page. */
@Command(
    name = "spanmint-report",
    description = "Prints the turns, tokens, cost and errors in OTLP JSON files.")
final class ReportCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "FILE", description = "Files, or folders of them.")
  List<Path> paths = List.of();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PAGE",
      description = "Also write one self-contained HTML page.")
  @Nullable Path page;

  @Option(
      names = "--by",
      paramLabel = "GROUP",
      description = "agent (the default), model, tool, user, conversation, or an attribute's key.")
  String by = "agent";

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private final PrintWriter out;
  private final PrintWriter err;
  private final TerminalText text;
  private final boolean showsProgress;
  private final Notes notes = new Notes();

  ReportCommand(PrintWriter out, PrintWriter err, TerminalText text, boolean showsProgress) {
    this.out = out;
    this.err = err;
    this.text = text;
    this.showsProgress = showsProgress;
  }

  int run(String... args) {
    paths = new ArrayList<>();
    int status =
        new CommandLine(this).setExpandAtFiles(false).setOut(out).setErr(err).execute(args);
    out.flush();
    err.flush();
    return status;
  }

  @Override
  public Integer call() {
    try {
      report();
      return 0;
    } catch (BadInput bad) {
      tell(String.valueOf(bad.getMessage()));
    } catch (IOException | UncheckedIOException failure) {
      tell("Could not read or write a file: " + failure);
    } catch (OutOfMemoryError full) {
      tell("The spans do not fit in the heap. Give Java more, as with -Xmx2g.");
    }
    return 1;
  }

  private void report() throws IOException {
    List<Input> inputs = Input.find(paths);
    if (page != null) {
      refuseToOverwrite(page, inputs);
    }
    try (Spool spool = page == null ? null : new Spool()) {
      OtlpReader reader = new OtlpReader(new SpanDigester(Group.keyOf(by)), spool, notes);
      List<Trace> turns = read(inputs, reader);
      List<String> groups = new ArrayList<>();
      if (page != null) {
        groups.addAll(Group.BUILT_IN);
        groups.addAll(Report.inheritedKeys(turns));
      }
      groups.add(by);
      Report report = new Report(turns, groups, reader.lacksSpans());
      Group group = Objects.requireNonNull(report.groups.get(by));
      if (!group.hasValues() && !Group.BUILT_IN.contains(by)) {
        List<String> known = new ArrayList<>(Group.BUILT_IN);
        known.addAll(Report.inheritedKeys(turns));
        throw new BadInput("No span has " + by + ". Try --by " + String.join(", ", known) + ".");
      }
      new Table(text).print(report, group, out);
      out.flush();
      if (page != null && spool != null) {
        PrivateFile.createIfAbsent(page);
        try (Writer html =
            new BufferedWriter(
                new OutputStreamWriter(Files.newOutputStream(page), StandardCharsets.UTF_8))) {
          PageWriter.write(report, inputs, notes.all(), spool, html);
        }
        out.println("Wrote " + text.escape(page.toAbsolutePath().normalize().toString()));
      }
    }
  }

  private static void refuseToOverwrite(Path page, List<Input> inputs) throws IOException {
    if (Files.isDirectory(page)) {
      throw new BadInput(page + " is a folder. Give -o the name of a file.");
    }
    for (Input input : inputs) {
      if (Files.exists(page) && Files.isSameFile(page, input.path())) {
        throw new BadInput(page + " is an input. Give -o another file.");
      }
    }
  }

  private List<Trace> read(List<Input> inputs, OtlpReader reader) throws IOException {
    long size = inputs.stream().mapToLong(input -> input.path().toFile().length()).sum();
    try (Progress progress =
        new Progress(showsProgress ? err : new PrintWriter(Writer.nullWriter()), size)) {
      for (Input input : inputs) {
        reader.read(input, progress);
      }
    }
    List<Trace> turns = reader.traces().stream().filter(Trace::isTurn).toList();
    long others =
        reader.traces().stream().filter(each -> !each.spans().isEmpty()).count() - turns.size();
    if (others > 0) {
      notes.add("Traces left out, since they have no GenAI span: " + others + ".");
    }
    notes.all().forEach(this::tell);
    if (turns.isEmpty()) {
      throw new BadInput(
          "Found no GenAI spans in " + (paths.size() == 1 ? paths.get(0) : paths) + ".");
    }
    return turns;
  }

  private void tell(String message) {
    err.println("spanmint-report: " + text.escape(message));
    err.flush();
  }
}
