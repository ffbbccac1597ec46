package dev.spanmint.samples.spring;

import dev.spanmint.annotations.Tool;
import dev.spanmint.samples.kit.Latency;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.stereotype.Service;

@Service
class OrderTools {
  @Tool
  @org.springframework.ai.tool.annotation.Tool(description = "Where an order is now")
  String track(@ToolParam(description = "The order's number") String order) {
    Latency.pause(120);
    return "Order " + order + " left the depot this morning";
  }
}
