package dev.spanmint.soak.adapters;

import dev.spanmint.fixtures.Row;
import dev.spanmint.fixtures.RowServer;
import dev.spanmint.soak.Fate;
import dev.spanmint.soak.Turn;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A provider that answers a turn's first request in full, and its last as its fate says: in full,
 * with a refusal, or with a stream that stalls until the turn is over.
 */
final class StandIn implements AutoCloseable {
  static final String KEY = "not-a-key";

  private static final Pattern PROMPT = Pattern.compile("(first|last) of (\\d+)");
  private static final Pattern STREAM =
      Pattern.compile("streamGenerateContent|converse-stream|\"stream\" ?: ?true");
  private static final String REFUSAL =
      "{'__type':'ValidationException','error':{'code':400,'message':'Planned'},'message':'Planned'}";

  private record Visit(Turn turn, CountDownLatch over) {}

  private final Map<Long, Visit> visits = new ConcurrentHashMap<>();
  private final RowServer server = new RowServer();

  StandIn(Format first, Format last) {
    server.answerBy(request -> answer(request, first, last));
  }

  static String firstPrompt(long turn) {
    return "first of " + turn;
  }

  static String lastPrompt(long turn) {
    return "last of " + turn;
  }

  String url() {
    return server.url();
  }

  void during(Turn turn, Runnable work) {
    visits.put(turn.getNumber(), new Visit(turn, new CountDownLatch(1)));
    try {
      work.run();
    } finally {
      visits.remove(turn.getNumber()).over().countDown();
    }
  }

  private RowServer.Answer answer(String request, Format first, Format last) {
    MatchResult prompt = PROMPT.matcher(request).results().reduce((a, b) -> b).orElseThrow();
    Visit visit = visits.get(Long.valueOf(prompt.group(2)));
    boolean isFirst = prompt.group(1).equals("first");
    Format format = isFirst ? first : last;
    Fate fate = isFirst ? Fate.SUCCEEDS : visit.turn().getFate();
    boolean streams = STREAM.matcher(request).find();
    Stream<String> json =
        switch (fate) {
          case SUCCEEDS ->
              streams
                  ? Stream.concat(format.opening().stream(), format.closing().stream())
                  : Stream.of(format.whole());
          case FAILS -> Stream.of(REFUSAL);
          case IS_CANCELLED, IS_ABANDONED -> format.opening().stream();
        };
    Row row =
        new Row(
            Map.ofEntries(
                Map.entry("format", List.of(format.name())),
                Map.entry("model", List.of("m")),
                Map.entry("status", List.of(fate == Fate.FAILS ? "400" : "200")),
                Map.entry(
                    streams ? "event" : "reply",
                    json.map(each -> fill(each, visit.turn())).toList())));
    boolean stalls = fate == Fate.IS_CANCELLED || fate == Fate.IS_ABANDONED;
    return new RowServer.Answer(row, stalls ? visit.over() : new CountDownLatch(0));
  }

  private static String fill(String json, Turn turn) {
    return json.replace("$in", Long.toString(turn.getTokens()))
        .replace("$all", Long.toString(turn.getTokens() + 1))
        .replace("$number", Long.toString(turn.getNumber()));
  }

  @Override
  public void close() {
    server.close();
  }
}
