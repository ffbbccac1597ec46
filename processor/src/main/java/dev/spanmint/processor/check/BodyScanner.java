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
import dev.spanmint.processor.view.AnnotationView;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Walks a class for calls that take keys, instances that miss their wrapper, and annotations that
 * the processor cannot see. No class is skipped for its imports: {@code var}, a chain of calls or
 * an inherited field reaches a span without any.
 */
final class BodyScanner extends TreePathScanner<@Nullable Void, @Nullable Void> {
  private final Trees trees;
  private final Declarations declarations;
  private final AbstractSpans abstractSpans;
  private final TreeCalls calls;

  BodyScanner(
      Trees trees, Declarations declarations, AbstractSpans abstractSpans, TreeCalls calls) {
    this.trees = trees;
    this.declarations = declarations;
    this.abstractSpans = abstractSpans;
    this.calls = calls;
  }

  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
    // The receiver first, so that a chain of calls is reported from left to right.
    super.visitMethodInvocation(call, null);
    if (calls.mayTakeKey(call)) {
      here().guard(() -> calls.check(getCurrentPath(), call));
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
        && type.getQualifiedName().toString().startsWith(AnnotationView.PREFIX)
        && !type.getQualifiedName().contentEquals(Redact.class.getName())) {
      here()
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
      Optional<String> wrapper = declarations.wrapperOf(type);
      if (wrapper.isPresent()) {
        here().report(Finding.ofUntraced(type.getSimpleName().toString(), "new " + wrapper.get()));
      } else {
        abstractSpans.unopenedIn(type).ifPresent(method -> here().report(unopened(method, type)));
      }
    }
  }

  private Place here() {
    return new TreePlace(trees, getCurrentPath());
  }

  private static Finding unopened(ExecutableElement method, TypeElement type) {
    return new Finding(
        Tag.UNTRACED_INSTANCE,
        ("This %s records no span for the abstract method %s, since only a class that declares a"
                + " span gets a wrapper. Repeat the annotation on the implementation, in a named class,"
                + " and use that class's wrapper.")
            .formatted(type.getSimpleName(), method.getSimpleName()));
  }
}
