package dev.spanmint.internal.content;

import dev.spanmint.content.ToolDefinition;
import java.util.List;

/** Tool definitions. When they do not all fit, more names are worth more than whole schemas. */
final class ToolNodes {
  private final ValueNodes values;
  private final Capture capture;

  ToolNodes(ValueNodes values) {
    this.values = values;
    this.capture = values.capture;
  }

  Node list(List<ToolDefinition> tools) {
    return ContainerNode.overview(
        capture, Sources.skippingFaults(tools, false, capture, this::definition));
  }

  private Node definition(ToolDefinition tool) {
    Shape shape =
        new Shape(capture, Place.ROOT).label("type", "function").label("name", tool.name());
    if (tool.description() != null) {
      shape.text("description", tool.description());
    }
    String schema = tool.parametersSchema();
    if (schema != null) {
      boolean parsable = schema.length() <= capture.parseWindow();
      if (parsable && JsonText.parse(schema, capture) instanceof JsonText.Members members) {
        shape.with("parameters", new SchemaNode(values.node(members, Place.ROOT)));
      } else {
        capture.lose();
      }
    }
    return shape.build();
  }

  /** Null until the whole schema fits: half a schema would describe other arguments. */
  private static final class SchemaNode extends Node {
    private final Node schema;

    SchemaNode(Node schema) {
      this.schema = schema;
      size = Literal.NULL.json().length();
      growTo(size);
    }

    @Override
    void growTo(int maxSize) {
      schema.grow(Math.max(0, maxSize - schema.size));
      if (schema.complete && schema.size <= maxSize) {
        size = schema.size;
        complete = true;
      }
    }

    @Override
    void write(StringBuilder out) {
      if (complete) {
        schema.write(out);
      } else {
        out.append(Literal.NULL.json());
      }
    }
  }
}
