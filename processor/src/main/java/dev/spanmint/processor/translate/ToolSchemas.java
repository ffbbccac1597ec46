package dev.spanmint.processor.translate;

import dev.spanmint.processor.model.SpanDeclaration;
import dev.spanmint.processor.model.ToolSchema;
import dev.spanmint.processor.view.ValueView;
import dev.spanmint.processor.view.ValueView.Slot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Derives the JSON Schema of a tool's arguments from its signature. */
public final class ToolSchemas {
  /** Bounds a class that nests itself with ever new type arguments. */
  private static final int MOST_NESTINGS = 3;

  /** The annotations of other frameworks that describe a value, with the element that does. */
  private static final Map<String, List<String>> DESCRIPTIONS =
      Map.of(
          "org.springframework.ai.tool.annotation.ToolParam", List.of("description"),
          "dev.langchain4j.agent.tool.P", List.of("description", "value"),
          "com.fasterxml.jackson.annotation.JsonPropertyDescription", List.of("value"));

  private final Map<Object, String> pointers = new HashMap<>();
  private final List<String> enclosing = new ArrayList<>();

  private ToolSchemas() {}

  /** The definition of a tool with these inputs. */
  public static ToolSchema of(SpanDeclaration span, List<Slot> slots) {
    return new ToolSchema(
        span.value("name").orElseThrow(),
        span.value("description"),
        Json.write(new ToolSchemas().object(slots, "#")));
  }

  private Map<String, Object> object(List<Slot> slots, String pointer) {
    Map<String, Object> properties = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    for (Slot slot : slots) {
      Map<String, Object> schema =
          schema(slot.type(), pointer + "/properties/" + Json.fragment(slot.name()));
      description(slot).ifPresent(text -> schema.put("description", text));
      properties.put(slot.name(), schema);
      if (isRequired(slot)) {
        required.add(slot.name());
      }
    }
    Map<String, Object> schema = Json.object("type", "object", "properties", properties);
    if (!required.isEmpty()) {
      schema.put("required", required);
    }
    return schema;
  }

  private Map<String, Object> schema(ValueView type, String pointer) {
    return ScalarSchemas.of(type)
        .or(() -> type.arrayElement().map(item -> array(item, pointer)))
        .orElseGet(() -> nested(type, pointer));
  }

  private Map<String, Object> nested(ValueView type, String pointer) {
    String name = type.className();
    // The JDK's containers nest only as deep as they are written.
    if (Collections.frequency(enclosing, name) >= MOST_NESTINGS && !name.startsWith("java.util.")) {
      return Json.object();
    }
    enclosing.add(name);
    Map<String, Object> schema = declared(type, pointer);
    enclosing.remove(enclosing.size() - 1);
    return schema;
  }

  private Map<String, Object> declared(ValueView type, String pointer) {
    return type.argumentOf("java.util.Optional", 0)
        .map(held -> schema(held, pointer))
        .or(() -> type.argumentOf("java.util.Collection", 0).map(item -> array(item, pointer)))
        .or(() -> type.argumentOf("java.util.Map", 1).map(values -> map(values, pointer)))
        .or(() -> type.constants().map(names -> Json.object("type", "string", "enum", names)))
        .orElseGet(() -> structure(type, pointer));
  }

  /** A type that occurs again refers to its first occurrence, which also ends recursion. */
  private Map<String, Object> structure(ValueView type, String pointer) {
    Optional<List<Slot>> parts = type.parts();
    if (parts.isEmpty() && type.cases().isEmpty()) {
      return Json.object("type", "object");
    }
    String first = pointers.putIfAbsent(type.identity(), pointer);
    if (first != null) {
      return Json.object("$ref", first);
    } else if (parts.isPresent()) {
      return object(parts.get(), pointer);
    }
    List<Object> cases = new ArrayList<>();
    for (ValueView subtype : type.cases()) {
      cases.add(schema(subtype, pointer + "/anyOf/" + cases.size()));
    }
    return Json.object("anyOf", cases);
  }

  private Map<String, Object> array(ValueView item, String pointer) {
    return Json.object("type", "array", "items", schema(item, pointer + "/items"));
  }

  private Map<String, Object> map(ValueView values, String pointer) {
    Object schema = schema(values, pointer + "/additionalProperties");
    return Json.object("type", "object", "additionalProperties", schema);
  }

  private static Optional<String> description(Slot slot) {
    return slot.annotations().stream()
        .flatMap(use -> DESCRIPTIONS.getOrDefault(use.name(), List.of()).stream().map(use::text))
        .filter(text -> !text.isEmpty())
        .findFirst();
  }

  private static boolean isRequired(Slot slot) {
    return !slot.type().className().startsWith("java.util.Optional")
        && !slot.isOptional()
        && slot.annotations().stream()
            .noneMatch(
                use ->
                    use.name().endsWith(".Nullable")
                        || (DESCRIPTIONS.containsKey(use.name()) && use.says("required", false)));
  }
}
