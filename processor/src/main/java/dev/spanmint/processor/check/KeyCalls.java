package dev.spanmint.processor.check;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.spanmint.processor.conventions.KeyType;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Knows the methods of OpenTelemetry and Spanmint that take keys, and checks calls of them. */
final class KeyCalls {
  private static final String ATTRIBUTE_KEY = "io.opentelemetry.api.common.AttributeKey";
  private static final String PROVIDER = "gen_ai.provider.name";

  /**
   * The OpenTelemetry types whose methods take an attribute's key as a string. Baggage, trace state
   * and propagators also take keys, but not those of attributes.
   */
  private static final Pattern TAKES_KEY_AS_TEXT =
      Pattern.compile(
          "io\\.opentelemetry\\..*(Span|LogRecord|(Span|LogRecord|Attributes|Resource)Builder)");

  private static final Pattern SPANMINT_API = Pattern.compile("dev\\.spanmint\\.[A-Z].*");
  private static final List<String> SETTERS = List.of("setAttribute", "put", "set", "of");

  /** Spanmint's methods whose first argument is the value of a key with well-known values. */
  private static final Map<String, String> KEY_OF_FIRST_ARGUMENT =
      Map.of(
          "chat", PROVIDER,
          "textCompletion", PROVIDER,
          "generateContent", PROVIDER,
          "embeddings", PROVIDER,
          "provider", PROVIDER,
          "price", PROVIDER,
          "alias", PROVIDER,
          "operation", "gen_ai.operation.name",
          "outputType", "gen_ai.output.type");

  /** Spanmint's methods whose key must be one that spans can inherit. */
  private static final Map<String, Inheritance> INHERITING =
      Map.of(
          "attribute", Inheritance.CALL,
          "inherit", Inheritance.CALL,
          "metricAttribute", Inheritance.METRIC_LABEL);

  private final Trees trees;
  private final Supplier<KeyRules> rules;
  private final Constants constants;
  private final KeyNames keyNames;
  private final RedactedValues redactedValues;
  private final Set<Name> methodNames = new HashSet<>();

  KeyCalls(Trees trees, Elements elements, Supplier<KeyRules> rules) {
    this.trees = trees;
    this.rules = rules;
    this.constants = new Constants(trees);
    this.keyNames = new KeyNames(trees);
    this.redactedValues = new RedactedValues(trees, elements);
    Stream.of(SETTERS, KEY_OF_FIRST_ARGUMENT.keySet(), INHERITING.keySet())
        .flatMap(Collection::stream)
        .forEach(name -> methodNames.add(elements.getName(name)));
    for (KeyType type : KeyType.values()) {
      methodNames.add(elements.getName(type.factory()));
    }
    methodNames.add(elements.getName("valueKey"));
  }

  /** A cheap test of the method's name, which rules out most calls before any type is looked up. */
  boolean mayTakeKey(MethodInvocationTree call) {
    return !call.getArguments().isEmpty() && methodNames.contains(KeyLiteral.methodName(call));
  }

  void check(TreePath path, MethodInvocationTree call) {
    if (!(trees.getElement(path) instanceof ExecutableElement method)
        || method.getParameters().isEmpty()
        || !(method.getEnclosingElement() instanceof TypeElement owner)) {
      return;
    }
    String ownerName = owner.getQualifiedName().toString();
    if (ownerName.startsWith("java.")) {
      return;
    }
    String name = method.getSimpleName().toString();
    List<? extends VariableElement> parameters = method.getParameters();
    List<? extends ExpressionTree> arguments = call.getArguments();
    TreePath first = new TreePath(path, arguments.get(0));
    if (ownerName.equals(ATTRIBUTE_KEY)) {
      checkKey(first, KeyLiteral.typeMadeBy(method.getSimpleName()).orElse(null));
      keyNames.remember(path);
    } else if (KEY_OF_FIRST_ARGUMENT.containsKey(name)) {
      if (SPANMINT_API.matcher(ownerName).matches()) {
        checkValue(KEY_OF_FIRST_ARGUMENT.get(name), first);
      }
    } else if (INHERITING.containsKey(name)) {
      if (SPANMINT_API.matcher(ownerName).matches()) {
        checkInherited(
            INHERITING.get(name), arguments.stream().map(it -> new TreePath(path, it)).toList());
      }
    } else if (isAttributeKey(parameters.get(0))) {
      for (int i = 0; i + 1 < arguments.size(); i += 2) {
        checkPair(new TreePath(path, arguments.get(i)), new TreePath(path, arguments.get(i + 1)));
      }
    } else if (parameters.size() == 2 && takesKeyAsText(owner)) {
      checkKey(first, ValueTypes.of(parameters.get(1).asType()).orElse(null));
      if (arguments.size() == 2) {
        constants
            .text(first)
            .ifPresent(key -> checkValue(key, new TreePath(path, arguments.get(1))));
      }
    }
  }

  /** Checks a key, and the value that may follow it. */
  private void checkInherited(Inheritance way, List<TreePath> arguments) {
    List<TreePath> values = arguments.subList(1, arguments.size());
    constants.forEachArm(
        arguments.get(0),
        key -> {
          checkConstant(key);
          keyNames
              .of(key)
              .ifPresent(
                  name -> {
                    new TreePlace(trees, key).checkInherited(rules.get(), name, way);
                    values.forEach(value -> checkValue(name, value));
                  });
        });
    values.forEach(redactedValues::check);
  }

  private void checkPair(TreePath key, TreePath value) {
    checkConstant(key);
    keyNames.of(key).ifPresent(name -> checkValue(name, value));
  }

  /** The user's own keys are checked where they are made. A library's constant may be retired. */
  private void checkConstant(TreePath key) {
    keyNames
        .ofLibraryConstant(key)
        .ifPresent(name -> new TreePlace(trees, key).checkKey(rules.get(), name, null));
  }

  private void checkKey(TreePath argument, @Nullable KeyType type) {
    constants.forEachText(argument, (key, place) -> place.checkKey(rules.get(), key, type));
  }

  private void checkValue(String key, TreePath argument) {
    constants.forEachText(argument, (value, place) -> place.checkValue(rules.get(), key, value));
  }

  private static boolean isAttributeKey(VariableElement parameter) {
    return parameter.asType() instanceof DeclaredType type
        && type.asElement() instanceof TypeElement element
        && element.getQualifiedName().contentEquals(ATTRIBUTE_KEY);
  }

  private static boolean takesKeyAsText(TypeElement type) {
    return TAKES_KEY_AS_TEXT.matcher(type.getQualifiedName()).matches()
        || Stream.concat(type.getInterfaces().stream(), Stream.of(type.getSuperclass()))
            .anyMatch(
                parent ->
                    parent instanceof DeclaredType declared
                        && declared.asElement() instanceof TypeElement element
                        && takesKeyAsText(element));
  }
}
