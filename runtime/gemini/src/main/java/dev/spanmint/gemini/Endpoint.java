package dev.spanmint.gemini;

import dev.spanmint.spi.WireFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** What a request's path says, as in {@code /v1beta/models/gemini-2.5-flash:generateContent}. */
record Endpoint(
    WireFormat format, String model, String method, boolean vertex, @Nullable String region) {
  private static final Pattern OTHER_BILLED =
      Pattern.compile(
          "[:/](predict|predictLongRunning|batchGenerateContent|asyncBatchEmbedContent|batchPredictionJobs|cachedContents|interactions)$");

  /** Returns the method of a request that is billed though it has no span, or null. */
  static @Nullable String otherBilled(Request request) {
    Matcher method = OTHER_BILLED.matcher(request.url().encodedPath());
    return request.method().equals("POST") && method.find() ? method.group(1) : null;
  }

  /** Returns null for a request that runs no model, or none whose reply can be read. */
  static @Nullable Endpoint of(Request request) {
    List<String> path = request.url().pathSegments();
    String last = path.get(path.size() - 1);
    int colon = last.lastIndexOf(':');
    String method = last.substring(colon + 1);
    WireFormat format =
        switch (method) {
          case "generateContent", "streamGenerateContent" -> WireFormat.GEMINI;
          case "embedContent", "batchEmbedContents", "predict" -> WireFormat.GEMINI_EMBEDDINGS;
          default -> null;
        };
    if (format == null || colon < 0 || path.size() < 2) {
      return null;
    }
    String collection = path.get(path.size() - 2);
    String name = last.substring(0, colon);
    int locations = path.indexOf("locations");
    return new Endpoint(
        format,
        collection.equals("models") ? name : collection + "/" + name,
        method,
        path.contains("projects") || path.contains("publishers"),
        locations < 0 ? null : path.get(locations + 1));
  }

  boolean isStreamed() {
    return method.equals("streamGenerateContent");
  }

  /** Tells whether this is Vertex's method for any kind of model, which draws pictures too. */
  boolean isGeneric() {
    return method.equals("predict");
  }
}
