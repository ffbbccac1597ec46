package dev.spanmint.springai;

import java.util.List;
import java.util.stream.Collectors;
import org.springframework.ai.chat.client.ChatClient;

/** Replies in OpenAI's format, and a way to ask for them. */
final class Turns {
  private Turns() {}

  static String whole(String message, String finish, int input) {
    return "{'id':'c%d','created':1,'model':'gpt-5','choices':[{'index':0,'message':{'role':'assistant',%s},'finish_reason':'%s'}],%s}"
        .formatted(input, message, finish, usage(input));
  }

  static List<String> events(String delta, String finish, int input) {
    String start = "{'id':'c" + input + "','created':1,'model':'gpt-5',";
    return List.of(
        start + "'choices':[{'index':0,'delta':{'role':'assistant'," + delta + "}}]}",
        start + "'choices':[{'index':0,'delta':{},'finish_reason':'" + finish + "'}]}",
        start + "'choices':[]," + usage(input) + "}",
        "[DONE]");
  }

  private static String usage(int input) {
    return "'usage':{'prompt_tokens':%d,'completion_tokens':10,'total_tokens':%d,'prompt_tokens_details':{'cached_tokens':1660}}"
        .formatted(input, input + 10);
  }

  static String answer(ChatClient.ChatClientRequestSpec request, boolean streamed) {
    return streamed
        ? request.stream().content().collect(Collectors.joining()).block()
        : request.call().content();
  }
}
