package dev.spanmint.kotlinplugin.read

import dev.spanmint.kotlinplugin.check.callee
import dev.spanmint.kotlinplugin.check.fixedValue
import dev.spanmint.kotlinplugin.generate.classNamed
import dev.spanmint.kotlinplugin.validate.around
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.declarations.DirectDeclarationsAccess
import org.jetbrains.kotlin.fir.declarations.FirFile
import org.jetbrains.kotlin.fir.expressions.FirExpression
import org.jetbrains.kotlin.fir.expressions.FirFunctionCall
import org.jetbrains.kotlin.fir.expressions.FirLiteralExpression
import org.jetbrains.kotlin.fir.expressions.FirPropertyAccessExpression
import org.jetbrains.kotlin.fir.expressions.FirStringConcatenationCall
import org.jetbrains.kotlin.fir.expressions.FirWrappedArgumentExpression
import org.jetbrains.kotlin.fir.expressions.arguments
import org.jetbrains.kotlin.fir.resolve.providers.firProvider
import org.jetbrains.kotlin.fir.resolve.providers.symbolProvider
import org.jetbrains.kotlin.fir.symbols.FirBasedSymbol
import org.jetbrains.kotlin.fir.symbols.SymbolInternals
import org.jetbrains.kotlin.fir.symbols.impl.FirCallableSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirRegularClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirVariableSymbol
import org.jetbrains.kotlin.name.FqName
import org.jetbrains.kotlin.name.Name

/**
 * Folds an annotation's argument where the compiler cannot: before it is resolved, as when `val key
 * = FooAttributes.KEY` has its type inferred, and after constants have lost their initialisers.
 */
@OptIn(SymbolInternals::class, DirectDeclarationsAccess::class)
internal class ArgumentFolder(private val session: FirSession) {
  private val constants = HashMap<FirVariableSymbol<*>, Any?>()

  /** The value of an expression that stands in [place], or null if that is not known. */
  fun of(expression: FirExpression, place: FirBasedSymbol<*>): Any? =
    when (expression) {
      is FirWrappedArgumentExpression -> of(expression.expression, place)
      is FirLiteralExpression -> expression.value
      is FirStringConcatenationCall -> joined(expression.arguments, place)
      is FirFunctionCall if expression.calleeReference.name.asString() == "plus" ->
        (expression.explicitReceiver?.let { of(it, place) } as? String)?.let { start ->
          joined(expression.arguments, place)?.let(start::plus)
        }
      is FirPropertyAccessExpression ->
        (expression.callee as? FirVariableSymbol<*> ?: find(expression, place))?.let(::valueOf)
      else -> null
    }

  private fun joined(parts: List<FirExpression>, place: FirBasedSymbol<*>): String? =
    parts.map { of(it, place) ?: return null }.joinToString("")

  private fun valueOf(constant: FirVariableSymbol<*>): Any? {
    if (constant !in constants) {
      constants[constant] = null
      constants[constant] =
        session.reader.keptValueOf(constant) ?: constant.fixedValue?.let { of(it, constant) }
    }
    return constants[constant]
  }

  /** Tries the name in the classes around it, then as its file's imports and package spell it. */
  private fun find(
    access: FirPropertyAccessExpression,
    place: FirBasedSymbol<*>,
  ): FirVariableSymbol<*>? {
    val path =
      generateSequence(access) { it.explicitReceiver as? FirPropertyAccessExpression }
        .map { it.calleeReference.name }
        .toList()
        .asReversed()
    val around = generateSequence(place) { it.around }.toList()
    val file = fileOf(around.last()) ?: return null
    val (stars, singles) = file.imports.partition { it.isAllUnder }
    val classes = around.filterIsInstance<FirClassSymbol<*>>().map { it.classId.asSingleFqName() }
    val imported =
      singles
        .filter { (it.aliasName ?: it.importedFqName?.shortName()) == path.first() }
        .mapNotNull { it.importedFqName?.pathSegments()?.plus(path.drop(1)) }
    val packages =
      listOf(file.packageDirective.packageFqName) +
        stars.mapNotNull { it.importedFqName } +
        FqName.ROOT
    return (classes.map { it.pathSegments() + path } +
        imported +
        packages.map { it.pathSegments() + path })
      .firstNotNullOfOrNull(::variableNamed)
  }

  private fun variableNamed(path: List<Name>): FirVariableSymbol<*>? {
    val owner = FqName.fromSegments(path.dropLast(1).map(Name::asString))
    val type = session.classNamed(owner.asString()) as? FirRegularClassSymbol
    val candidates =
      listOfNotNull(type, type?.resolvedCompanionObjectSymbol).flatMap { it.declarationSymbols } +
        session.symbolProvider.getTopLevelPropertySymbols(owner, path.last())
    return candidates.filterIsInstance<FirVariableSymbol<*>>().find { it.name == path.last() }
  }

  private fun fileOf(topLevel: FirBasedSymbol<*>): FirFile? =
    when (topLevel) {
      is FirClassSymbol<*> ->
        session.firProvider.getFirClassifierContainerFileIfAny(topLevel.classId)
      is FirCallableSymbol<*> -> session.firProvider.getFirCallableContainerFile(topLevel)
      else -> null
    }
}
