package dev.spanmint.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the plugin adds to the Kotlin compiler's time. */
final class KotlinCompilation {
  private static final int CLASSES = 100;
  private static final int AGENTS = 10;
  private static final String COMPILER = "kotlinx?-.*|annotations-.*";
  private static final String PLUGIN =
      "spanmint-(kotlin-plugin|processor|annotations)-.*|javapoet-.*";
  private static final String LIBRARIES =
      Launch.RUNTIME + "|spanmint-kotlin-\\d.*|kotlin-stdlib-.*|kotlinx-coroutines-core-.*";

  private static final String PLAIN_FUNCTION =
      """
        internal fun total%d(span: Span, items: List<String>): Int {
          val sizes = HashMap<String, Int>()
          var total = 0
          for (item in items.filter { it.isNotBlank() }) {
            sizes[item] = item.length
            total += maxOf(sizes.size, item.indexOf('-'))
          }
          span.setAttribute("shop.cart.size", total.toLong()).setAttribute("gen_ai.tool.name", "total")
          return total
        }
      """;

  private static final String TOOL =
      """
        @Tool suspend fun tool%d(@Attribute("shop.item") item: String, count: Int) = Order(item, count)
      """;

  private final Path folder;

  KotlinCompilation(Path folder) {
    this.folder = folder;
  }

  void plugin() throws IOException, InterruptedException {
    Table.header(
        "Agents of 5 tools, in 100 classes of 200 lines", "kotlinc", "With the plugin", "Time");
    Path sources = write();
    Path classes = Files.createTempDirectory(folder, "classes");
    double[][] millis =
        Processes.byTurns(
            5, List.of(kotlinc(sources, classes, false), kotlinc(sources, classes, true)));
    Table.row(
        AGENTS,
        "%,.0f ms".formatted(Ratio.median(millis[0])),
        "%,.0f ms".formatted(Ratio.median(millis[1])),
        Ratio.of(millis[1], millis[0]));
  }

  /** Compiles {@code KotlinAssistant} with the plugin, and returns the folder of its classes. */
  Path assistant() throws IOException, InterruptedException {
    Path classes = Files.createTempDirectory(Files.createDirectories(folder), "assistant");
    Path source = classes.resolve("KotlinAssistant.kt");
    try (InputStream text = getClass().getResourceAsStream("KotlinAssistant.kt")) {
      Files.copy(requireNonNull(text), source);
    }
    Processes.byTurns(1, List.of(kotlinc(source, classes, true)));
    return classes;
  }

  private static List<String> kotlinc(Path sources, Path classes, boolean withPlugin) {
    List<String> command = new ArrayList<>();
    command.addAll(List.of(Processes.tool("java"), "-Xmx1g", "-cp", Processes.classPath(COMPILER)));
    command.add("org.jetbrains.kotlin.cli.jvm.K2JVMCompiler");
    command.addAll(List.of("-no-stdlib", "-no-reflect", "-jvm-target", "17"));
    command.addAll(List.of("-cp", Processes.classPath(LIBRARIES), "-d", classes.toString()));
    if (withPlugin) {
      command.add("-Xplugin=" + Processes.classPath(PLUGIN).replace(File.pathSeparator, ","));
    }
    command.add(sources.toString());
    return command;
  }

  private Path write() throws IOException {
    Path sources = Files.createDirectories(folder.resolve("agents"));
    Files.writeString(
        sources.resolve("Order.kt"),
        "package shop\ndata class Order(val item: String, val count: Int)\n");
    for (int i = 0; i < CLASSES; i++) {
      String agent = "  @Agent fun ask(question: String) = question\n" + repeat(TOOL, 5);
      Files.writeString(
          sources.resolve("C" + i + ".kt"),
          """
          package shop
          import dev.spanmint.Spanmint
          import dev.spanmint.annotations.*
          import io.opentelemetry.api.trace.Span
          class C%d(val spanmint: Spanmint) {
          %s%s}
          """
              .formatted(i, repeat(PLAIN_FUNCTION, 20), i < AGENTS ? agent : ""));
    }
    return sources;
  }

  private static String repeat(String function, int times) {
    return IntStream.range(0, times)
        .mapToObj(i -> function.replace("%d", "" + i))
        .collect(Collectors.joining());
  }
}
