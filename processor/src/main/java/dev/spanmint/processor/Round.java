package dev.spanmint.processor;

import static dev.spanmint.processor.read.Mirrors.describe;

import com.palantir.javapoet.ClassName;
import dev.spanmint.annotations.AttributeSet;
import dev.spanmint.processor.check.AnnotationCheck;
import dev.spanmint.processor.kotlin.KotlinClass;
import dev.spanmint.processor.model.GeneratedNames;
import dev.spanmint.processor.read.AnnotationUse;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.DeclarationReader;
import dev.spanmint.processor.read.Declarations;
import dev.spanmint.processor.read.Overrides;
import dev.spanmint.processor.read.UnresolvedException;
import dev.spanmint.processor.translate.Translator;
import dev.spanmint.processor.validate.KeyChecks;
import dev.spanmint.processor.validate.Problem;
import dev.spanmint.processor.validate.Report;
import dev.spanmint.processor.validate.Validator;
import dev.spanmint.processor.write.SourceFile;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.TypeElement;

/** Takes each type of one round through the stages: read, validate, translate, write. */
final class Round {
  private final RoundEnvironment environment;
  private final Compilation compilation;
  private final AnnotationCheck check;
  private final Output output;
  private final DeclarationReader reader;
  private final Translator translator;

  Round(
      RoundEnvironment environment, Compilation compilation, AnnotationCheck check, Output output) {
    this.environment = environment;
    this.compilation = compilation;
    this.check = check;
    this.output = output;
    this.reader = new DeclarationReader(compilation);
    this.translator = new Translator(compilation);
  }

  /** Processes the types, and returns those that must wait for another processor's output. */
  List<TypeElement> process(List<TypeElement> types) {
    List<TypeElement> setsFirst = new ArrayList<>(types);
    setsFirst.sort(Comparator.comparing(type -> !isAttributeSet(type)));
    List<TypeElement> unresolved = new ArrayList<>();
    Overrides overrides = new Overrides(types, reader, compilation);
    for (TypeElement type : setsFirst) {
      Report report = new Report(type, compilation);
      try {
        List<SourceFile> files = generate(type, overrides, report);
        if (report.isClean() && !environment.errorRaised()) {
          output.write(files, type, report);
        }
      } catch (UnresolvedException missing) {
        unresolved.add(type);
        report = reportOf(missing, type);
      } catch (RuntimeException | StackOverflowError bug) {
        report.add(Problem.PROCESSOR_FAILURE, type, describeFailure(bug, type));
      }
      // An error in an attribute set must stop javac here. Otherwise the plugin would check method
      // bodies against the malformed set.
      if (isAttributeSet(type)) {
        output.print(report);
      } else {
        output.printAndGoOn(report, type);
      }
    }
    return unresolved;
  }

  private List<SourceFile> generate(TypeElement type, Overrides overrides, Report report) {
    if (AnnotationUse.isOn(type, KotlinClass.TRACED_IN_PLACE) && !isAttributeSet(type)) {
      return generateBesidePlugin(type, overrides);
    }
    Validator validator = new Validator(compilation, overrides, report);
    List<SourceFile> files = new ArrayList<>();
    validator.checkKotlin(type);
    if (!report.isClean()) {
      return files;
    }
    if (isAttributeSet(type)) {
      validator.checkAttributeSet(type);
      if (report.isClean()) {
        check.declare(type);
        files.add(SourceFile.of(translator.attributeSet(type)));
      }
    }
    if (!DeclarationReader.declaresSpans(type)) {
      validator.checkUntraced(type);
      return files;
    }
    Declarations declarations = reader.read(type);
    validator.checkTraced(declarations);
    if (report.isClean()) {
      files.addAll(SourceFile.of(translator.traced(declarations)));
    } else {
      writeStandIn(declarations, report);
    }
    KeyChecks.run(declarations, compilation, check);
    return files;
  }

  /**
   * The Kotlin plugin traces the type and reports its mistakes. It gets the processor's classes too
   * if it can, since Java may use them.
   */
  private List<SourceFile> generateBesidePlugin(TypeElement type, Overrides overrides) {
    Report unsaid = new Report(type, compilation);
    Validator validator = new Validator(compilation, overrides, unsaid);
    validator.checkKotlin(type);
    if (!unsaid.isClean() || !DeclarationReader.declaresSpans(type)) {
      return List.of();
    }
    Declarations declarations = reader.read(type);
    validator.checkTraced(declarations);
    return unsaid.isClean() ? SourceFile.of(translator.traced(declarations)) : List.of();
  }

  /**
   * Writes a wrapper that traces nothing, for a type with errors. The build still fails, but
   * without a further error at each use of the wrapper.
   */
  private void writeStandIn(Declarations declarations, Report report) {
    TypeElement type = declarations.type();
    if (report.allowsStandIn()
        && !environment.errorRaised()
        && output.isNamed(GeneratedNames.of(ClassName.get(type)).wrapper())) {
      output.write(SourceFile.of(translator.traced(declarations.withoutSpans())), type, report);
    }
  }

  /**
   * Reports a missing type that a class file refers to. The compiler itself reports only those that
   * a source refers to.
   */
  private Report reportOf(UnresolvedException missing, TypeElement type) {
    Report report = new Report(type, compilation);
    if (environment.processingOver() && !compilation.isSource(missing.user())) {
      report.add(
          Problem.MISSING_DEPENDENCY,
          type,
          "The code generated for %s needs %s, which %s uses. Add its library to the class path."
              .formatted(describe(type), missing.getMessage(), describe(missing.user())));
    }
    return report;
  }

  private static boolean isAttributeSet(TypeElement type) {
    return AnnotationUse.find(type, AttributeSet.class).isPresent();
  }

  private static String describeFailure(Throwable bug, TypeElement type) {
    StringWriter trace = new StringWriter();
    bug.printStackTrace(new PrintWriter(trace));
    return ("Spanmint failed on %s. Please report this. Until it is fixed, remove the type's"
            + " annotations and open its spans with Spanmint's own methods.%n%s")
        .formatted(describe(type), trace);
  }
}
