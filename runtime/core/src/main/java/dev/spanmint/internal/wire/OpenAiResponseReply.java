package dev.spanmint.internal.wire;

import dev.spanmint.content.Json;
import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import dev.spanmint.usage.Unpriced;
import dev.spanmint.usage.Usage;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a response of the Responses API, or the events that it is streamed as. */
final class OpenAiResponseReply extends Reply {
  private static final Set<String> RUNNING = Set.of("queued", "in_progress");

  /** Calls that cost no more than their tokens, or whose fee is counted. */
  private static final Set<String> PRICED_TOOLS =
      Set.of(
          "web_search_call", "mcp_call", "tool_search_call", "multi_agent_call", "function_call");

  /** With any other model, the preview of web search costs more than the listed rate. */
  private static final Pattern REASONING_MODEL = Pattern.compile("(gpt-[5-9]|o\\d)(?!.*-chat)");

  private Usage counts = Usage.UNKNOWN;
  private long searches;
  private long streamedSearches;
  private boolean previewSearch;
  private boolean otherCharge;
  private boolean background;
  private @Nullable String reason;
  private boolean streamed;

  OpenAiResponseReply(Output output) {
    super(output);
  }

  @Override
  public Set<String> unused() {
    return Set.of("instructions");
  }

  @Override
  public void whole(Tree response) {
    OpenAiShared.identify(response, this);
    // A compaction has no status, and repeats what it keeps of the input before its own item.
    boolean compaction = response.get("object").text("").equals("response.compaction");
    List<Tree> items =
        response.get("output").items().stream()
            .filter(item -> !compaction || item.type().equals("compaction"))
            .toList();
    reason = compaction ? "stop" : reasonOf(response);
    boolean running = RUNNING.contains(response.get("status").text(""));
    background |= Boolean.TRUE.equals(response.get("background").value()) || (running && !streamed);
    hasWholeOutput |= !items.isEmpty();
    counts = running ? Usage.UNKNOWN : OpenAiUsage.read(response.get("usage"), model, hasOutput());
    previewSearch |=
        response.get("tools").items().stream()
            .anyMatch(tool -> tool.type().startsWith("web_search_preview"));
    readTools(items, response.get("tool_usage"));
    failIfAny(response.get("error"));
    if (UNFINISHED.equals(reason)) {
      failWith(response.get("error"));
    }
    if (output.isWanted() && !items.isEmpty()) {
      List<Part> parts =
          items.stream().flatMap(item -> OpenAiResponseItems.parts(item).stream()).toList();
      output.set(List.of(Message.of("assistant", parts)));
    }
  }

  @Override
  public void event(Tree event) {
    streamed = true;
    if (event.get("response").isPresent()) {
      whole(event.get("response"));
    }
    long item = event.get("output_index").count(0);
    String delta = event.get("delta").nonEmptyText();
    switch (event.type()) {
      case "response.output_text.delta" -> output.append(0, item, delta, Part::text);
      case "response.refusal.delta" -> output.append(0, item, delta, OpenAiParts::refusal);
      case "response.reasoning_text.delta", "response.reasoning_summary_text.delta" ->
          output.append(0, item, delta, Part::reasoning);
      case "response.output_item.added" -> openToolCall(item, event.get("item"));
      case "response.output_item.done" -> readTool(event.get("item"));
      case "response.audio.delta", "response.image_generation_call.partial_image" ->
          output.otherOutput();
      case "error" -> failWith(event.get("error").or(event));
      default -> output.append(0, item, delta);
    }
  }

  private void openToolCall(long index, Tree item) {
    String callId = item.get("call_id").text();
    String name = item.get("name").text();
    if (callId != null && name != null) {
      output.open(0, index, json -> Part.toolCall(callId, name, new Json(json)));
      output.otherOutput();
    }
  }

  private void readTools(List<Tree> items, Tree counted) {
    long listed = items.stream().filter(OpenAiResponseReply::isWebSearch).count();
    long stated = counted.at("web_search.num_requests").count(0);
    searches = stated != 0 ? stated : Math.max(listed, streamedSearches);
    otherCharge |=
        counted.at("image_gen.total_tokens").count(0) != 0
            || items.stream().anyMatch(OpenAiResponseReply::hasOwnFee);
  }

  /** Some gateways leave the items out of the last event. */
  private void readTool(Tree item) {
    streamedSearches += isWebSearch(item) ? 1 : 0;
    otherCharge |= hasOwnFee(item);
  }

  @Override
  public boolean isQueued() {
    return background && reason == null && errorType == null;
  }

  @Override
  public boolean isComplete() {
    return reason != null;
  }

  @Override
  public List<String> finishReasons() {
    return reason != null ? List.of(reason) : streamed ? List.of(UNFINISHED) : List.of();
  }

  @Override
  public Usage usage() {
    Usage usage = searches == 0 ? counts : counts.with(Usage.Count.WEB_SEARCHES, searches);
    boolean dearerSearch =
        searches > 0
            && previewSearch
            && (model == null || !REASONING_MODEL.matcher(model).lookingAt());
    return OpenAiShared.inItsTier(usage, this)
        .unpriced(otherCharge || dearerSearch ? Unpriced.OTHER_CHARGE : null);
  }

  /** Returns null while the response is queued or in progress. */
  private static @Nullable String reasonOf(Tree response) {
    return switch (response.get("status").text("")) {
      case "completed" ->
          response.get("output").items().stream().anyMatch(OpenAiResponseItems::isToolCall)
              ? "tool_call"
              : "stop";
      case "incomplete", "cancelled" ->
          response.get("incomplete_details").get("reason").text("interrupted");
      case "failed" -> UNFINISHED;
      default -> null;
    };
  }

  /** Any other tool that the provider runs is taken to have a fee, as most do. */
  private static boolean hasOwnFee(Tree item) {
    return OpenAiResponseItems.isToolCall(item)
        ? item.get("environment").type().startsWith("container")
        : item.type().endsWith("_call") && !PRICED_TOOLS.contains(item.type());
  }

  /** Opening a page, or looking within one, is not a search. */
  private static boolean isWebSearch(Tree item) {
    return item.type().equals("web_search_call")
        && item.get("action").get("type").text("search").equals("search");
  }
}
