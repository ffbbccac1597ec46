package dev.spanmint.internal.wire;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OUTPUT_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_CHOICE_COUNT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_FREQUENCY_PENALTY;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MAX_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_PRESENCE_PENALTY;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_SEED;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_STOP_SEQUENCES;

import dev.spanmint.content.Message;
import dev.spanmint.semconv.GenAiAttributes.GenAiOutputTypeValues;
import dev.spanmint.semconv.GenAiAttributes.OpenaiApiTypeValues;
import java.util.Set;

/** OpenAI's Chat Completions and its older Completions, which many other servers speak too. */
public final class OpenAiChat implements Format {
  @Override
  public Set<String> requestContent() {
    return Set.of("messages", "tools");
  }

  @Override
  public Request request(Tree body) {
    Tree prompt = body.get("prompt");
    String api = prompt.isPresent() ? null : OpenaiApiTypeValues.CHAT_COMPLETIONS;
    Request request =
        OpenAiShared.request(body, api, body.get("response_format"))
            .count(
                GEN_AI_REQUEST_MAX_TOKENS,
                body.get("max_completion_tokens").or(body.get("max_tokens")))
            .number(GEN_AI_REQUEST_FREQUENCY_PENALTY, body.get("frequency_penalty"))
            .number(GEN_AI_REQUEST_PRESENCE_PENALTY, body.get("presence_penalty"))
            .count(GEN_AI_REQUEST_SEED, body.get("seed"))
            .texts(GEN_AI_REQUEST_STOP_SEQUENCES, body.get("stop"));
    if (body.get("n").count(1) != 1) {
      request.count(GEN_AI_REQUEST_CHOICE_COUNT, body.get("n"));
    }
    if (body.get("modalities").texts().contains("audio")) {
      request.text(GEN_AI_OUTPUT_TYPE, GenAiOutputTypeValues.SPEECH);
    }
    request.reasoningLevel = body.get("reasoning_effort").text();
    request.messages =
        prompt.isPresent()
            ? prompt.texts().stream().map(Message::user).toList()
            : body.get("messages").map(OpenAiChatMessages::message);
    return request;
  }

  @Override
  public Reply reply(Output output) {
    return new OpenAiChatReply(output);
  }
}
