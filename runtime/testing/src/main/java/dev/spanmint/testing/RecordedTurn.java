package dev.spanmint.testing;

import dev.spanmint.sdk.TraceTreeExporter;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** A turn that has ended: the spans of one trace, whichever library made them. */
public final class RecordedTurn {
  private final List<SpanData> spans;
  private final List<SpanNode> nodes;
  private final List<ModelCall> modelCalls;
  private final Bill bill;

  RecordedTurn(List<SpanData> spans) {
    this.spans = spans;
    nodes = SpanNode.link(spans);
    modelCalls = ModelCall.in(nodes);
    bill = new Bill(nodes, modelCalls);
  }

  /** Returns the spans, in the order that they started. */
  public List<SpanData> spans() {
    return spans;
  }

  /** Returns the spans that ended in an error. */
  public List<SpanData> failedSpans() {
    return spans.stream()
        .filter(span -> span.getStatus().getStatusCode() == StatusCode.ERROR)
        .toList();
  }

  /** Returns the calls of tools, those of sub-agents too, in the order that they started. */
  public List<ToolCall> toolCalls() {
    return ToolCall.in(nodes);
  }

  /** Returns the number of model calls, failed ones too. Nested spans for one call are one. */
  public int modelCalls() {
    return modelCalls.size();
  }

  /** Returns the input tokens, cached ones included, unless a call's usage is unknown. */
  public OptionalLong inputTokens() {
    return bill.hasAllTokens ? OptionalLong.of(bill.input) : OptionalLong.empty();
  }

  /** Returns the output tokens, reasoning included, unless a call's usage is unknown. */
  public OptionalLong outputTokens() {
    return bill.hasAllTokens ? OptionalLong.of(bill.output) : OptionalLong.empty();
  }

  /** Returns the cost of models, tools and retrievals in US dollars, unless part is unknown. */
  public OptionalDouble costUsd() {
    return bill.hasAllCosts
        ? OptionalDouble.of(bill.dollars.doubleValue())
        : OptionalDouble.empty();
  }

  List<Shape> shape() {
    return Shape.of(nodes.stream().filter(node -> node.parent == null).toList());
  }

  /** Returns the tree, as {@link TraceTreeExporter} prints it. */
  @Override
  public String toString() {
    StringBuilder tree = new StringBuilder();
    try (TraceTreeExporter exporter = TraceTreeExporter.create(tree)) {
      exporter.export(spans);
    }
    return tree.toString().stripTrailing();
  }
}
