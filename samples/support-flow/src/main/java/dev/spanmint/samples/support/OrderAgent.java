package dev.spanmint.samples.support;

import com.anthropic.client.AnthropicClient;
import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.Tool;
import dev.spanmint.annotations.ToolCallId;
import dev.spanmint.samples.kit.Latency;
import dev.spanmint.samples.kit.ToolLoop;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.util.concurrent.Executor;

/** A sub-agent on a cheaper model, whose tools run in parallel. */
@Agent(name = "order-agent")
public class OrderAgent {

  private final AnthropicClient claude;
  private final Executor executor;

  public OrderAgent(AnthropicClient claude, Executor executor) {
    this.claude = claude;
    this.executor = executor;
  }

  public String investigate(String order) {
    return new ToolLoop(claude, "claude-haiku-4-5")
        .tool("get_order", "order", this::getOrder)
        .tool("track_parcel", "order", this::trackParcel)
        .inParallelOn(executor)
        .answer("Find out where order " + order + " is.");
  }

  @Tool(name = "get_order", description = "What the warehouse knows of an order")
  String getOrder(@ToolCallId String callId, String order) {
    Latency.pause(250);
    return "Order " + order + " left the warehouse on Monday.";
  }

  /** The sample's one failure. The model is told, and the turn goes on. */
  @Tool(name = "track_parcel", description = "Where the carrier last saw an order's parcel")
  String trackParcel(@ToolCallId String callId, String order) {
    Latency.pause(400);
    throw new UncheckedIOException(new SocketTimeoutException("No news of " + order));
  }
}
