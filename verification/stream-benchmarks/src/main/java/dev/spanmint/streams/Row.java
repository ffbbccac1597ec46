package dev.spanmint.streams;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * One thing to measure.
 *
 * @param full the size that is measured
 * @param reply takes the number of words
 */
record Row(String name, Size full, IntFunction<Replies.Reply> reply, Setup setup) {
  /** How many messages are sent, of 500 bytes each, and how many words come back. */
  record Size(int messages, int words) {
    static final Size SMALLEST = new Size(1, 1);
    static final Size LONG_STREAM = new Size(1, 2_000);
    static final Size LONG_HISTORY = new Size(401, 50);
  }

  interface Setup {
    Supplier<String> call(Side side, Size size);
  }

  private interface ClientCall {
    Supplier<String> of(Clients clients, int messages, boolean streamed);
  }

  /** The frameworks come last, since Boot sets hooks for the whole JVM. */
  private static final List<Row> ALL =
      List.of(
          stream("anthropic", Replies::anthropicStream, Clients::anthropic),
          history("anthropic", Replies::anthropic, Clients::anthropic),
          stream("openai", Replies::openAiStream, Clients::openAi),
          history("openai", Replies::openAi, Clients::openAi),
          stream("gemini", Replies::geminiStream, Clients::gemini),
          history("gemini", Replies::gemini, Clients::gemini),
          stream("bedrock", Replies::bedrockStream, Clients::bedrock),
          history("bedrock", Replies::bedrock, Clients::bedrock),
          framework("spring-ai-openai", Replies::openAiStream, Application::springAiOnOpenAi),
          framework(
              "spring-ai-anthropic", Replies::anthropicStream, Application::springAiOnAnthropic),
          framework("langchain4j-openai", Replies::openAiStream, Application::langChain4jOnOpenAi),
          framework(
              "langchain4j-anthropic",
              Replies::anthropicStream,
              Application::langChain4jOnAnthropic));

  static List<Row> matching(String pattern) {
    List<Row> rows = ALL.stream().filter(row -> row.name.matches(pattern)).toList();
    if (rows.isEmpty()) {
      throw new IllegalArgumentException(
          "-Donly=" + pattern + " matches none of " + ALL.stream().map(Row::name).toList());
    }
    return rows;
  }

  private static Row stream(String client, IntFunction<Replies.Reply> reply, ClientCall call) {
    return new Row(
        client + "-stream",
        Size.LONG_STREAM,
        reply,
        (side, size) -> call.of(side.clients, size.messages, true));
  }

  private static Row history(String client, IntFunction<Replies.Reply> reply, ClientCall call) {
    return new Row(
        client + "-history",
        Size.LONG_HISTORY,
        reply,
        (side, size) -> call.of(side.clients, size.messages, false));
  }

  private static Row framework(
      String name, IntFunction<Replies.Reply> reply, Function<Application, Supplier<String>> call) {
    return new Row(name, Size.LONG_STREAM, reply, (side, size) -> call.apply(side.application()));
  }
}
