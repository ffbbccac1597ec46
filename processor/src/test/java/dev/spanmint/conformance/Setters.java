package dev.spanmint.conformance;

import dev.spanmint.content.Document;
import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import dev.spanmint.content.ToolDefinition;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Calls every setter of a typed span or builder, so that a new one is held to the registry too. */
final class Setters {
  /** These say how a span runs or ends, or undo another setter. */
  private static final Set<String> NOT_ATTRIBUTES =
      Set.of(
          "set",
          "inherit",
          "parent",
          "input",
          "encoder",
          "onResult",
          "redact",
          "redactResult",
          "usage",
          "refused",
          "follow",
          "error",
          "toolError",
          "unpriced");

  private Setters() {}

  static <T> T callAll(T target) {
    Method[] methods = target.getClass().getMethods();
    Arrays.sort(methods, Comparator.comparing(Method::toString));
    for (Method method : methods) {
      if (isSetter(method, target)) {
        Object[] arguments =
            Arrays.stream(method.getGenericParameterTypes())
                .map(type -> sample(type.getTypeName().replaceAll("\\w+\\.", ""), method))
                .toArray();
        try {
          method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
          throw new LinkageError(method.toString(), e);
        }
      }
    }
    return target;
  }

  private static boolean isSetter(Method method, Object target) {
    return method.getReturnType().isInstance(target)
        && method.getReturnType() != Object.class
        && !Modifier.isStatic(method.getModifiers())
        && !NOT_ATTRIBUTES.contains(method.getName());
  }

  private static Object sample(String type, Method method) {
    return switch (type) {
      case "String", "Object" -> "sample";
      case "boolean" -> true;
      case "int" -> 443;
      case "long" -> method.getName().matches("(in|out)putTokens") ? 100L : 2L;
      case "double" -> 0.5;

      case "List<String>" -> List.of("stop");
      case "List<Part>" -> List.of(Part.text("Be brief."));
      case "List<Message>" -> List.of(Message.user("Hello"));
      case "List<Document>" -> List.of(new Document("d-1", 0.9));
      case "List<ToolDefinition>" -> List.of(new ToolDefinition("find", "Finds.", "{}"));
      default -> throw new AssertionError("Add a sample " + type + " for " + method);
    };
  }
}
