package dev.spanmint.processor.check;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.spanmint.annotations.Redact;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Walks a class for calls that take keys, instances that miss their wrapper, and annotations that
 * the processor cannot see.
 */
final class BodyScanner extends TreePathScanner<@Nullable Void, @Nullable Void> {
  private final Trees trees;
  private final Declarations declarations;
  private final AbstractSpans abstractSpans;
  private final TreeCalls calls;

  BodyScanner(
      Trees trees, Declarations declarations, AbstractSpans abstractSpans, TreeCalls calls) {
    this.abstractSpans = abstractSpans;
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

  @Override
  public @Nullable Void visitAnnotation(AnnotationTree annotation, @Nullable Void unused) {
    // @Redact is allowed in a body: a local record's components are never captured, so it is
    // needless there but keeps its promise.
    if (isInsideBody()
        && trees.getElement(new TreePath(getCurrentPath(), annotation.getAnnotationType()))
            instanceof TypeElement type
        && type.getQualifiedName().toString().startsWith(Redact.class.getPackageName() + ".")
        && !type.getQualifiedName().contentEquals(Redact.class.getName())) {
      new TreePlace(trees, getCurrentPath())
          .report(
              new Finding(
                  Tag.NO_EFFECT,
                  ("@%s does nothing in a local or anonymous class or a lambda, which annotation"
                          + " processors do not see. Move it to a named class, or to an interface and"
                          + " wrap the instance.")
                      .formatted(type.getSimpleName())));
    }
    return null;
  }

  private boolean isInsideBody() {
    for (Tree around : getCurrentPath()) {
      if (around instanceof BlockTree
          || around instanceof NewClassTree
          || around instanceof LambdaExpressionTree) {
        return true;
      }
    }
    return false;
  }

  private void checkInstance(Tree typeName) {
    TypeMirror created = trees.getTypeMirror(new TreePath(getCurrentPath(), typeName));
    if (created != null && created.getKind() == TypeKind.DECLARED) {
      TypeElement type = (TypeElement) ((DeclaredType) created).asElement();
      declarations
          .wrapperOf(type)
          .map(wrapper -> Finding.ofUntraced(type.getSimpleName().toString(), "new " + wrapper))
          .or(
              () ->
                  abstractSpans
                      .unopenedIn(type)
                      .map(
                          method ->
                              new Finding(Tag.UNTRACED_INSTANCE, describeUnopened(method, type))))
          .ifPresent(new TreePlace(trees, getCurrentPath())::report);
    }
  }

  private static String describeUnopened(ExecutableElement method, TypeElement type) {
    return ("This %s records no span for the abstract method %s, since only a class that declares a"
            + " span gets a wrapper. Repeat the annotation on the implementation, in a named class,"
            + " and use that class's wrapper.")
        .formatted(type.getSimpleName(), method.getSimpleName());
  }
}
