package dev.spanmint.kotlinplugin.check

import dev.spanmint.kotlinplugin.Diagnostics
import dev.spanmint.kotlinplugin.isSuppressed
import dev.spanmint.processor.check.Finding
import dev.spanmint.processor.check.Place
import dev.spanmint.processor.check.Tag
import org.jetbrains.kotlin.KtSourceElement
import org.jetbrains.kotlin.diagnostics.DiagnosticReporter
import org.jetbrains.kotlin.fir.FirElement
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.symbols.SymbolInternals

/** A spot in the Kotlin file that is being checked. */
internal class FirPlace(
  private val source: KtSourceElement?,
  private val context: CheckerContext,
  private val reporter: DiagnosticReporter,
) : Place {
  // The context moves on to other files, and a later message may refer back to this place.
  @OptIn(SymbolInternals::class) private val file = context.containingFileSymbol?.fir

  override fun describe(): String {
    val line = source?.let { file?.sourceFileLinesMapping?.getLineByOffset(it.startOffset) }
    return listOfNotNull(file?.name, line?.plus(1)).joinToString(":")
  }

  override fun suppresses(tag: Tag): Boolean = with(context) { isSuppressed(source, tag.label()) }

  override fun print(finding: Finding) {
    context(context, reporter) {
      Diagnostics.print(source, finding.tag().level(), finding.message())
    }
  }
}

context(context: CheckerContext, reporter: DiagnosticReporter)
internal fun placeOf(element: FirElement): Place = FirPlace(element.source, context, reporter)
