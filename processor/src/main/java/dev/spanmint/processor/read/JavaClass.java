package dev.spanmint.processor.read;

import static dev.spanmint.processor.read.JavaDeclaration.elementOf;

import dev.spanmint.annotations.ManualSpans;
import dev.spanmint.processor.view.ClassView;
import dev.spanmint.processor.view.DeclarationView;
import java.util.List;
import javax.lang.model.element.TypeElement;

/** A type element, as the shared rules see it. */
record JavaClass(TypeElement type, Compilation compilation) implements ClassView<Member> {
  @Override
  public DeclarationView declaration() {
    return new JavaDeclaration(type);
  }

  @Override
  public List<Member> members() {
    return Members.of(type, compilation);
  }

  @Override
  public boolean opensOwnSpans() {
    return AnnotationUse.find(type, ManualSpans.class).isPresent() || Wrappers.isWrapper(type);
  }

  @Override
  public boolean isSubclass(DeclarationView one, DeclarationView other) {
    return compilation
        .supertypes(elementOf(one).asType())
        .containsKey(Mirrors.className(elementOf(other).asType()));
  }
}
