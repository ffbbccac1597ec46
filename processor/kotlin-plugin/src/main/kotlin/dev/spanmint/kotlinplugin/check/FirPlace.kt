package dev.spanmint.kotlinplugin.check

import dev.spanmint.kotlinplugin.Diagnostics
import dev.spanmint.kotlinplugin.generate.classNamed
import dev.spanmint.kotlinplugin.generate.generatedClassId
import dev.spanmint.kotlinplugin.isSuppressed
import dev.spanmint.processor.check.DeclaredSet
import dev.spanmint.processor.check.Finding
import dev.spanmint.processor.check.KeyRules
import dev.spanmint.processor.check.Place
import dev.spanmint.processor.check.Tag
import dev.spanmint.processor.conventions.KeyType
import dev.spanmint.processor.model.GeneratedNames
import org.jetbrains.kotlin.KtSourceElement
import org.jetbrains.kotlin.diagnostics.DiagnosticReporter
import org.jetbrains.kotlin.fir.FirElement
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.lookupTracker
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

  override fun checkKey(rules: KeyRules, key: String, type: KeyType?) {
    super.checkKey(rules, key, type)
    rules.setOf(key).ifPresent { followConstant(it, key) }
  }

  /** Has an incremental build check this file again if the key's constant changes or goes. */
  private fun followConstant(set: DeclaredSet, key: String) {
    val tracker = context.session.lookupTracker ?: return
    val origin = context.session.classNamed(set.name()) ?: return
    val constants = generatedClassId(origin.classId, GeneratedNames::attributes)
    val constant = set.members().first { it.key() == key }.constantName()
    tracker.recordLookup(constant, constants.asFqNameString(), source, file?.source)
  }

  override fun print(finding: Finding) {
    context(context, reporter) {
      Diagnostics.print(source, finding.tag().level(), finding.message())
    }
  }
}

context(context: CheckerContext, reporter: DiagnosticReporter)
internal fun placeOf(element: FirElement): Place = FirPlace(element.source, context, reporter)
