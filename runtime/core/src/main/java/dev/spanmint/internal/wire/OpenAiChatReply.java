package dev.spanmint.internal.wire;

import dev.spanmint.content.Json;
import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import dev.spanmint.usage.Unpriced;
import dev.spanmint.usage.Usage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads a chat completion, or the chunks that it is streamed as. */
final class OpenAiChatReply extends Reply {
  private static final int MAX_CHOICES = 1_024;
  private static final String RUNNING = "";
  private static final Pattern SEARCH_MODEL = Pattern.compile("-search-(preview|api)");

  /** Where a stream puts the pieces of a tool call. Some servers put all calls at index 0. */
  private record Slot(long choice, long index) {}

  private record ToolCall(long index, String id) {}

  private final Map<Long, String> finishReasons = new TreeMap<>();
  private final Map<Slot, ToolCall> latestCalls = new HashMap<>();
  private Usage counts = Usage.UNKNOWN;

  /** Some servers give running counts with each chunk, which fall short if the stream is cut. */
  private boolean countsAreCurrent;

  private boolean countsAreLast;
  private boolean searched;
  private boolean otherCharge;

  OpenAiChatReply(Output output) {
    super(output);
  }

  @Override
  public Set<String> unused() {
    return Set.of("prompt_logprobs", "prompt_token_ids");
  }

  @Override
  public void whole(Tree completion) {
    List<Tree> choices = completion.get("choices").items();
    hasWholeOutput = choices.stream().anyMatch(choice -> says(said(choice, "message")));
    readSummary(completion, "message");
    readUsage(completion);
    countsAreLast = true;
    output.set(completion.get("choices").map(OpenAiChatReply::message));
  }

  @Override
  public void event(Tree chunk) {
    List<Tree> choices = chunk.get("choices").items();
    for (Tree choice : choices) {
      readDelta(choice.get("index").count(0), said(choice, "delta"));
    }
    readSummary(chunk, "delta");
    countsAreCurrent &= !output.hasGrown();
    if (readUsage(chunk)) {
      countsAreLast = choices.isEmpty() && counts.output() > 0;
    }
  }

  private static Message message(Tree choice) {
    return OpenAiChatMessages.message(said(choice, "message"))
        .withFinishReason(choice.get("finish_reason").text(UNFINISHED));
  }

  /** A choice of the older Completions API has only a text. */
  private static Tree said(Tree choice, String member) {
    Tree message = choice.get(member);
    String text = message.isPresent() ? null : choice.get("text").text();
    return text == null ? message : new Tree(Map.of("content", text));
  }

  private static boolean says(Tree message) {
    return message.get("content").items().stream().anyMatch(part -> !"".equals(part.value()))
        || OpenAiChatMessages.reasoning(message) != null
        || !OpenAiChatMessages.toolCalls(message).isEmpty();
  }

  private void readSummary(Tree reply, String message) {
    OpenAiShared.identify(reply, this);
    failIfAny(reply.get("error").or(reply.at("x_groq.error")));
    for (Tree choice : reply.get("choices").items()) {
      long index = choice.get("index").count(0);
      String reason = choice.get("finish_reason").text(RUNNING);
      if (index < MAX_CHOICES) {
        finishReasons.merge(index, reason, (old, newer) -> newer.equals(RUNNING) ? old : newer);
      }
      failIfAny(choice.get("error"));
      if (reason.equals(UNFINISHED)) {
        failWith(Tree.ABSENT);
      }
      readCharges(choice.get(message));
    }
  }

  /** Groq lists the tools that it ran, and gateways the images that a model drew. */
  private void readCharges(Tree message) {
    searched |= message.get("annotations").map(Tree::type).contains("url_citation");
    otherCharge |=
        !message.get("executed_tools").items().isEmpty()
            || !message.get("images").items().isEmpty();
  }

  /** Moonshot streams its usage inside a choice, and Groq under a name of its own. */
  private boolean readUsage(Tree reply) {
    List<Tree> choices = reply.get("choices").items();
    Tree inChoice = choices.size() == 1 ? choices.get(0).get("usage") : Tree.ABSENT;
    for (Tree place : List.of(reply.get("usage"), reply.at("x_groq.usage"), inChoice)) {
      Usage newer = OpenAiUsage.read(place, model, hasOutput());
      if (!newer.isKnown() && newer.statedCost() > 0 && countsAreCurrent) {
        // A cost may follow the counts in a chunk of its own.
        counts = counts.withStatedCost(newer.statedCost());
        return true;
      }
      if (newer.isKnown() || newer.statedCost() > 0) {
        // A gateway in front of Claude may give the input first, and only the output last.
        boolean outputAlone = newer.input() < 0 && counts.input() > 0;
        counts =
            outputAlone
                ? counts
                    .with(Usage.Count.OUTPUT, newer.output())
                    .with(Usage.Count.REASONING, newer.get(Usage.Count.REASONING))
                    .withStatedCost(newer.statedCost())
                    .unpriced(newer.unpricedReason())
                : newer;
        countsAreCurrent = true;
        return true;
      }
    }
    return false;
  }

  private void readDelta(long choice, Tree delta) {
    Tree audio = delta.get("audio");
    output.append(choice, "reasoning", OpenAiChatMessages.reasoning(delta), Part::reasoning);
    for (Tree part : delta.get("content").items()) {
      output.append(choice, "reasoning", OpenAiParts.thinking(part), Part::reasoning);
      output.append(choice, "text", part.get("text").or(part).text(), Part::text);
    }
    output.append(choice, "text", audio.get("transcript").text(), Part::text);
    output.append(choice, "refusal", delta.get("refusal").text(), OpenAiParts::refusal);
    if (audio.get("data").isPresent()) {
      output.otherOutput();
    }
    for (Tree call : OpenAiChatMessages.toolCalls(delta)) {
      readToolCall(choice, call);
    }
  }

  /** A piece with a name and a new id starts a call. Any other adds to the last at its index. */
  private void readToolCall(long choice, Tree piece) {
    Tree function = OpenAiChatMessages.function(piece);
    String name = function.get("name").text("");
    String callId = piece.get("id").nonEmptyText();
    Slot slot = new Slot(choice, piece.get("index").count(0));
    ToolCall call = latestCalls.get(slot);
    if (call == null || (callId != null && (!name.isEmpty() || !piece.get("index").isPresent()))) {
      call = new ToolCall(slot.index(), piece.get("id").text(""));
    }
    if (output.hasRoom()) {
      latestCalls.put(slot, call);
    }
    output.open(
        choice, call, json -> Part.toolCall(callId, name, json.isEmpty() ? null : new Json(json)));
    output.append(choice, call, function.get("arguments").or(function.get("input")).text());
    if (!name.isEmpty()) {
      output.otherOutput();
    }
  }

  @Override
  public String finishReason(long choice) {
    String reason = finishReasons.getOrDefault(choice, RUNNING);
    return reason.equals(RUNNING) ? UNFINISHED : reason;
  }

  @Override
  public boolean isComplete() {
    return !finishReasons.isEmpty() && !finishReasons.containsValue(RUNNING);
  }

  @Override
  public List<String> finishReasons() {
    return finishReasons.keySet().stream().map(this::finishReason).toList();
  }

  @Override
  public Usage usage() {
    if (!countsAreCurrent || !(countsAreLast || isComplete())) {
      return OpenAiShared.inItsTier(Usage.of(counts.input(), -1), this);
    }
    // OpenAI's search models charge for a search with each call, and do not count it.
    boolean uncountedSearch =
        (searched || (model != null && SEARCH_MODEL.matcher(model).find()))
            && counts.get(Usage.Count.WEB_SEARCHES) == 0;
    return OpenAiShared.inItsTier(counts, this)
        .unpriced(otherCharge || uncountedSearch ? Unpriced.OTHER_CHARGE : null);
  }
}
