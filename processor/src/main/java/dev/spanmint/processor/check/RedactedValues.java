package dev.spanmint.processor.check;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.spanmint.annotations.Redact;
import dev.spanmint.processor.read.Property;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Finds what {@code @Redact} hides in the value of an inherited attribute. */
record RedactedValues(Trees trees, Elements elements) {
  void forEach(TreePath value, BiConsumer<String, Place> action) {
    new Constants(trees).forEachArm(value, arm -> forEachInArm(arm, action));
  }

  private void forEachInArm(TreePath value, BiConsumer<String, Place> action) {
    Tree tree = value.getLeaf();
    if (tree instanceof TypeCastTree cast) {
      forEach(new TreePath(value, cast.getExpression()), action);
    } else if (tree instanceof BinaryTree sum && tree.getKind() == Tree.Kind.PLUS) {
      forEach(new TreePath(value, sum.getLeftOperand()), action);
      forEach(new TreePath(value, sum.getRightOperand()), action);
    } else {
      Element source = trees.getElement(value);
      if (source != null && declarations(source).anyMatch(RedactedValues::isRedacted)) {
        action.accept(source.getSimpleName().toString(), new TreePlace(trees, value));
      }
    }
  }

  /** A method or a parameter is also redacted by what it overrides. */
  private Stream<? extends Element> declarations(Element source) {
    if (source instanceof ExecutableElement method) {
      return withOverridden(method);
    }
    if (source.getEnclosingElement() instanceof ExecutableElement method
        && method.getKind() == ElementKind.METHOD
        && method.getParameters().contains(source)) {
      int index = method.getParameters().indexOf(source);
      return withOverridden(method).map(each -> each.getParameters().get(index));
    }
    return Stream.of(source);
  }

  private Stream<ExecutableElement> withOverridden(ExecutableElement method) {
    TypeElement owner = (TypeElement) Objects.requireNonNull(method.getEnclosingElement());
    return Stream.concat(
        Stream.of(method),
        supertypes(owner)
            .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
            .filter(other -> elements.overrides(method, other, owner)));
  }

  private static Stream<TypeElement> supertypes(TypeElement type) {
    return Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
        .filter(DeclaredType.class::isInstance)
        .map(parent -> (TypeElement) ((DeclaredType) parent).asElement())
        .flatMap(parent -> Stream.concat(Stream.of(parent), supertypes(parent)));
  }

  private static boolean isRedacted(Element declaration) {
    return declaration.getAnnotation(Redact.class) != null || Property.readsRedacted(declaration);
  }
}
