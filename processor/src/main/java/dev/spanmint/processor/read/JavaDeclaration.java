package dev.spanmint.processor.read;

import dev.spanmint.processor.kotlin.KotlinMember;
import dev.spanmint.processor.view.DeclarationView;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Element;

/** An element, as the shared rules see it. */
public record JavaDeclaration(Element element) implements DeclarationView {
  /** The element behind a view that the processor made. */
  public static Element elementOf(DeclarationView view) {
    return ((JavaDeclaration) view).element();
  }

  @Override
  public String name() {
    return KotlinMember.sourceName(element);
  }

  @Override
  public String describe() {
    return Mirrors.describe(element);
  }

  @Override
  public List<AnnotationUse> annotations() {
    return Stream.concat(
            AnnotationUse.ours(element).stream(),
            AnnotationUse.on(element).stream().filter(use -> !use.isOurs()))
        .toList();
  }

  @Override
  public JavaDeclaration declaringClass() {
    return new JavaDeclaration(Mirrors.typesAround(element).get(0));
  }
}
