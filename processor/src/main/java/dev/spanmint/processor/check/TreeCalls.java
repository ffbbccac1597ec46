package dev.spanmint.processor.check;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.spanmint.processor.conventions.KeyType;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.Elements;

/** Describes the calls in javac's trees to {@link KeyCalls}. */
final class TreeCalls {
  private final Trees trees;
  private final KeyCalls calls;
  private final Constants constants;
  private final KeyNames keyNames;
  private final RedactedValues redactedValues;
  private final Set<Name> methodNames = new HashSet<>();

  TreeCalls(Trees trees, Elements elements, Supplier<KeyRules> rules) {
    this.trees = trees;
    this.calls = new KeyCalls(rules);
    this.constants = new Constants(trees);
    this.keyNames = new KeyNames(trees);
    this.redactedValues = new RedactedValues(trees, elements);
    KeyCalls.methodNames().forEach(name -> methodNames.add(elements.getName(name)));
  }

  /** A cheap test of the method's name, which rules out most calls before any type is looked up. */
  boolean mayTakeKey(MethodInvocationTree call) {
    return !call.getArguments().isEmpty() && methodNames.contains(KeyLiteral.methodName(call));
  }

  void check(TreePath path, MethodInvocationTree call) {
    if (trees.getElement(path) instanceof ExecutableElement method
        && !method.getParameters().isEmpty()
        && method.getEnclosingElement() instanceof TypeElement owner) {
      List<Call.Argument> arguments =
          call.getArguments().stream()
              .limit(method.getParameters().size())
              .map(tree -> argument(new TreePath(path, tree)))
              .toList();
      calls.check(new TreeCall(method, owner, arguments));
      if (owner.getQualifiedName().contentEquals(KeyCalls.ATTRIBUTE_KEY)) {
        keyNames.remember(path);
      }
    }
  }

  private Call.Argument argument(TreePath path) {
    return new TreeArgument(path);
  }

  private record TreeCall(ExecutableElement method, TypeElement type, List<Argument> arguments)
      implements Call {
    @Override
    public String name() {
      return method.getSimpleName().toString();
    }

    @Override
    public String owner() {
      return type.getQualifiedName().toString();
    }

    @Override
    public boolean isOwnerA(Predicate<String> name) {
      return isA(type, name);
    }

    @Override
    public boolean takesAttributeKey() {
      return method.getParameters().get(0).asType() instanceof DeclaredType declared
          && declared.asElement() instanceof TypeElement element
          && element.getQualifiedName().contentEquals(KeyCalls.ATTRIBUTE_KEY);
    }

    @Override
    public Optional<KeyType> valueType() {
      List<? extends VariableElement> parameters = method.getParameters();
      return ValueTypes.of(parameters.get(parameters.size() - 1).asType());
    }

    private static boolean isA(TypeElement type, Predicate<String> name) {
      return name.test(type.getQualifiedName().toString())
          || Stream.concat(type.getInterfaces().stream(), Stream.of(type.getSuperclass()))
              .anyMatch(
                  parent ->
                      parent instanceof DeclaredType declared
                          && declared.asElement() instanceof TypeElement element
                          && isA(element, name));
    }
  }

  private final class TreeArgument implements Call.Argument {
    private final TreePath path;

    TreeArgument(TreePath path) {
      this.path = path;
    }

    @Override
    public Place place() {
      return new TreePlace(trees, path);
    }

    @Override
    public List<Call.Argument> arms() {
      Stream.Builder<Call.Argument> arms = Stream.builder();
      constants.forEachArm(path, arm -> arms.add(argument(arm)));
      return arms.build().toList();
    }

    @Override
    public Optional<String> text() {
      return constants.text(path);
    }

    @Override
    public Optional<String> key() {
      return keyNames.of(path);
    }

    @Override
    public Optional<String> libraryKey() {
      return keyNames.ofLibraryConstant(path);
    }

    @Override
    public void forEachRedacted(BiConsumer<String, Place> action) {
      redactedValues.forEach(path, action);
    }
  }
}
