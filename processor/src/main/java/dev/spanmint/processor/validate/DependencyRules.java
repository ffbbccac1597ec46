package dev.spanmint.processor.validate;

import dev.spanmint.processor.model.Library;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.Declarations;
import dev.spanmint.processor.read.DeclaredMethod;
import dev.spanmint.processor.read.JavaDeclaration;
import dev.spanmint.processor.view.DeclarationView;
import javax.lang.model.element.Element;

/** Checks that the libraries that generated code calls are on the class path. */
public final class DependencyRules {
  private DependencyRules() {}

  static void check(Declarations declarations, Compilation compilation, Report report) {
    require(Library.RUNTIME, declarations.type(), compilation, report);
    if (!declarations.isManual()) {
      for (DeclaredMethod method : declarations.wrappedMethods()) {
        Library library = method.result().shape().library();
        Element user = method.member().method();
        if (library != Library.RUNTIME) {
          require(
              library,
              compilation.isSource(user) ? user : declarations.type(),
              compilation,
              report);
        }
      }
    }
  }

  static void require(Library library, Element user, Compilation compilation, Report report) {
    if (!compilation.isAvailable(library.className(), user)) {
      reportMissing(library, new JavaDeclaration(user), compilation.isInNamedModule(user), report);
    }
  }

  /** Says that the code generated for a declaration needs the library. */
  public static void reportMissing(
      Library library, DeclarationView user, boolean isInModule, Problems report) {
    report.add(
        Problem.MISSING_DEPENDENCY,
        user,
        "The code generated for %s needs %s. Add the dependency dev.spanmint:%s%s."
            .formatted(
                user.describe(),
                library.className(),
                library.artifact(),
                isInModule ? ", and require its module" : ""));
  }
}
