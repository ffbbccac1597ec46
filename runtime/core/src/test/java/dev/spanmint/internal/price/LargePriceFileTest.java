package dev.spanmint.internal.price;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each file packs in as many of one thing as it can, and ends with the price that is asked for. */
@Tag("slow")
class LargePriceFileTest {
  private static final String LAST = "\"last one\":{\"input\":7}";

  @TempDir Path dir;

  @Test
  void fourMegabytesAreReadInAHeapOf64() throws Exception {
    assertRead(4, 64);
    if (Integer.getInteger("spanmint.scale", 1) > 1) {
      assertRead(8, 128);
    }
  }

  private void assertRead(int megabytes, int heap) throws Exception {
    int size = (megabytes << 20) - 1_000;
    String tiers =
        IntStream.range(0, 100)
            .mapToObj(i -> "{\"input\":1,\"service_tier\":\"" + name(i) + "\"}")
            .collect(Collectors.joining(",", "[", "]"));
    String models = many(size, i -> member(i, "{\"input\":" + i % 10 + "}"));
    String aliases = many(size, i -> member(i, "\"-" + name(i) + "\""));
    String tiered = many(size, i -> member(i, tiers));
    String steps = many(size, i -> "{\"above\":" + (i + 1) + ",\"input\":1}");
    String providers = many(size, i -> member(i, "{\"models\":{\"m\":{\"input\":1}}}"));
    List<String> files =
        List.of(
            write("models", "", "", models + ","),
            write("aliases", "", "\"aliases\":{" + aliases + "},", ""),
            write("tiers", "", "", tiered + ","),
            write("steps", "", "", "\"m\":{\"input\":1,\"long_context\":[" + steps + "]},"),
            write("providers", providers + ",", "", ""));

    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx" + heap + "m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Reader.class.getName()));
    command.addAll(files);
    Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);

    assertThat(output.lines()).containsSubsequence(files.stream().map(f -> f + " 7.0").toList());
    assertThat(child.waitFor()).isZero();
  }

  private String write(String shape, String providers, String aliases, String models)
      throws IOException {
    String file = "{\"version\":1,\"providers\":{%s\"the shop\":{%s\"models\":{%s%s}}}}";
    return Files.writeString(dir.resolve(shape), file.formatted(providers, aliases, models, LAST))
        .toString();
  }

  private static String many(int size, IntFunction<String> element) {
    StringJoiner all = new StringJoiner(",");
    for (int i = 0; all.length() + element.apply(i).length() < size; i++) {
      all.add(element.apply(i));
    }
    return all.toString();
  }

  private static String member(int number, String value) {
    return '"' + name(number) + "\":" + value;
  }

  private static String name(int number) {
    return Integer.toString(number, Character.MAX_RADIX);
  }

  static final class Reader {
    private Reader() {}

    public static void main(String[] files) {
      for (String file : files) {
        System.out.println(file + " " + lastRate(file));
      }
    }

    private static double lastRate(String file) {
      return Calls.inputRate(
          Prices.builder().file(Path.of(file)).build(), "the shop", "last one", null);
    }
  }
}
