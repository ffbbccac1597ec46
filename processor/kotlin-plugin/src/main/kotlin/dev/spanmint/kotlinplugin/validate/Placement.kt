package dev.spanmint.kotlinplugin.validate

import dev.spanmint.annotations.ManualSpans
import dev.spanmint.annotations.Redact
import dev.spanmint.kotlinplugin.read.parts
import dev.spanmint.kotlinplugin.read.primaryParameters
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
import org.jetbrains.kotlin.fir.declarations.utils.isInlineOrValue
import org.jetbrains.kotlin.fir.symbols.FirBasedSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirBackingFieldSymbol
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
  // One on a constructor's property lands on its parameter too, and is reported there.
  val parameter =
    (symbol as? FirBackingFieldSymbol)?.propertySymbol?.let { property ->
      classOf(property)?.primaryParameters?.find { it.name == property.name }
    }
  if (parameter?.view?.annotations().orEmpty().any { it.isOurs }) return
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
  val unreadProperty =
    if (isRedact && classOf(symbol)?.isInlineOrValue == true) Unread.VALUE_CLASS
    else Unread.KOTLIN_PROPERTY
  val isParameter = symbol is FirValueParameterSymbol || symbol is FirReceiverParameterSymbol
  return when (val owner = if (isParameter) symbol.around else symbol) {
    is FirNamedFunctionSymbol if owner.rawStatus.visibility != Visibilities.Local ->
      if (symbol in owner.contextParameterSymbols) Unread.CONTEXT_PARAMETER
      else Unread.NO_SPAN.takeUnless { isRead(owner, session) }
    is FirConstructorSymbol ->
      if (isRedact && owner.isPrimary) unreadProperty else Unread.CONSTRUCTOR
    is FirPropertyAccessorSymbol -> if (isRedact) unreadProperty else Unread.NO_FUNCTION
    is FirFunctionSymbol<*> -> Unread.NO_FUNCTION
    else -> unreadProperty
  }
}

private fun classOf(symbol: FirBasedSymbol<*>): FirRegularClassSymbol? =
  generateSequence(symbol) { it.around }.firstNotNullOfOrNull { it as? FirRegularClassSymbol }

private fun isOfPart(symbol: FirBasedSymbol<*>, session: FirSession): Boolean =
  classOf(symbol)?.parts(session).orEmpty().any { symbol.view in it.declarations }

/** Whether the function has a span, or an override in this module gives it one. */
private fun isRead(function: FirNamedFunctionSymbol, session: FirSession): Boolean =
  session.reader.methodsBeside(function).any { it.symbol == function } ||
    (function.resolvedStatus.modality != Modality.FINAL && function in session.reader.overridden)
