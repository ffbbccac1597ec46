package dev.spanmint.internal.wire;

import dev.spanmint.usage.Unpriced;
import dev.spanmint.usage.Usage;
import dev.spanmint.usage.Usage.Count;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a Gemini reply is billed for besides text and audio tokens: grounding, and pictures. */
final class GeminiFees {
  private static final Pattern GENERATION = Pattern.compile("gemini-(\\d{1,2})[.-]");
  private static final int FIRST_BILLED_BY_QUERY = 3;
  private static final int MAX_QUERIES = 1_000;
  private static final Set<String> TOOLS_WITH_FEES = Set.of("GOOGLE_MAPS", "GOOGLE_SEARCH_IMAGE");

  /** Google bills distinct queries that are not empty. They are content, so only digests stay. */
  private final Set<UUID> queries = new HashSet<>();

  private boolean searched;
  private boolean otherFee;
  private boolean picture;

  void readGrounding(Tree grounding) {
    for (String query : grounding.get("webSearchQueries").texts()) {
      if (!query.isBlank() && queries.size() < MAX_QUERIES) {
        queries.add(UUID.nameUUIDFromBytes(query.getBytes(StandardCharsets.UTF_8)));
        searched = true;
      }
    }
    otherFee |=
        grounding.get("googleMapsWidgetContextToken").isPresent()
            || !grounding.get("imageSearchQueries").items().isEmpty()
            || !grounding.get("retrievalQueries").items().isEmpty();
    for (Tree source : grounding.get("groundingChunks").items()) {
      // File Search costs only its tokens. Every other store, and Maps, has a fee.
      boolean file = source.get("retrievedContext").get("fileSearchStore").isPresent();
      searched |= source.get("web").isPresent();
      otherFee |= !file && source.names().anyMatch(kind -> !kind.equals("web"));
    }
  }

  void readPart(Tree part) {
    String tool = part.get("toolCall").get("toolType").text("");
    searched |= tool.equals("GOOGLE_SEARCH_WEB");
    otherFee |= TOOLS_WITH_FEES.contains(tool);
    picture |= part.get("inlineData").get("mimeType").text("").startsWith("image/");
  }

  Usage addTo(Usage tokens, Tree counts, @Nullable String model) {
    Usage usage = searched ? withSearches(tokens, model) : tokens;
    return usage.unpriced(otherFee || hasOwnOutputRate(counts) ? Unpriced.OTHER_CHARGE : null);
  }

  private boolean hasOwnOutputRate(Tree counts) {
    Tree details = counts.get("candidatesTokensDetails");
    // The details decide if there are any: a chart drawn by executed code is billed as text.
    return details.items().isEmpty()
        ? picture
        : GeminiUsage.tokens(details, "IMAGE") > 0 || GeminiUsage.tokens(details, "VIDEO") > 0;
  }

  private Usage withSearches(Usage usage, @Nullable String model) {
    Matcher generation = GENERATION.matcher(model == null ? "" : model);
    boolean named = generation.find();
    if (named && Integer.parseInt(generation.group(1)) < FIRST_BILLED_BY_QUERY) {
      return usage.with(Count.WEB_SEARCHES, 1);
    }
    int count = queries.size();
    boolean known = count == 1 || (named && count > 0 && count < MAX_QUERIES);
    return known ? usage.with(Count.WEB_SEARCHES, count) : usage.unpriced();
  }
}
