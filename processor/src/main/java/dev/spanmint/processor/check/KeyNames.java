package dev.spanmint.processor.check;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/** Works out which key an expression of type {@code AttributeKey} stands for. */
final class KeyNames {
  private final Trees trees;
  private final Constants constants;
  private final Map<Element, String> variables = new HashMap<>();
  private final KeyConstants conventional = new KeyConstants();

  KeyNames(Trees trees) {
    this.trees = trees;
    this.constants = new Constants(trees);
  }

  /**
   * Remembers the key that a call makes, if it initialises a final variable. javac may have freed
   * this tree by the time the variable is used.
   */
  void remember(TreePath factoryCall) {
    TreePath parent = factoryCall.getParentPath();
    if (parent.getLeaf() instanceof VariableTree
        && trees.getElement(parent) instanceof VariableElement variable
        && variable.getModifiers().contains(Modifier.FINAL)) {
      of(factoryCall).ifPresent(key -> variables.put(variable, key));
    }
  }

  Optional<String> of(TreePath expression) {
    if (expression.getLeaf() instanceof MethodInvocationTree call) {
      boolean makesKey = KeyCalls.makesKey(KeyLiteral.methodName(call).toString());
      return call.getArguments().stream()
          .findFirst()
          .filter(name -> makesKey)
          .flatMap(name -> constants.text(new TreePath(expression, name)));
    }
    return ofLibraryConstant(expression)
        .or(() -> constants.variable(expression).flatMap(this::ofVariable));
  }

  /** The key of one of Spanmint's or OpenTelemetry's constants, which are named after it. */
  Optional<String> ofLibraryConstant(TreePath expression) {
    return constants
        .variable(expression)
        .filter(variable -> variable.getKind().isField())
        .flatMap(
            field ->
                conventional.keyOf(
                    String.valueOf(field.getEnclosingElement()), field.getSimpleName().toString()));
  }

  private Optional<String> ofVariable(VariableElement variable) {
    if (variables.containsKey(variable)) {
      return Optional.of(variables.get(variable));
    }
    return variable.getKind().isField()
            && variable.getModifiers().contains(Modifier.FINAL)
            && trees.getTree(variable) instanceof VariableTree declaration
        ? KeyLiteral.of(declaration.getInitializer()).map(KeyLiteral::name)
        : Optional.empty();
  }
}
