package dev.spanmint.benchmarks;

import com.sun.management.ThreadMXBean;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** What the attribute check and the processor add to a build. */
final class Compilation {
  private static final String PROCESSOR =
      "spanmint-(processor|annotations)-.*|javapoet-.*|kotlin-(stdlib|metadata).*";

  private static final String PLAIN_METHOD =
      """
        int total%d(Span span, List<String> items) {
          Map<String, Integer> sizes = new HashMap<>();
          int total = 0;
          for (String item : items) {
            sizes.put(item, item.length());
            total += Math.max(sizes.size(), item.indexOf('-'));
          }
          span.setAttribute("shop.cart.size", total).setAttribute("gen_ai.tool.name", "total");
          return total;
        }
      """;

  private static final String TOOL_METHOD =
      """
        @Tool String tool%d(@ToolCallId String id, @Attribute("shop.item") String item, int count) { return item; }
      """;

  private final Path folder;

  Compilation(Path folder) {
    this.folder = folder;
  }

  void check() throws IOException, InterruptedException {
    Table.header(
        "CPU time",
        "javac alone",
        "The check, no processing",
        "An idle processor",
        "Spanmint",
        "Spanmint against the idle one");
    compare("Guava", 4, guava());
    String opening = "import io.opentelemetry.api.trace.Span; import java.util.*; class C%d {\n";
    compare(
        "Two keys in every method",
        3,
        options(
            Processes.classPath(Launch.RUNTIME), write("keys", 100, opening, PLAIN_METHOD, 20)));
  }

  /** javac enters all sources twice more for any processor, and the idle one shows that cost. */
  private void compare(String name, int rounds, List<String> options)
      throws IOException, InterruptedException {
    String spanmint = Processes.classPath(PROCESSOR);
    double[][] cpu =
        cpuByTurns(
            rounds,
            options,
            List.of(
                List.of("-proc:none"),
                List.of("-proc:none", "-processorpath", spanmint, "-Xplugin:Spanmint"),
                List.of("-processor", IdleProcessor.class.getName()),
                List.of("-processorpath", spanmint)));
    Table.row(
        name,
        "%,.0f ms".formatted(Ratio.median(cpu[0])),
        Ratio.of(cpu[1], cpu[0]),
        Ratio.of(cpu[2], cpu[0]),
        Ratio.of(cpu[3], cpu[0]),
        Ratio.of(cpu[3], cpu[2]));
  }

  private double[][] cpuByTurns(int rounds, List<String> options, List<List<String>> sides)
      throws IOException, InterruptedException {
    List<Path> logs = new ArrayList<>();
    List<List<String>> commands = new ArrayList<>();
    for (List<String> side : sides) {
      Path log = Files.createTempFile(folder, "cpu", ".txt");
      logs.add(log);
      List<String> java =
          List.of(
              Processes.tool("java"),
              // The optimising JIT would double the CPU time with work that is no side's own.
              "-XX:TieredStopAtLevel=1",
              "-XX:+UseSerialGC",
              "-cp",
              Processes.classPath("classes"),
              TimedJavac.class.getName(),
              log.toString());
      commands.add(Stream.of(java, side, options).flatMap(List::stream).toList());
    }
    Processes.byTurns(rounds, commands);
    double[][] millis = new double[sides.size()][];
    for (int i = 0; i < millis.length; i++) {
      millis[i] =
          Files.readAllLines(logs.get(i)).stream().mapToDouble(Double::parseDouble).toArray();
    }
    return millis;
  }

  /** Guava's sources and libraries, which Maven puts here, with the runtime as a user has it. */
  private List<String> guava() throws IOException {
    try (Stream<Path> sources = Files.walk(folder.resolve("guava"));
        Stream<Path> libraries = Files.list(folder.resolve("guava-libraries"))) {
      String classPath =
          Stream.concat(
                  libraries.map(Path::toString), Stream.of(Processes.classPath(Launch.RUNTIME)))
              .collect(Collectors.joining(File.pathSeparator));
      return options(
          classPath, argumentFor(sources.filter(Files::isRegularFile).sorted().toList()));
    }
  }

  void processor() throws IOException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    compileAgents(300);
    Table.header("Agents of 5 tools", "javac's time for each", "Allocated for each");
    for (int agents : new int[] {100, 300, 1000}) {
      long bytes = threads.getCurrentThreadAllocatedBytes();
      long nanos = compileAgents(agents);
      bytes = threads.getCurrentThreadAllocatedBytes() - bytes;
      Table.row(
          "%,d".formatted(agents),
          "%.1f ms".formatted(nanos / 1e6 / agents),
          "%.1f MB".formatted(bytes / 1e6 / agents));
    }
  }

  private long compileAgents(int agents) throws IOException {
    String opening =
        "import dev.spanmint.annotations.*; @Agent class C%d { public void ask(String question) {}\n";
    String sources = write("agents" + agents, agents, opening, TOOL_METHOD, 5);
    List<String> options = new ArrayList<>(options(Processes.classPath(Launch.RUNTIME), sources));
    options.addAll(List.of("-processorpath", Processes.classPath(PROCESSOR)));
    long start = System.nanoTime();
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, options.toArray(String[]::new))
        != 0) {
      throw new IOException("The agents did not compile");
    }
    return System.nanoTime() - start;
  }

  private List<String> options(String classPath, String sources) throws IOException {
    String classes = Files.createTempDirectory(folder, "classes").toString();
    return List.of("-encoding", "UTF-8", "-cp", classPath, "-d", classes, sources);
  }

  /** Writes the classes, and returns javac's argument for them. */
  private String write(String name, int classes, String opening, String method, int methods)
      throws IOException {
    Path sources = Files.createDirectories(folder.resolve(name));
    String body =
        IntStream.range(0, methods)
            .mapToObj(i -> method.replace("%d", "" + i))
            .collect(Collectors.joining());
    List<Path> files = new ArrayList<>();
    for (int i = 0; i < classes; i++) {
      files.add(
          Files.writeString(
              sources.resolve("C" + i + ".java"),
              "package shop; " + opening.replace("%d", "" + i) + body + "}\n"));
    }
    return argumentFor(files);
  }

  private String argumentFor(List<Path> sources) throws IOException {
    List<String> quoted =
        sources.stream().map(file -> '"' + file.toString().replace('\\', '/') + '"').toList();
    return "@" + Files.write(Files.createTempFile(folder, "sources", ".txt"), quoted);
  }
}
