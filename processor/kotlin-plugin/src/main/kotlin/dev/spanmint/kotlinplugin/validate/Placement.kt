package dev.spanmint.kotlinplugin.validate

import dev.spanmint.annotations.ManualSpans
import dev.spanmint.annotations.Redact
import dev.spanmint.kotlinplugin.read.parts
import dev.spanmint.kotlinplugin.read.reader
import dev.spanmint.kotlinplugin.read.view
import dev.spanmint.processor.validate.Problems
import dev.spanmint.processor.validate.Unread
import dev.spanmint.processor.view.AnnotationView
import org.jetbrains.kotlin.descriptors.Modality
import org.jetbrains.kotlin.descriptors.Visibilities
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.declarations.FirDeclarationOrigin
import org.jetbrains.kotlin.fir.symbols.FirBasedSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirConstructorSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirPropertyAccessorSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirReceiverParameterSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirRegularClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirValueParameterSymbol

/** Reports the declaration's annotations that would have no effect where they stand. */
context(context: CheckerContext)
internal fun checkPlacement(symbol: FirBasedSymbol<*>, problems: Problems) {
  // The compiler copies a constructor property's annotations to the members that it adds.
  if (
    symbol.origin != FirDeclarationOrigin.Source ||
      symbol.around?.origin is FirDeclarationOrigin.Synthetic
  )
    return
  for (use in symbol.view.annotations().filter { it.isOurs }) {
    whyUnread(use, symbol, context.session)?.report(use, problems)
  }
}

private fun whyUnread(
  use: AnnotationView,
  symbol: FirBasedSymbol<*>,
  session: FirSession,
): Unread? {
  val isRedact = use.`is`(Redact::class.java)
  if (symbol is FirClassSymbol<*>) {
    val isIdle = use.`is`(ManualSpans::class.java) && session.reader.classOf(symbol) == null
    return Unread.NO_SPANS_IN_TYPE.takeIf { isIdle }
  } else if (isRedact && isOfPart(symbol, session)) {
    return null
  }
  val isParameter = symbol is FirValueParameterSymbol || symbol is FirReceiverParameterSymbol
  return when (val owner = if (isParameter) symbol.around else symbol) {
    is FirNamedFunctionSymbol if owner.rawStatus.visibility != Visibilities.Local ->
      if (symbol in owner.contextParameterSymbols) Unread.CONTEXT_PARAMETER
      else Unread.NO_SPAN.takeUnless { isRead(owner, session) }
    is FirConstructorSymbol ->
      if (isRedact && owner.isPrimary) Unread.KOTLIN_PROPERTY else Unread.CONSTRUCTOR
    is FirPropertyAccessorSymbol -> if (isRedact) Unread.KOTLIN_PROPERTY else Unread.NO_FUNCTION
    is FirFunctionSymbol<*> -> Unread.NO_FUNCTION
    else -> Unread.KOTLIN_PROPERTY
  }
}

private fun isOfPart(symbol: FirBasedSymbol<*>, session: FirSession): Boolean =
  generateSequence(symbol) { it.around }
    .firstNotNullOfOrNull { it as? FirRegularClassSymbol }
    ?.parts(session)
    .orEmpty()
    .any { symbol.view in it.declarations }

/** Whether the function has a span, or an override in this module gives it one. */
private fun isRead(function: FirNamedFunctionSymbol, session: FirSession): Boolean =
  session.reader.methodsBeside(function).any { it.symbol == function } ||
    (function.resolvedStatus.modality != Modality.FINAL && function in session.reader.overridden)
