package dev.spanmint.kotlinplugin

import dev.spanmint.processor.check.Finding
import dev.spanmint.processor.validate.Problem
import javax.tools.Diagnostic
import org.jetbrains.kotlin.KtRealSourceElementKind
import org.jetbrains.kotlin.KtSourceElement
import org.jetbrains.kotlin.diagnostics.DiagnosticReporter
import org.jetbrains.kotlin.diagnostics.KtDiagnosticFactory1
import org.jetbrains.kotlin.diagnostics.KtDiagnosticFactoryToRendererMap
import org.jetbrains.kotlin.diagnostics.KtDiagnosticsContainer
import org.jetbrains.kotlin.diagnostics.Severity
import org.jetbrains.kotlin.diagnostics.SourceElementPositioningStrategies
import org.jetbrains.kotlin.diagnostics.rendering.BaseDiagnosticRendererFactory
import org.jetbrains.kotlin.diagnostics.rendering.CommonRenderers
import org.jetbrains.kotlin.diagnostics.reportOn
import org.jetbrains.kotlin.fir.FirAnnotationContainer
import org.jetbrains.kotlin.fir.FirElement
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.declarations.FirDeclaration
import org.jetbrains.kotlin.fir.declarations.FirFile
import org.jetbrains.kotlin.fir.expressions.FirAnnotation
import org.jetbrains.kotlin.fir.expressions.FirLiteralExpression
import org.jetbrains.kotlin.fir.symbols.SymbolInternals
import org.jetbrains.kotlin.fir.types.classId
import org.jetbrains.kotlin.fir.types.coneTypeOrNull
import org.jetbrains.kotlin.fir.visitors.FirVisitorVoid

/** Reports a problem of a declaration. As in Java, only a warning can be suppressed. */
context(_: CheckerContext, _: DiagnosticReporter)
internal fun report(source: KtSourceElement?, problem: Problem, text: String) {
  if (problem.level() == Diagnostic.Kind.ERROR || !isSuppressed(source, problem.label())) {
    Diagnostics.print(source, problem.level(), "[${problem.label()}] $text")
  }
}

/** Reports a finding of the attribute check, unless it is suppressed there. */
context(_: CheckerContext, _: DiagnosticReporter)
internal fun report(source: KtSourceElement?, finding: Finding) {
  if (!isSuppressed(source, finding.tag().label())) {
    Diagnostics.print(source, finding.tag().level(), finding.message())
  }
}

/** Whether a declaration, expression or file around [source] suppresses `spanmint:label`. */
@OptIn(SymbolInternals::class)
context(context: CheckerContext)
internal fun isSuppressed(source: KtSourceElement?, label: String): Boolean {
  val file = context.containingFileSymbol?.fir
  if (source == null || file == null) return false
  // The context knows only what is around the checked element, and the source may lie deeper.
  return SuppressionSearch(source, "spanmint:$label").also(file::accept).found
}

/** What the compiler knows of our messages. The tag is part of the text, as under javac. */
internal object Diagnostics : KtDiagnosticsContainer() {
  private val error = factory("SPANMINT_ERROR", Severity.ERROR)
  private val warning = factory("SPANMINT_WARNING", Severity.WARNING)

  override fun getRendererFactory(): BaseDiagnosticRendererFactory = Renderers

  /** A message with no source of its own goes to the nearest declaration that has one. */
  context(context: CheckerContext, reporter: DiagnosticReporter)
  fun print(source: KtSourceElement?, level: Diagnostic.Kind, message: String) {
    val place = source ?: context.containingDeclarations.mapNotNull { it.source }.lastOrNull()
    reporter.reportOn(place, if (level == Diagnostic.Kind.ERROR) error else warning, message)
  }

  // The compiler's own error1() would name PsiElement, whose package differs between its jars.
  private fun factory(name: String, severity: Severity) =
    KtDiagnosticFactory1<String>(
      name,
      severity,
      SourceElementPositioningStrategies.DEFAULT,
      Any::class,
      Renderers,
    )

  private object Renderers : BaseDiagnosticRendererFactory() {
    override val MAP by
      KtDiagnosticFactoryToRendererMap("Spanmint") {
        it.put(error, "{0}", CommonRenderers.STRING)
        it.put(warning, "{0}", CommonRenderers.STRING)
      }
  }
}

private class SuppressionSearch(private val place: KtSourceElement, private val name: String) :
  FirVisitorVoid() {
  var found = false

  override fun visitElement(element: FirElement) {
    val isAround = element is FirFile || element.source?.let(::covers) == true
    if (isAround && element is FirAnnotationContainer && element.annotations.any(::suppresses)) {
      found = true
    }
    val isElsewhere =
      !isAround && element is FirDeclaration && element.source?.kind == KtRealSourceElementKind
    if (!found && !isElsewhere) element.acceptChildren(this)
  }

  private fun covers(source: KtSourceElement) =
    source.startOffset <= place.startOffset && place.endOffset <= source.endOffset

  private fun suppresses(annotation: FirAnnotation) =
    annotation.annotationTypeRef.coneTypeOrNull?.classId?.asString() in SUPPRESSING &&
      annotation.argumentMapping.mapping.values.any(::spellsName)

  private fun spellsName(argument: FirElement): Boolean {
    var spells = argument is FirLiteralExpression && argument.value == name
    argument.acceptChildren(
      object : FirVisitorVoid() {
        override fun visitElement(element: FirElement) {
          spells = spells || spellsName(element)
        }
      }
    )
    return spells
  }

  private companion object {
    val SUPPRESSING = setOf("kotlin/Suppress", "java/lang/SuppressWarnings")
  }
}
