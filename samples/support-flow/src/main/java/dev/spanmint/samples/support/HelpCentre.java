package dev.spanmint.samples.support;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toSet;

import dev.spanmint.annotations.Operation;
import dev.spanmint.annotations.Retrieval;
import dev.spanmint.samples.kit.Latency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Stands for a search index and a reranking model. */
public class HelpCentre {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("\\W+");
  private static final Map<String, String> ARTICLES =
      Map.of(
          "returns", "You can return an item within 30 days of delivery.",
          "shipping", "An order is shipped within 2 days, and its parcel can then be tracked.",
          "refunds", "Refunds go to the original card within 5 days of a return.");

  /** With capture on, a result that has an id and a score is recorded as a retrieved document. */
  public record Hit(String id, double score, String text) {}

  @Retrieval(dataSource = "help-centre")
  public List<Hit> search(String query) {
    Latency.pause(60);
    Set<String> wanted = words(query);
    List<Hit> hits =
        ARTICLES.entrySet().stream()
            .map(article -> score(article.getKey(), article.getValue(), wanted))
            .filter(hit -> hit.score() > 0)
            .toList();
    return rerank(hits);
  }

  @Operation("rerank")
  List<Hit> rerank(List<Hit> hits) {
    Latency.pause(40);
    return hits.stream().sorted(comparingDouble(Hit::score).reversed()).limit(2).toList();
  }

  private static Hit score(String id, String text, Set<String> wanted) {
    long shared = words(text).stream().filter(wanted::contains).count();
    return new Hit(id, (double) shared / wanted.size(), text);
  }

  private static Set<String> words(String text) {
    return BETWEEN_WORDS.splitAsStream(text.toLowerCase(Locale.ROOT)).collect(toSet());
  }
}
