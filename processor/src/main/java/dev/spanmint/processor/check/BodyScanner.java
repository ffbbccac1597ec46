package dev.spanmint.processor.check;

import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import javax.lang.model.type.DeclaredType;
import org.jspecify.annotations.Nullable;

/** Walks a class for the calls that take keys, and for instances that miss their wrapper. */
final class BodyScanner extends TreePathScanner<@Nullable Void, @Nullable Void> {
  private final Trees trees;
  private final Declarations declarations;
  private final KeyCalls calls;

  BodyScanner(Trees trees, Declarations declarations, KeyCalls calls) {
    this.trees = trees;
    this.declarations = declarations;
    this.calls = calls;
  }

  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
    // The receiver first, so that a chain of calls is reported from left to right.
    super.visitMethodInvocation(call, null);
    if (calls.mayTakeKey(call)) {
      TreePath path = getCurrentPath();
      new TreePlace(trees, path).guard(() -> calls.check(path, call));
    }
    return null;
  }

  @Override
  public @Nullable Void visitNewClass(NewClassTree creation, @Nullable Void unused) {
    checkInstance(creation.getIdentifier());
    return super.visitNewClass(creation, null);
  }

  @Override
  public @Nullable Void visitMemberReference(MemberReferenceTree reference, @Nullable Void unused) {
    if (reference.getMode() == MemberReferenceTree.ReferenceMode.NEW) {
      checkInstance(reference.getQualifierExpression());
    }
    return super.visitMemberReference(reference, null);
  }

  private void checkInstance(Tree typeName) {
    if (declarations.hasWrappers()
        && trees.getTypeMirror(new TreePath(getCurrentPath(), typeName))
            instanceof DeclaredType type) {
      declarations
          .wrapperOf(type.asElement())
          .map(
              wrapper ->
                  new Finding(
                      Tag.UNTRACED_INSTANCE,
                      "This %s records no spans. Use new %s(spanmint, ...)."
                          .formatted(type.asElement().getSimpleName(), wrapper)))
          .ifPresent(new TreePlace(trees, getCurrentPath())::report);
    }
  }
}
