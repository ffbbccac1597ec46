package dev.spanmint.report;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a large file for .ci/full: turns of ten spans and $0.005, with captured content. */
final class ManySpans {
  private ManySpans() {}

  public static void main(String[] args) throws IOException {
    String content = "All work and no play. ".repeat(45);
    try (Writer out = Files.newBufferedWriter(Path.of(args[0]))) {
      for (int turn = 1; turn <= Integer.parseInt(args[1]) / 10; turn++) {
        String[] spans = new String[10];
        for (int i = 0; i < spans.length; i++) {
          Object[] pairs = {
            "user.id",
            "u" + turn % 5000,
            "gen_ai.conversation.id",
            "c" + turn / 3,
            "tenant.id",
            "t" + turn % 7,
            i % 2 == 0 ? "gen_ai.tool.name" : "gen_ai.input.messages",
            i % 2 == 0 ? "tool" + i : content + turn
          };
          spans[i] =
              i % 2 == 1
                  ? Otlp.chat(turn, i + 1, 1, 0.001, pairs)
                  : Otlp.span(
                      turn,
                      i + 1,
                      Math.min(i, 1),
                      9 + turn % 991,
                      i == 0 ? "invoke_agent" : "execute_tool",
                      pairs);
        }
        out.write(Otlp.line(spans));
      }
    }
  }
}
