package dev.spanmint.processor.check;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.spanmint.processor.conventions.KeyType;
import java.util.Optional;
import javax.lang.model.element.Name;
import org.jspecify.annotations.Nullable;

/** An expression such as {@code longKey("shop.cart.size")}, read before javac has resolved it. */
record KeyLiteral(String name, KeyType type) {

  static Optional<KeyLiteral> of(@Nullable Tree expression) {
    if (expression instanceof MethodInvocationTree call
        && call.getArguments().size() == 1
        && call.getArguments().get(0) instanceof LiteralTree literal
        && literal.getValue() instanceof String name) {
      return KeyCalls.typeMadeBy(methodName(call).toString())
          .map(type -> new KeyLiteral(name, type));
    }
    return Optional.empty();
  }

  static Name methodName(MethodInvocationTree call) {
    return call.getMethodSelect() instanceof MemberSelectTree select
        ? select.getIdentifier()
        : ((IdentifierTree) call.getMethodSelect()).getName();
  }
}
