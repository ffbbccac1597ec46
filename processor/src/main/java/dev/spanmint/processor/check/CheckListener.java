package dev.spanmint.processor.check;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Follows one run of javac, and checks each class once its names and types are resolved. */
final class CheckListener implements TaskListener, Handover.Receiver {
  private final Trees trees;
  private final Elements elements;
  private final Declarations declarations;
  private final BodyScanner scanner;
  private final Set<CompilationUnitTree> unread = new LinkedHashSet<>();
  private final Set<TypeElement> scanned = new HashSet<>();
  private final Queue<Runnable> annotationChecks = new ArrayDeque<>();
  private final UsedNames usedNames = new UsedNames();
  private CheckOptions given = CheckOptions.DEFAULT;
  private @Nullable Finding badArgument;
  private @Nullable CheckOptions options;
  private @Nullable KeyRules rules;

  CheckListener(Trees trees, Elements elements, List<String> arguments) {
    this.trees = trees;
    this.elements = elements;
    this.declarations = new Declarations(trees, this::rules);
    this.scanner =
        new BodyScanner(
            trees,
            declarations,
            new AbstractSpans(elements),
            new TreeCalls(trees, elements, this::rules));
    try {
      given = CheckOptions.ofPlugin(arguments);
    } catch (IllegalArgumentException e) {
      badArgument = new Finding(Tag.CHECK_OPTION, "-Xplugin:Spanmint: " + e.getMessage());
    }
  }

  @Override
  public void started(TaskEvent event) {
    if (event.getKind() == TaskEvent.Kind.COMPILATION) {
      Handover.open(elements, this);
      Handover.share(elements, given);
    }
  }

  @Override
  public void finished(TaskEvent event) {
    switch (event.getKind()) {
      case PARSE -> usedNames.add(event.getCompilationUnit());
      case ENTER -> unread.add(event.getCompilationUnit());
      case ANALYZE -> analyzed(event.getCompilationUnit(), event.getTypeElement());
      case COMPILATION -> {
        // Checks of annotations are still pending if a processor's error or -proc:only kept javac
        // from analysing any class.
        checkAnnotations();
        Handover.close(elements);
      }
      default -> {}
    }
  }

  @Override
  public KeyRules rules() {
    if (rules == null) {
      rules = new KeyRules(options(), new SetIndex(elements));
    }
    return rules;
  }

  @Override
  public void later(AnnotationCheck.Site site, Consumer<Place> check) {
    TreePlace.of(trees, site.element(), site.annotation(), site.value())
        .ifPresent(place -> annotationChecks.add(() -> place.guard(() -> check.accept(place))));
  }

  @Override
  public boolean isNamedInSource(String simpleName) {
    return usedNames.contains(simpleName);
  }

  @Override
  public boolean printLater(
      Diagnostic.Kind kind,
      String message,
      Element element,
      @Nullable AnnotationMirror annotation,
      @Nullable AnnotationValue value) {
    Optional<TreePlace> place = TreePlace.of(trees, element, annotation, value);
    place.ifPresent(found -> annotationChecks.add(() -> found.print(kind, message)));
    return place.isPresent();
  }

  private void analyzed(CompilationUnitTree unit, @Nullable TypeElement type) {
    usedNames.clear();
    checkAnnotations();
    if (badArgument != null) {
      new TreePlace(trees, new TreePath(unit)).print(badArgument);
      badArgument = null;
    }
    if (!options().enabled()) {
      unread.clear();
      return;
    }
    // Reading a file can make javac load and enter another.
    while (!unread.isEmpty()) {
      CompilationUnitTree next = unread.iterator().next();
      unread.remove(next);
      new TreePlace(trees, new TreePath(next)).guard(() -> declarations.read(next));
    }
    if (type != null && scanned.add(type) && !declarations.isGenerated(unit)) {
      scan(unit, type);
    }
  }

  private void scan(CompilationUnitTree unit, TypeElement type) {
    for (Tree tree : unit.getTypeDecls()) {
      if (tree instanceof ClassTree named && named.getSimpleName().equals(type.getSimpleName())) {
        TreePath path = new TreePath(new TreePath(unit), tree);
        new TreePlace(trees, path).guard(() -> scanner.scan(path, null));
      }
    }
  }

  private void checkAnnotations() {
    while (!annotationChecks.isEmpty()) {
      annotationChecks.remove().run();
    }
  }

  /**
   * Merges the plugin's options with the processor's. This is lazy because the processor shares its
   * options only once it has started.
   */
  private CheckOptions options() {
    if (options == null) {
      options = Handover.share(elements, CheckOptions.DEFAULT).and(given);
    }
    return options;
  }
}
