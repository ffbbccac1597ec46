package dev.spanmint.kotlinplugin.validate

import dev.spanmint.kotlinplugin.read.KotlinAnnotation
import dev.spanmint.kotlinplugin.read.containingClass
import dev.spanmint.kotlinplugin.read.symbol
import dev.spanmint.kotlinplugin.report
import dev.spanmint.processor.validate.Problem
import dev.spanmint.processor.validate.Problems
import dev.spanmint.processor.view.AnnotationView
import dev.spanmint.processor.view.DeclarationView
import org.jetbrains.kotlin.KtSourceElement
import org.jetbrains.kotlin.diagnostics.DiagnosticReporter
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.symbols.FirBasedSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirBackingFieldSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirPropertyAccessorSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirReceiverParameterSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirValueParameterSymbol

/**
 * Prints what the shared rules find. The compiler can point only into the file that it is checking,
 * so a mistake elsewhere goes to [fallback].
 */
internal class FirProblems(
  private val fallback: FirBasedSymbol<*>,
  private val context: CheckerContext,
  private val reporter: DiagnosticReporter,
) : Problems {
  private val said = HashSet<Pair<KtSourceElement?, String>>()

  override fun add(problem: Problem, declaration: DeclarationView, text: String) =
    print(problem, declaration, declaration.symbol.source, text)

  override fun add(problem: Problem, use: AnnotationView, text: String) =
    print(problem, use.place(), (use as KotlinAnnotation).source, text)

  override fun add(problem: Problem, use: AnnotationView, element: String, text: String) =
    print(
      problem,
      use.place(),
      (use as KotlinAnnotation).argument(element)?.source ?: use.source,
      text,
    )

  private fun print(problem: Problem, at: DeclarationView, source: KtSourceElement?, text: String) {
    val place = source?.takeIf { isHere(at.symbol) } ?: fallback.source
    if (said.add(place to text)) context(context, reporter) { report(place, problem, text) }
  }

  private fun isHere(symbol: FirBasedSymbol<*>) =
    generateSequence(symbol) { it.around }.any { it == fallback }
}

/** The declaration that this one is a part of. */
internal val FirBasedSymbol<*>.around: FirBasedSymbol<*>?
  get() =
    when (this) {
      is FirValueParameterSymbol -> containingDeclarationSymbol
      is FirReceiverParameterSymbol -> containingDeclarationSymbol
      is FirPropertyAccessorSymbol -> propertySymbol
      is FirBackingFieldSymbol -> propertySymbol
      else -> containingClass
    }
