package dev.spanmint.kotlinplugin.check

import org.jetbrains.kotlin.fir.expressions.FirBlock
import org.jetbrains.kotlin.fir.expressions.FirCheckNotNullCall
import org.jetbrains.kotlin.fir.expressions.FirElvisExpression
import org.jetbrains.kotlin.fir.expressions.FirExpression
import org.jetbrains.kotlin.fir.expressions.FirFunctionCall
import org.jetbrains.kotlin.fir.expressions.FirQualifiedAccessExpression
import org.jetbrains.kotlin.fir.expressions.FirSmartCastExpression
import org.jetbrains.kotlin.fir.expressions.FirWhenExpression
import org.jetbrains.kotlin.fir.expressions.FirWrappedArgumentExpression
import org.jetbrains.kotlin.fir.expressions.arguments
import org.jetbrains.kotlin.fir.references.FirResolvedNamedReference
import org.jetbrains.kotlin.fir.symbols.impl.FirCallableSymbol
import org.jetbrains.kotlin.fir.unwrapFakeOverrides

/** The expression without what only names it or narrows its type. */
internal tailrec fun FirExpression.bare(): FirExpression =
  when (this) {
    is FirWrappedArgumentExpression -> expression.bare()
    is FirSmartCastExpression -> originalExpression.bare()
    is FirCheckNotNullCall -> arguments.first().bare()
    else -> this
  }

/** The expression, or each result of an `if`, a `when` or a `?:`. */
internal fun FirExpression.arms(): List<FirExpression> =
  when (val bare = bare()) {
    is FirWhenExpression -> bare.branches.flatMap { it.result.arms() }
    is FirElvisExpression -> bare.lhs.arms() + bare.rhs.arms()
    is FirBlock -> (bare.statements.lastOrNull() as? FirExpression)?.arms().orEmpty()
    else -> listOf(bare)
  }

/** The function or variable that the expression names, where that is declared. */
internal val FirExpression.callee: FirCallableSymbol<*>?
  get() {
    val reference = (this as? FirQualifiedAccessExpression)?.calleeReference
    val symbol = (reference as? FirResolvedNamedReference)?.resolvedSymbol
    return (symbol as? FirCallableSymbol<*>)?.unwrapFakeOverrides()
  }

/** Whether this is the `+` of strings. */
internal val FirFunctionCall.isConcatenation: Boolean
  get() = calleeReference.name.asString() == "plus" && callee?.ownerName in CONCATENATING

/** The qualified name of the class that declares this, or else of its package. */
internal val FirCallableSymbol<*>.ownerName: String
  get() = callableId?.run { classId?.asFqNameString() ?: packageName.asString() }.orEmpty()

private val CONCATENATING = setOf("kotlin.String", "kotlin")
