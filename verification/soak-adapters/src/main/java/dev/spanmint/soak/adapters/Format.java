package dev.spanmint.soak.adapters;

import java.util.List;

/**
 * A provider's replies, in the notation of replies.txt. {@code $in} stands for the input tokens,
 * and {@code $all} for one more.
 *
 * @param opening the events up to the first text
 * @param closing the rest of a stream
 */
record Format(String name, String whole, List<String> opening, List<String> closing) {
  private static final String OPENAI_START = "{'id':'c','created':1,'model':'m','choices':";
  private static final String OPENAI_END =
      "'usage':{'prompt_tokens':$in,'completion_tokens':1,'total_tokens':$all}}";
  private static final String GEMINI_TEXT =
      "{'modelVersion':'m','candidates':[{'content':{'role':'model','parts':[{'text':'Hi'}]}";
  private static final String GEMINI_WHOLE =
      GEMINI_TEXT
          + ",'finishReason':'STOP'}],'usageMetadata':"
          + "{'promptTokenCount':$in,'candidatesTokenCount':1,'totalTokenCount':$all}}";
  private static final String CONVERSE_END =
      "'metrics':{'latencyMs':1},'usage':{'inputTokens':$in,'outputTokens':1,'totalTokens':$all}}";

  static final Format OPENAI = openAi("'content':'Hi'", "stop");
  static final Format OPENAI_TOOL_CALL =
      openAi(
          "'tool_calls':[{'index':0,'id':'1','type':'function',"
              + "'function':{'name':'t','arguments':'{\\'turn\\':$number}'}}]",
          "tool_calls");
  static final Format ANTHROPIC =
      new Format(
          "anthropic",
          "{'id':'c','model':'m','stop_reason':'end_turn','content':[{'type':'text','text':'Hi'}],"
              + "'usage':{'input_tokens':$in,'output_tokens':1}}",
          List.of(
              "{'type':'message_start','message':{'id':'c','model':'m','content':[],"
                  + "'usage':{'input_tokens':0,'output_tokens':1}}}",
              "{'type':'content_block_start','index':0,'content_block':{'type':'text','text':'Hi'}}"),
          List.of(
              "{'type':'message_delta','delta':{'stop_reason':'end_turn'},"
                  + "'usage':{'input_tokens':$in,'output_tokens':1}}",
              "{'type':'message_stop'}"));
  static final Format GEMINI =
      new Format("gemini", GEMINI_WHOLE, List.of(GEMINI_TEXT + "}]}"), List.of(GEMINI_WHOLE));
  static final Format CONVERSE =
      new Format(
          "converse",
          "{'output':{'message':{'role':'assistant','content':[{'text':'Hi'}]}},"
              + "'stopReason':'end_turn',"
              + CONVERSE_END,
          List.of(
              "{'messageStart':{'role':'assistant'}}",
              "{'contentBlockDelta':{'contentBlockIndex':0,'delta':{'text':'Hi'}}}"),
          List.of(
              "{'messageStop':{'stopReason':'end_turn'}}", "{'metadata':{" + CONVERSE_END + "}"));

  private static Format openAi(String message, String finish) {
    String said = "{'role':'assistant'," + message + "}";
    String finished = ",'finish_reason':'" + finish + "'}],";
    return new Format(
        "openai-chat",
        OPENAI_START + "[{'index':0,'message':" + said + finished + OPENAI_END,
        List.of(OPENAI_START + "[{'index':0,'delta':" + said + "}]}"),
        List.of(OPENAI_START + "[{'index':0,'delta':{}" + finished + OPENAI_END, "[DONE]"));
  }
}
