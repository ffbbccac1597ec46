package dev.spanmint.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import software.amazon.awssdk.utils.BinaryUtils;
import software.amazon.eventstream.HeaderValue;
import software.amazon.eventstream.Message;

/** What each provider sends for an answer of so many words, padding included. ' stands for ". */
final class Replies {
  static final String CLAUDE = "claude-sonnet-5";
  static final String GPT = "gpt-5";
  static final String GEMINI = "gemini-2.5-flash";
  static final String CLAUDE_ON_BEDROCK = "us.anthropic.claude-sonnet-4-5-20250929-v1:0";
  static final int INPUT_TOKENS = 900;

  private static final List<String> WORDS =
      List.of(
          "The",
          " weather",
          " in",
          " Zürich",
          " is",
          " mild",
          ",",
          " with",
          " occasional",
          " rain",
          ". ");
  private static final String PADDING = "abcdefghijklmnopqrstuvwxyz";
  private static final String JSON = "application/json";
  private static final String EVENTS = "text/event-stream";

  record Reply(String type, ByteBuffer body) {
    Reply(String type, String script) {
      this(type, ByteBuffer.wrap(json(script)));
    }
  }

  private Replies() {}

  /** Each word is one token, and one chunk of a stream. */
  static String text(int words) {
    return each(words, Replies::word);
  }

  static Reply anthropic(int words) {
    return new Reply(
        JSON, message("{'type':'text','text':'" + text(words) + "'}", "'end_turn'", words));
  }

  static Reply anthropicStream(int words) {
    String delta = ",'index':0,'delta':{'type':'text_delta','text':'%s'}%s";
    return new Reply(
        EVENTS,
        event("message_start", ",'message':" + message("", "null", 1))
            + event("content_block_start", ",'index':0,'content_block':{'type':'text','text':''}")
            + each(
                words,
                i ->
                    event(
                        "content_block_delta",
                        delta.formatted(word(i), " ".repeat(padding(i).length()))))
            + event("content_block_stop", ",'index':0")
            + event(
                "message_delta",
                ",'delta':{'stop_reason':'end_turn','stop_sequence':null},'usage':{'output_tokens':"
                    + words
                    + "}")
            + event("message_stop", ""));
  }

  private static String message(String content, String stopReason, int words) {
    return "{'id':'msg_01XFDUDYJgAACzvnptvVoYEL','type':'message','role':'assistant','model':'%s','content':[%s],'stop_reason':%s,'stop_sequence':null,'usage':{'input_tokens':%d,'cache_creation_input_tokens':0,'cache_read_input_tokens':0,'output_tokens':%d,'service_tier':'standard'}}"
        .formatted(CLAUDE, content, stopReason, INPUT_TOKENS, words);
  }

  private static String event(String type, String members) {
    return "event: " + type + "\ndata: {'type':'" + type + "'" + members + "}\n\n";
  }

  static Reply openAi(int words) {
    String choice =
        "'choices':[{'index':0,'message':{'role':'assistant','content':'%s','refusal':null},'logprobs':null,'finish_reason':'stop'}],";
    return new Reply(
        JSON, completion("chat.completion", choice.formatted(text(words)) + openAiUsage(words)));
  }

  static Reply openAiStream(int words) {
    String choice =
        "'choices':[{'index':0,'delta':{%s},'logprobs':null,'finish_reason':%s}],'usage':null,'obfuscation':'%s'";
    return new Reply(
        EVENTS,
        each(words, i -> chunk(choice.formatted("'content':'" + word(i) + "'", "null", padding(i))))
            + chunk(choice.formatted("", "'stop'", ""))
            + chunk("'choices':[]," + openAiUsage(words))
            + "data: [DONE]\n\n");
  }

  private static String chunk(String members) {
    return "data: " + completion("chat.completion.chunk", members) + "\n\n";
  }

  private static String completion(String object, String members) {
    return "{'id':'chatcmpl-B9MBs8CjcvOU2jLn4n570S5qMJKcT','object':'%s','created':1741569952,'model':'%s','service_tier':'default','system_fingerprint':'fp_44709d6fcb',%s}"
        .formatted(object, GPT, members);
  }

  private static String openAiUsage(int words) {
    return "'usage':{'prompt_tokens':%d,'completion_tokens':%d,'total_tokens':%d,'prompt_tokens_details':{'cached_tokens':0},'completion_tokens_details':{'reasoning_tokens':0}}"
        .formatted(INPUT_TOKENS, words, INPUT_TOKENS + words);
  }

  static Reply gemini(int words) {
    return new Reply(JSON, candidate(text(words), true, words));
  }

  /** Each chunk has the counts so far. */
  static Reply geminiStream(int words) {
    return new Reply(
        EVENTS,
        each(words, i -> "data: " + candidate(word(i), i + 1 == words, i + 1) + "\r\n\r\n"));
  }

  private static String candidate(String text, boolean last, int words) {
    return "{'candidates': [{'content': {'parts': [{'text': '%s'}],'role': 'model'},%s'index': 0}],'usageMetadata': {'promptTokenCount': %d,'candidatesTokenCount': %d,'totalTokenCount': %d,'promptTokensDetails': [{'modality': 'TEXT','tokenCount': %3$d}]},'modelVersion': '%6$s','responseId': 'mAitaLmkHPPlz7IPvtfUqQ4'}"
        .formatted(
            text,
            last ? "'finishReason': 'STOP'," : "",
            INPUT_TOKENS,
            words,
            INPUT_TOKENS + words,
            GEMINI);
  }

  static Reply bedrock(int words) {
    return new Reply(
        JSON,
        "{'output':{'message':{'role':'assistant','content':[{'text':'%s'}]}},'stopReason':'end_turn',%s}"
            .formatted(text(words), bedrockUsage(words)));
  }

  static Reply bedrockStream(int words) {
    String delta = "{'contentBlockIndex':0,'delta':{'text':'%s'},'p':'%s'}";
    ByteArrayOutputStream frames = new ByteArrayOutputStream();
    frames.writeBytes(frame("messageStart", "{'role':'assistant'}"));
    for (int i = 0; i < words; i++) {
      frames.writeBytes(frame("contentBlockDelta", delta.formatted(word(i), padding(i))));
    }
    frames.writeBytes(frame("contentBlockStop", "{'contentBlockIndex':0}"));
    frames.writeBytes(frame("messageStop", "{'stopReason':'end_turn'}"));
    frames.writeBytes(frame("metadata", "{" + bedrockUsage(words) + "}"));
    return new Reply("application/vnd.amazon.eventstream", ByteBuffer.wrap(frames.toByteArray()));
  }

  private static String bedrockUsage(int words) {
    return "'metrics':{'latencyMs':800},'usage':{'inputTokens':%d,'outputTokens':%d,'totalTokens':%d}"
        .formatted(INPUT_TOKENS, words, INPUT_TOKENS + words);
  }

  private static byte[] frame(String type, String script) {
    Map<String, HeaderValue> headers =
        Map.of(
            ":message-type", HeaderValue.fromString("event"),
            ":event-type", HeaderValue.fromString(type),
            ":content-type", HeaderValue.fromString(JSON));
    return BinaryUtils.copyBytesFrom(new Message(headers, json(script)).toByteBuffer());
  }

  private static String word(int index) {
    return WORDS.get(index % WORDS.size());
  }

  private static String padding(int index) {
    return PADDING.substring(0, index * 7 % 16);
  }

  private static String each(int words, IntFunction<String> piece) {
    return IntStream.range(0, words).mapToObj(piece).collect(joining());
  }

  private static byte[] json(String script) {
    return script.replace('\'', '"').getBytes(UTF_8);
  }
}
