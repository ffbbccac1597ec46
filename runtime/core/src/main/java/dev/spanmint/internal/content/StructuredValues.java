package dev.spanmint.internal.content;

import io.opentelemetry.api.common.KeyValue;
import io.opentelemetry.api.common.Value;
import io.opentelemetry.api.common.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Shows OpenTelemetry's structured values as parsed JSON, reading no more than could be written.
 */
final class StructuredValues {
  private final Capture capture;
  private int membersLeft;

  StructuredValues(Capture capture) {
    this.capture = capture;
    membersLeft = capture.parseWindow();
  }

  Object parsed(Value<?> value, int depth) {
    Object inner = value.getValue();
    if (inner == null) {
      return Literal.NULL;
    } else if (inner instanceof String text) {
      return new JsonText.Text(text, true);
    } else if (!(inner instanceof List<?> list)) {
      return JdkValues.simplify(inner);
    } else if (depth >= Place.MAX_DEPTH) {
      capture.lose();
      return new Note(TextNode.ELLIPSIS);
    } else if (value.getType() == ValueType.ARRAY) {
      return new JsonText.Items(
          JdkValues.view(list.size(), i -> parsed((Value<?>) list.get(i), depth + 1)));
    } else {
      return members(list, depth);
    }
  }

  private JsonText.Members members(List<?> keyValues, int depth) {
    Map<String, Object> members = new LinkedHashMap<>();
    for (Object each : keyValues) {
      if (membersLeft == 0) {
        capture.lose();
        break;
      }
      membersLeft--;
      KeyValue member = (KeyValue) each;
      members.put(member.getKey(), parsed(member.getValue(), depth + 1));
    }
    return new JsonText.Members(members);
  }
}
