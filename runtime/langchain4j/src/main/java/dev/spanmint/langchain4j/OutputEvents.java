package dev.spanmint.langchain4j;

import dev.spanmint.spi.WireFormat;
import java.util.Map;
import java.util.regex.Pattern;

/** Tells a streamed event with new output from those that only open, count or close. */
final class OutputEvents {
  private static final Map<WireFormat, Pattern> OUTPUT =
      Map.of(
          WireFormat.ANTHROPIC_MESSAGES, Pattern.compile("\"content_block_delta\""),
          WireFormat.GEMINI, Pattern.compile("\"parts\""),
          WireFormat.OPENAI_RESPONSES, Pattern.compile("\\.delta\""),
          WireFormat.OPENAI_CHAT,
              Pattern.compile(
                  "\"(content|reasoning|reasoning_content|refusal|arguments)\"\\s*:\\s*\"[^\"]"));

  private static final String TEXT = "\"content\":\"";

  private OutputEvents() {}

  static boolean hasOutput(WireFormat format, String data) {
    // Most events have text, and the pattern takes longer than LangChain4j does to read one.
    int text = format == WireFormat.OPENAI_CHAT ? data.indexOf(TEXT) : -1;
    Pattern output = OUTPUT.get(format);
    return (text >= 0 && !data.startsWith("\"", text + TEXT.length()))
        || (output != null && output.matcher(data).find());
  }
}
