package dev.spanmint.samples.kit;

import static java.util.stream.Collectors.joining;

import com.anthropic.client.AnthropicClient;
import com.anthropic.core.JsonValue;
import com.anthropic.models.messages.ContentBlockParam;
import com.anthropic.models.messages.Message;
import com.anthropic.models.messages.MessageCreateParams;
import com.anthropic.models.messages.TextBlock;
import com.anthropic.models.messages.Tool;
import com.anthropic.models.messages.ToolResultBlockParam;
import com.anthropic.models.messages.ToolUseBlock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BinaryOperator;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * An ordinary tool-calling loop on the Anthropic client, which knows nothing of tracing: it asks
 * the model, runs the tools that it wants, and repeats until it answers.
 */
public final class ToolLoop {
  private static final int MAX_MODEL_CALLS = 10;

  private final AnthropicClient claude;
  private final MessageCreateParams.Builder request;
  private final Map<String, Function<ToolUseBlock, String>> tools = new HashMap<>();
  private Executor executor = Runnable::run;

  /** Starts a dialogue with {@code model}. */
  public ToolLoop(AnthropicClient claude, String model) {
    this.claude = claude;
    this.request = MessageCreateParams.builder().model(model).maxTokens(1024);
  }

  /** Sets the system prompt. */
  public ToolLoop system(String prompt) {
    request.system(prompt);
    return this;
  }

  /**
   * Offers a tool that has one string parameter.
   *
   * @param body takes the call's id and the argument. If it throws, the model is told.
   */
  public ToolLoop tool(String name, String parameter, BinaryOperator<String> body) {
    Tool.InputSchema.Properties properties =
        Tool.InputSchema.Properties.builder()
            .putAdditionalProperty(parameter, JsonValue.from(Map.of("type", "string")))
            .build();
    Tool.InputSchema schema =
        Tool.InputSchema.builder().properties(properties).addRequired(parameter).build();
    request.addTool(Tool.builder().name(name).inputSchema(schema).build());
    tools.put(name, call -> body.apply(call.id(), argument(call, parameter)));
    return this;
  }

  /** Runs the tools of one reply side by side on {@code executor}, not one by one. */
  public ToolLoop inParallelOn(Executor executor) {
    this.executor = executor;
    return this;
  }

  /** Returns the model's answer. A later question continues the dialogue. */
  public String answer(String question) {
    return answerUnless(() -> false, question).orElseThrow();
  }

  /** As {@link #answer}, but gives up if {@code stop} is true before a call of the model. */
  public Optional<String> answerUnless(BooleanSupplier stop, String question) {
    request.addUserMessage(question);
    for (int i = 0; i < MAX_MODEL_CALLS; i++) {
      if (stop.getAsBoolean()) {
        return Optional.empty();
      }
      Message reply = claude.messages().create(request.build());
      request.addMessage(reply);
      List<CompletableFuture<ContentBlockParam>> results =
          reply.content().stream()
              .flatMap(block -> block.toolUse().stream())
              .map(call -> CompletableFuture.supplyAsync(() -> run(call), executor))
              .toList();
      if (results.isEmpty()) {
        return Optional.of(
            reply.content().stream()
                .flatMap(block -> block.text().stream())
                .map(TextBlock::text)
                .collect(joining()));
      }
      request.addUserMessageOfContentBlockParams(
          results.stream().map(CompletableFuture::join).toList());
    }
    throw new IllegalStateException("No answer after " + MAX_MODEL_CALLS + " model calls");
  }

  private ContentBlockParam run(ToolUseBlock call) {
    ToolResultBlockParam.Builder result = ToolResultBlockParam.builder().toolUseId(call.id());
    try {
      result.content(tools.getOrDefault(call.name(), ToolLoop::refuse).apply(call));
    } catch (RuntimeException e) {
      result.isError(true).content(e.toString());
    }
    return ContentBlockParam.ofToolResult(result.build());
  }

  private static String refuse(ToolUseBlock call) {
    throw new IllegalArgumentException("There is no tool named " + call.name());
  }

  private static String argument(ToolUseBlock call, String parameter) {
    Map<?, ?> arguments = call._input().convert(Map.class);
    if (arguments != null && arguments.get(parameter) instanceof String argument) {
      return argument;
    }
    throw new IllegalArgumentException(call.name() + " needs the string " + parameter);
  }
}
