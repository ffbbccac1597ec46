package dev.spanmint.kotlinplugin.check

import dev.spanmint.annotations.Redact
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.expressions.FirExpression
import org.jetbrains.kotlin.fir.expressions.FirFunctionCall
import org.jetbrains.kotlin.fir.expressions.FirOperation
import org.jetbrains.kotlin.fir.expressions.FirSafeCallExpression
import org.jetbrains.kotlin.fir.expressions.FirStringConcatenationCall
import org.jetbrains.kotlin.fir.expressions.FirTypeOperatorCall
import org.jetbrains.kotlin.fir.expressions.arguments
import org.jetbrains.kotlin.fir.resolve.toClassSymbol
import org.jetbrains.kotlin.fir.scopes.ProcessorAction
import org.jetbrains.kotlin.fir.scopes.ScopeFunctionRequiresPrewarm
import org.jetbrains.kotlin.fir.scopes.processOverriddenFunctions
import org.jetbrains.kotlin.fir.scopes.processOverriddenProperties
import org.jetbrains.kotlin.fir.symbols.FirBasedSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirCallableSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirPropertySymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirValueParameterSymbol
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.FqName

/** The parts of a value that are under `@Redact`, and that it holds whole. */
context(_: CheckerContext)
internal fun redactedIn(value: FirExpression): List<FirExpression> =
  value.arms().flatMap { arm ->
    when {
      arm is FirTypeOperatorCall && arm.operation in CASTS ->
        arm.arguments.flatMap { redactedIn(it) }
      arm is FirStringConcatenationCall -> arm.arguments.flatMap { redactedIn(it) }
      arm is FirFunctionCall && arm.isConcatenation ->
        (listOfNotNull(arm.explicitReceiver) + arm.arguments).flatMap { redactedIn(it) }
      arm is FirSafeCallExpression ->
        (arm.selector as? FirExpression)?.let { redactedIn(it) }.orEmpty()
      else -> listOf(arm).filter { arm.callee?.let { isRedacted(it) } == true }
    }
  }

private val CASTS = setOf(FirOperation.AS, FirOperation.SAFE_AS)
private val REDACT = ClassId.topLevel(FqName(Redact::class.java.name))

context(_: CheckerContext)
private fun isRedacted(symbol: FirCallableSymbol<*>) =
  declarationsOf(symbol).any { REDACT in it.resolvedAnnotationClassIds }

/** Each place where an annotation would speak for the symbol, in it or in what it overrides. */
context(_: CheckerContext)
private fun declarationsOf(symbol: FirCallableSymbol<*>): List<FirBasedSymbol<*>> =
  when (symbol) {
    is FirNamedFunctionSymbol -> withOverridden(symbol)
    is FirPropertySymbol ->
      withOverridden(symbol).filterIsInstance<FirPropertySymbol>().flatMap {
        listOfNotNull(it, it.getterSymbol, it.backingFieldSymbol, constructorParameterOf(it))
      }
    is FirValueParameterSymbol -> {
      val function = symbol.containingDeclarationSymbol as? FirNamedFunctionSymbol
      val index = function?.valueParameterSymbols?.indexOf(symbol) ?: -1
      val overridden = function?.let { withOverridden(it) }.orEmpty()
      overridden.mapNotNull {
        (it as? FirFunctionSymbol<*>)?.valueParameterSymbols?.getOrNull(index)
      } + symbol
    }
    else -> listOf(symbol)
  }

@OptIn(ScopeFunctionRequiresPrewarm::class)
context(context: CheckerContext)
private fun withOverridden(symbol: FirCallableSymbol<*>): List<FirCallableSymbol<*>> = buildList {
  add(symbol)
  val scope = ownerOf(symbol)?.members(context.session, context.scopeSession) ?: return@buildList
  val keep = { it: FirCallableSymbol<*> -> ProcessorAction.NEXT.also { _ -> add(it) } }
  // A scope knows what a member overrides only once it has been asked for that name.
  if (symbol is FirNamedFunctionSymbol) {
    scope.processFunctionsByName(symbol.name) {}
    scope.processOverriddenFunctions(symbol, keep)
  } else if (symbol is FirPropertySymbol) {
    scope.processPropertiesByName(symbol.name) {}
    scope.processOverriddenProperties(symbol, keep)
  }
}

context(context: CheckerContext)
private fun constructorParameterOf(property: FirPropertySymbol): FirValueParameterSymbol? {
  var parameter: FirValueParameterSymbol? = null
  ownerOf(property)?.members(context.session, context.scopeSession)?.processDeclaredConstructors {
    if (it.isPrimary)
      parameter = it.valueParameterSymbols.find { each -> each.name == property.name }
  }
  return parameter
}

context(context: CheckerContext)
private fun ownerOf(member: FirCallableSymbol<*>): FirClassSymbol<*>? =
  member.dispatchReceiverType?.toClassSymbol(context.session)
