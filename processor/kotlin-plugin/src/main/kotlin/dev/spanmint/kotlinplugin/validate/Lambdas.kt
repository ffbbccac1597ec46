package dev.spanmint.kotlinplugin.validate

import dev.spanmint.kotlinplugin.read.isJava
import dev.spanmint.kotlinplugin.read.reader
import dev.spanmint.kotlinplugin.report
import dev.spanmint.processor.check.Finding
import dev.spanmint.processor.check.Tag
import org.jetbrains.kotlin.diagnostics.DiagnosticReporter
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.declarations.FirAnonymousFunction
import org.jetbrains.kotlin.fir.declarations.FirDeclarationOrigin
import org.jetbrains.kotlin.fir.expressions.FirAnonymousFunctionExpression
import org.jetbrains.kotlin.fir.expressions.FirArgumentList
import org.jetbrains.kotlin.fir.expressions.FirExpression
import org.jetbrains.kotlin.fir.expressions.FirFunctionCall
import org.jetbrains.kotlin.fir.references.FirResolvedNamedReference
import org.jetbrains.kotlin.fir.resolve.toClassSymbol
import org.jetbrains.kotlin.fir.types.resolvedType

/**
 * Warns of a lambda that implements a `fun interface` with a span, as it has no override to trace.
 * A Java interface is left alone, since its wrapper can be put around the lambda.
 */
context(context: CheckerContext, _: DiagnosticReporter)
internal fun checkLambda(lambda: FirAnonymousFunction) {
  val user =
    context.containingElements.findLast {
      it != lambda && it !is FirAnonymousFunctionExpression && it !is FirArgumentList
    }
  val converted =
    when (user) {
      // The node of an implicit conversion has another name since 2.4.
      is FirExpression if "Conversion" in user.javaClass.simpleName -> user
      is FirFunctionCall if user.isSamConstructor -> user
      else -> return
    }
  val symbol = converted.resolvedType.toClassSymbol(context.session)?.takeUnless { it.isJava }
  val type = symbol?.let(context.session.reader::classOf) ?: return
  val method = type.methods.find { it.member().isAbstract && !type.isManual(it) } ?: return
  val text =
    "This lambda records no span for ${method.member().declaration().describe()}. Write " +
      "object : ${type.declaration().name()} { ... }, whose override is traced."
  report(lambda.source, Finding(Tag.UNTRACED_INSTANCE, text))
}

private val FirFunctionCall.isSamConstructor: Boolean
  get() =
    (calleeReference as? FirResolvedNamedReference)?.resolvedSymbol?.origin ==
      FirDeclarationOrigin.SamConstructor
