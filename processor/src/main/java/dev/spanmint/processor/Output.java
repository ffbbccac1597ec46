package dev.spanmint.processor;

import com.palantir.javapoet.ClassName;
import dev.spanmint.processor.check.LateMessages;
import dev.spanmint.processor.model.GeneratedNames;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.validate.NameClashes;
import dev.spanmint.processor.validate.Problem;
import dev.spanmint.processor.validate.Report;
import dev.spanmint.processor.write.SourceFile;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;

/** Gives files and diagnostics to the compiler, each once. */
final class Output {
  private final ProcessingEnvironment environment;
  private final Compilation compilation;
  private final Optional<LateMessages> late;
  private final Map<ClassName, String> origins = new HashMap<>();
  private final Set<String> printed = new HashSet<>();

  Output(ProcessingEnvironment environment, Compilation compilation) {
    this.environment = environment;
    this.compilation = compilation;
    this.late = LateMessages.of(compilation.elements());
  }

  /** Prints the report, and lets the compiler stop if it has an error. */
  void print(Report report) {
    report.print(environment, printed, Optional.empty());
  }

  /**
   * Prints the report so that javac goes on to the method bodies, unless the errors there would be
   * about the classes that were not generated.
   */
  void printAndGoOn(Report report, TypeElement origin) {
    GeneratedNames names = GeneratedNames.of(ClassName.get(origin));
    boolean hasWrapper = origin.getQualifiedName().toString().equals(origins.get(names.wrapper()));
    boolean isMissed =
        !report.isClean()
            && (isNamed(names.spans())
                || isNamed(names.attributes())
                || (!hasWrapper && isNamed(names.wrapper())));
    report.print(environment, printed, isMissed ? Optional.empty() : late);
  }

  /** Whether a source is known to use the class. */
  boolean isNamed(ClassName name) {
    return late.isPresent() && late.get().isNamedInSource(name.simpleName());
  }

  /** Writes a type's files, or none of them if a name is taken. */
  void write(List<SourceFile> files, TypeElement origin, Report report) {
    for (SourceFile file : files) {
      Optional<String> clash = claim(file.name(), origin.getQualifiedName().toString());
      if (clash.isPresent()) {
        report.add(Problem.NAME_CLASH, origin, clash.get());
        return;
      }
    }
    for (SourceFile file : files) {
      String name = file.name().canonicalName();
      // One originating element is what makes the processor isolating for Gradle.
      try (Writer writer = environment.getFiler().createSourceFile(name, origin).openWriter()) {
        writer.write(file.text());
      } catch (IOException e) {
        report.add(Problem.PROCESSOR_FAILURE, origin, "Could not write " + name + ": " + e);
      }
    }
  }

  /** Returns what is wrong, if the name is taken. */
  private Optional<String> claim(ClassName name, String origin) {
    String rival = origins.putIfAbsent(name, origin);
    if (rival != null) {
      return Optional.of(NameClashes.withRival(name, origin, rival));
    } else if (compilation.hasSource(name)) {
      return Optional.of(NameClashes.withSource(name, origin));
    }
    return Optional.empty();
  }
}
