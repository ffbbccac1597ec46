package dev.spanmint.processor.check;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.Optional;
import java.util.function.Consumer;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Folds constant strings, which javac does too but does not show through its public API. */
record Constants(Trees trees) {

  /** Gives the expression without its parentheses, or each arm if it is a {@code ?:}. */
  void forEachArm(TreePath path, Consumer<TreePath> action) {
    if (path.getLeaf() instanceof ParenthesizedTree parenthesized) {
      forEachArm(new TreePath(path, parenthesized.getExpression()), action);
    } else if (path.getLeaf() instanceof ConditionalExpressionTree choice) {
      forEachArm(new TreePath(path, choice.getTrueExpression()), action);
      forEachArm(new TreePath(path, choice.getFalseExpression()), action);
    } else {
      action.accept(path);
    }
  }

  Optional<String> text(TreePath path) {
    return fold(path) instanceof String text ? Optional.of(text) : Optional.empty();
  }

  /** The variable that the expression names, if it is just a name. */
  Optional<VariableElement> variable(TreePath path) {
    Tree tree = path.getLeaf();
    return (tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
            && trees.getElement(path) instanceof VariableElement variable
        ? Optional.of(variable)
        : Optional.empty();
  }

  private @Nullable Object fold(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof LiteralTree literal) {
      return literal.getValue();
    }
    if (tree instanceof ParenthesizedTree parenthesized) {
      return fold(new TreePath(path, parenthesized.getExpression()));
    }
    if (tree instanceof BinaryTree sum && tree.getKind() == Tree.Kind.PLUS) {
      Object right = fold(new TreePath(path, sum.getRightOperand()));
      Object left = right == null ? null : fold(new TreePath(path, sum.getLeftOperand()));
      boolean isText = left instanceof String || right instanceof String;
      return left != null && isText ? String.valueOf(left) + right : null;
    }
    return variable(path).map(VariableElement::getConstantValue).orElse(null);
  }
}
