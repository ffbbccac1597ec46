package dev.spanmint.processor.validate;

import static dev.spanmint.processor.read.Mirrors.describe;
import static dev.spanmint.processor.read.Mirrors.is;

import dev.spanmint.processor.kotlin.KotlinClass;
import dev.spanmint.processor.model.ResultShape;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.Declarations;
import dev.spanmint.processor.read.DeclaredMethod;
import dev.spanmint.processor.read.JavaDeclaration;
import dev.spanmint.processor.read.Member;
import dev.spanmint.processor.read.Mirrors;
import dev.spanmint.processor.view.DeclarationView;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Checks that a wrapper can be written for the type, and that its spans would cover the work. */
final class WrapperRules {
  static final String VIA_INTERFACE = "Declare the spans on an interface that it implements";

  private final Declarations declarations;
  private final TypeElement type;
  private final Compilation compilation;
  private final Report report;

  /** What stands in the way, and how to remove it. */
  record Obstacle(String cause, String fix) {}

  WrapperRules(Declarations declarations, Compilation compilation, Report report) {
    this.declarations = declarations;
    this.type = declarations.type();
    this.compilation = compilation;
    this.report = report;
  }

  void check() {
    Optional<Obstacle> ofType = KotlinObstacles.ofType(declarations).or(this::obstacleOfType);
    ofType.ifPresent(obstacle -> reportObstacle(Problem.NOT_WRAPPABLE, type, obstacle));
    for (DeclaredMethod method : declarations.wrappedMethods()) {
      Element element = method.member().method();
      obstacleOf(method.member())
          .filter(obstacle -> ofType.isEmpty() || !obstacle.equals(KotlinObstacles.FINAL_FUNCTION))
          .ifPresent(obstacle -> reportObstacle(Problem.NOT_OVERRIDABLE, element, obstacle));
      checkLifetime(method);
    }
    declarations.forwarded().forEach(this::checkForeignTool);
    if (declarations.isInterface()) {
      declarations.repeatedMembers().forEach(this::checkFactoryName);
    }
    if (ofType.isEmpty()) {
      type.getTypeParameters().forEach(variable -> checkAccess(variable.getBounds(), type));
      declarations.repeatedMembers().stream()
          .filter(member -> !member.is(Modifier.PRIVATE))
          .forEach(member -> checkAccess(member.signatureTypes(), member.method()));
    }
  }

  private void reportObstacle(Problem problem, Element element, Obstacle obstacle) {
    report.add(
        problem,
        element,
        ("%s %s, so no wrapper can trace it. %s, or add @ManualSpans to %s and open the spans with"
                + " its generated helpers.")
            .formatted(describe(element), obstacle.cause(), obstacle.fix(), describe(type)));
  }

  private Optional<Obstacle> obstacleOfType() {
    if (type.getKind() == ElementKind.RECORD) {
      return obstacle("is a record", VIA_INTERFACE);
    } else if (type.getKind() == ElementKind.ENUM) {
      return obstacle("is an enum", VIA_INTERFACE);
    } else if (type.getKind() == ElementKind.ANNOTATION_TYPE) {
      return obstacle("is an annotation", "Declare the spans on a class or an interface");
    } else if (is(type, Modifier.FINAL)) {
      return obstacle("is final", "Remove final");
    } else if (is(type, Modifier.SEALED)) {
      return obstacle("is sealed", "Declare the spans on its non-sealed subtypes");
    } else if (!compilation.canName(type, type)) {
      return obstacle("is private, or inside a private type", "Remove private");
    } else if (declarations.isInterface()) {
      return Optional.empty();
    } else if (type.getNestingKind() == NestingKind.MEMBER && !is(type, Modifier.STATIC)) {
      return obstacle("is an inner class", "Make it static");
    } else if (declarations.constructors().isEmpty()) {
      return obstacle("has only private constructors", "Make one package-private");
    }
    return Optional.empty();
  }

  private Optional<Obstacle> obstacleOf(Member member) {
    if (member.is(Modifier.STATIC)) {
      return obstacle("is static", "Make it an instance method");
    } else if (member.is(Modifier.PRIVATE)) {
      return obstacle("is private", "Remove private");
    } else if (member.is(Modifier.FINAL)) {
      return KotlinClass.of(member.owner()).isPresent()
          ? Optional.of(KotlinObstacles.FINAL_FUNCTION)
          : obstacle("is final", "Remove final");
    } else if (!member.is(Modifier.PROTECTED) && !compilation.isVisible(member.method(), type)) {
      return obstacle(
          "is package-private in another package than " + describe(type), "Make it protected");
    }
    return Optional.empty();
  }

  private static Optional<Obstacle> obstacle(String cause, String fix) {
    return Optional.of(new Obstacle(cause, fix));
  }

  private void checkForeignTool(Member member) {
    obstacleOf(member)
        .ifPresent(
            obstacle ->
                report.add(
                    Problem.NOT_OVERRIDABLE,
                    member.method(),
                    ("%s %s, so the wrapper cannot repeat it, and the framework that reads its @Tool"
                            + " would not find it there. %s.")
                        .formatted(describe(member.method()), obstacle.cause(), obstacle.fix())));
  }

  private void checkFactoryName(Member member) {
    List<String> parameters =
        member.type().getParameterTypes().stream().map(Mirrors::className).toList();
    if (member.method().getSimpleName().contentEquals("wrap")
        && parameters.equals(
            List.of("dev.spanmint.Spanmint", type.getQualifiedName().toString()))) {
      report.add(
          Problem.NAME_CLASH,
          member.method(),
          "%s has the signature of its decorator's own wrap method. Rename it, or make it static."
              .formatted(describe(member.method())));
    }
  }

  private void checkAccess(List<? extends TypeMirror> signature, Element user) {
    signature.stream()
        .flatMap(written -> compilation.hiddenClasses(written, type).stream())
        .filter(hidden -> !isInheritedProtected(hidden))
        .findFirst()
        .ifPresent(
            hidden ->
                report.add(
                    Problem.INACCESSIBLE_TYPE,
                    user,
                    "The wrapper of %s must repeat %s, but cannot name %s. Make that type visible to it."
                        .formatted(describe(type), describe(user), describe(hidden))));
  }

  private boolean isInheritedProtected(TypeElement nested) {
    return is(nested, Modifier.PROTECTED)
        && compilation
            .supertypes(type.asType())
            .containsKey(Mirrors.owner(nested).getQualifiedName().toString());
  }

  /**
   * Warns if a span would end before the method's work does. Inherited declarations are skipped,
   * since the user may be unable to change them.
   */
  private void checkLifetime(DeclaredMethod method) {
    Member member = method.member();
    DeclarationView annotated = method.span().annotation().place().declaringClass();
    if (method.result().endsEarly() && annotated.equals(new JavaDeclaration(type))) {
      TypeMirror result =
          method.result().shape() == ResultShape.SUSPEND
              ? method.result().valueType()
              : member.type().getReturnType();
      new SpanRules(report)
          .reportEarlyEnd(
              member.declaration(),
              describe(result),
              KotlinClass.of(type).isPresent(),
              "SuppressWarnings");
    }
  }
}
