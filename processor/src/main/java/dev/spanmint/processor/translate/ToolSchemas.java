package dev.spanmint.processor.translate;

import dev.spanmint.processor.kotlin.KotlinMember;
import dev.spanmint.processor.model.SpanDeclaration;
import dev.spanmint.processor.model.ToolSchema;
import dev.spanmint.processor.read.AnnotationUse;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.DeclaredMethod;
import dev.spanmint.processor.read.DeclaredParameter;
import dev.spanmint.processor.read.Mirrors;
import dev.spanmint.processor.read.Property;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Derives the JSON Schema of a tool's arguments from its signature. */
final class ToolSchemas {
  /** Bounds a class that nests itself with ever new type arguments. */
  private static final int MOST_NESTINGS = 3;

  /** The annotations of other frameworks that describe a value, with the element that does. */
  private static final Map<String, List<String>> DESCRIPTIONS =
      Map.of(
          "org.springframework.ai.tool.annotation.ToolParam", List.of("description"),
          "dev.langchain4j.agent.tool.P", List.of("description", "value"),
          "com.fasterxml.jackson.annotation.JsonPropertyDescription", List.of("value"));

  private final Compilation compilation;
  private final Map<List<Object>, String> pointers = new HashMap<>();
  private final List<TypeElement> enclosing = new ArrayList<>();

  /** A member of a JSON object, and the declarations whose annotations describe it. */
  private record Slot(String name, TypeMirror type, List<Element> declarations) {}

  private ToolSchemas(Compilation compilation) {
    this.compilation = compilation;
  }

  static ToolSchema of(DeclaredMethod tool, Compilation compilation) {
    List<Slot> slots =
        tool.parameters().stream()
            .filter(DeclaredParameter::isInput)
            .map(each -> new Slot(each.label(), each.type(), List.of(each.element())))
            .toList();
    SpanDeclaration span = tool.span().declaration();
    return new ToolSchema(
        span.value("name").orElseThrow(),
        span.value("description"),
        Json.write(new ToolSchemas(compilation).object(slots, "#")));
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

  private Map<String, Object> schema(TypeMirror type, String pointer) {
    Optional<Map<String, Object>> scalar = ScalarSchemas.of(type);
    if (scalar.isPresent()) {
      return scalar.get();
    } else if (type.getKind() == TypeKind.ARRAY) {
      return array(Mirrors.children(type).get(0), pointer);
    } else if (Mirrors.kind(type) != TypeKind.DECLARED) {
      List<? extends TypeMirror> bounds = compilation.upperBounds(type);
      return bounds.isEmpty() ? Json.object() : schema(bounds.get(0), pointer);
    }
    TypeElement element = Mirrors.element(type);
    if (Collections.frequency(enclosing, element) >= MOST_NESTINGS && !isContainer(element)) {
      return Json.object();
    }
    enclosing.add(element);
    Map<String, Object> schema = declared((DeclaredType) type, pointer);
    enclosing.remove(enclosing.size() - 1);
    return schema;
  }

  /** The JDK's containers nest only as deep as they are written. */
  private static boolean isContainer(TypeElement element) {
    return element.getQualifiedName().toString().startsWith("java.util.");
  }

  private Map<String, Object> declared(DeclaredType type, String pointer) {
    TypeElement element = Mirrors.element(type);
    Map<String, DeclaredType> supertypes = compilation.supertypes(type);
    DeclaredType collection = supertypes.get("java.util.Collection");
    DeclaredType map = supertypes.get("java.util.Map");
    if (Mirrors.className(type).equals("java.util.Optional")) {
      return schema(compilation.typeArgument(type, 0), pointer);
    } else if (collection != null) {
      return array(compilation.typeArgument(collection, 0), pointer);
    } else if (map != null) {
      Object values = schema(compilation.typeArgument(map, 1), pointer + "/additionalProperties");
      return Json.object("type", "object", "additionalProperties", values);
    } else if (element.getKind() == ElementKind.ENUM) {
      return Json.object("type", "string", "enum", constants(element));
    } else if (Property.areOpenIn(element) || !compilation.permittedSubtypes(element).isEmpty()) {
      return structure(type, pointer);
    }
    return Json.object("type", "object");
  }

  /** A type that occurs again refers to its first occurrence, which also ends recursion. */
  private Map<String, Object> structure(DeclaredType type, String pointer) {
    String first = pointers.putIfAbsent(identity(type), pointer);
    TypeElement element = Mirrors.element(type);
    if (first != null) {
      return Json.object("$ref", first);
    } else if (Property.areOpenIn(element)) {
      return object(
          Property.of(element).stream()
              .map(
                  each ->
                      new Slot(each.name(), each.typeIn(type, compilation), each.declarations()))
              .toList(),
          pointer);
    }
    List<Object> cases = new ArrayList<>();
    for (TypeMirror subtype : compilation.permittedSubtypes(element)) {
      cases.add(schema(subtype, pointer + "/anyOf/" + cases.size()));
    }
    return Json.object("anyOf", cases);
  }

  private Map<String, Object> array(TypeMirror item, String pointer) {
    return Json.object("type", "array", "items", schema(item, pointer + "/items"));
  }

  private static List<Object> identity(TypeMirror type) {
    return Mirrors.parts(type).stream()
        .<Object>map(
            part -> List.of(part.getKind(), Mirrors.className(part), Mirrors.describe(part)))
        .toList();
  }

  private static List<String> constants(TypeElement type) {
    return type.getEnclosedElements().stream()
        .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
        .map(Mirrors::name)
        .toList();
  }

  private static Optional<String> description(Slot slot) {
    return annotations(slot)
        .flatMap(use -> DESCRIPTIONS.getOrDefault(use.name(), List.of()).stream().map(use::text))
        .filter(text -> !text.isEmpty())
        .findFirst();
  }

  private static boolean isRequired(Slot slot) {
    return !Mirrors.className(slot.type()).startsWith("java.util.Optional")
        && slot.declarations().stream().noneMatch(KotlinMember::hasDefault)
        && annotations(slot)
            .noneMatch(
                use ->
                    use.name().endsWith(".Nullable")
                        || (DESCRIPTIONS.containsKey(use.name()) && use.says("required", false)));
  }

  /** Those on its declarations, and on the types that they are written with. */
  private static Stream<AnnotationUse> annotations(Slot slot) {
    return slot.declarations().stream()
        .flatMap(
            each ->
                Stream.concat(
                        each.getAnnotationMirrors().stream(),
                        each.asType().getAnnotationMirrors().stream())
                    .map(mirror -> new AnnotationUse(each, mirror)));
  }
}
