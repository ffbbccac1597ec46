package dev.spanmint.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the page as one file: its styles and scripts inlined, and the data in JSON blocks. */
final class PageWriter {
  private static final String DATA = "<!-- data -->";
  private static final String HASHES = "{hashes}";
  private static final Pattern PART =
      Pattern.compile(
          "<link rel=\"stylesheet\" href=\"([^\"]+)\" ?/?>|<script src=\"([^\"]+)\"></script>");

  private PageWriter() {}

  static void write(Report report, List<Input> inputs, List<String> notes, Spool spool, Writer out)
      throws IOException {
    String template = resource("page.html");
    String page = template.replace(HASHES, hashes(template));
    int data = page.indexOf(DATA);
    inline(page.substring(0, data), out);

    List<Turn> kept = Selection.of(report.turns);
    List<String> allNotes = new ArrayList<>(notes);
    for (Turn turn : kept) {
      List<?> spans = new TurnData(turn).spans(spool);
      block("turn-" + turn.trace().id(), spans, out);
      if (spans.size() < turn.figures().spans) {
        allNotes.add(
            String.format(
                Locale.ROOT,
                "Turn %s shows the first %,d of its %,d spans. Its figures count them all.",
                turn.trace().id(),
                spans.size(),
                turn.figures().spans));
      }
    }
    List<String> files = inputs.stream().map(each -> each.path().toFile().getName()).toList();
    PageObject summary = SummaryData.of(report, kept).with("files", files).with("notes", allNotes);
    block("summary", summary.members, out);
    inline(page.substring(data + DATA.length()), out);
  }

  private static void inline(String html, Writer out) throws IOException {
    Matcher part = PART.matcher(html);
    int done = 0;
    for (; part.find(); done = part.end()) {
      out.append(html, done, part.start());
      out.write(
          part.group(1) != null
              ? "<style>" + resource(part.group(1)) + "</style>"
              : "<script>" + resource(part.group(2)) + "</script>");
    }
    out.append(html, done, html.length());
  }

  /** The page's content security policy allows its own styles and scripts, and no others. */
  private static String hashes(String html) throws IOException {
    StringJoiner hashes = new StringJoiner(" ");
    for (Matcher part = PART.matcher(html); part.find(); ) {
      String text = resource(Objects.requireNonNullElse(part.group(1), part.group(2)));
      hashes.add("'sha256-" + Base64.getEncoder().encodeToString(sha256(text)) + "'");
    }
    return hashes.toString();
  }

  private static byte[] sha256(String text) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  /** With no {@code <} in it, a span's text cannot end the block. */
  private static void block(String id, Object value, Writer out) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = Json.FACTORY.createGenerator(text)) {
      Json.write(json, value);
    }
    out.write("<script type=\"application/json\" id=\"" + id + "\">");
    out.write(text.toString().replace("<", "\\u003c"));
    out.write("</script>\n");
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = PageWriter.class.getResourceAsStream("page/" + name)) {
      byte[] bytes = Objects.requireNonNull(in, name).readAllBytes();
      // A browser drops carriage returns before it checks a hash.
      return new String(bytes, StandardCharsets.UTF_8).replace("\r\n", "\n");
    }
  }
}
