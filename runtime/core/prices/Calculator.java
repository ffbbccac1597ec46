import dev.spanmint.internal.price.Prices;
import dev.spanmint.internal.price.Usage;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Prints the cost of each call that compare.js writes to it, one a line. */
final class Calculator {
  private Calculator() {}

  public static void main(String[] args) {
    Prices prices = Prices.builder().build();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    System.out.print(in.lines().map(line -> cost(prices, line)).collect(Collectors.joining("\n")));
  }

  private static String cost(Prices prices, String line) {
    String[] call = line.split(",");
    long[] n = Arrays.stream(call, 3, call.length).mapToLong(Long::parseLong).toArray();
    Usage usage = new Usage(n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8]);
    return Double.toString(prices.cost(call[0], call[1], null, call[2], n[0], usage));
  }
}
