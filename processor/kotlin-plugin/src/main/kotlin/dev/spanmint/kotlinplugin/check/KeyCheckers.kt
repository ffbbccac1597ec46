package dev.spanmint.kotlinplugin.check

import dev.spanmint.kotlinplugin.SourceRoots
import dev.spanmint.processor.check.CheckOptions
import dev.spanmint.processor.check.KeyRules
import org.jetbrains.kotlin.diagnostics.DiagnosticReporter
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.analysis.checkers.MppCheckerKind
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.analysis.checkers.declaration.DeclarationCheckers
import org.jetbrains.kotlin.fir.analysis.checkers.declaration.FirDeclarationChecker
import org.jetbrains.kotlin.fir.analysis.checkers.expression.ExpressionCheckers
import org.jetbrains.kotlin.fir.analysis.checkers.expression.FirExpressionChecker
import org.jetbrains.kotlin.fir.analysis.extensions.FirAdditionalCheckersExtension
import org.jetbrains.kotlin.fir.declarations.FirDeclaration
import org.jetbrains.kotlin.fir.expressions.FirFunctionCall
import org.jetbrains.kotlin.fir.expressions.FirQualifiedAccessExpression
import org.jetbrains.kotlin.fir.expressions.FirVariableAssignment
import org.jetbrains.kotlin.fir.extensions.FirDeclarationPredicateRegistrar
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol

/** The attribute check of one Kotlin compilation. It loads no rules until it meets a key. */
internal class KeyCheckers(session: FirSession, options: CheckOptions, sources: SourceRoots) :
  FirAdditionalCheckersExtension(session) {
  private val rules = lazy {
    val sets = SetFinder(session, sources)
    KeyRules(options, sets::inIndex).apply { sets.inSources().forEach(::declare) }
  }
  private val constants = Constants()
  private val calls = CallCheck(rules, constants)

  private val accesses =
    object : FirExpressionChecker<FirQualifiedAccessExpression>(MppCheckerKind.Common) {
      context(context: CheckerContext, reporter: DiagnosticReporter)
      override fun check(expression: FirQualifiedAccessExpression) {
        if (expression is FirFunctionCall) calls.check(expression)
        checkInstance(expression)
      }
    }

  private val assignments =
    object : FirExpressionChecker<FirVariableAssignment>(MppCheckerKind.Common) {
      context(context: CheckerContext, reporter: DiagnosticReporter)
      override fun check(expression: FirVariableAssignment) = calls.check(expression)
    }

  private val declarations =
    object : FirDeclarationChecker<FirDeclaration>(MppCheckerKind.Common) {
      context(context: CheckerContext, reporter: DiagnosticReporter)
      override fun check(declaration: FirDeclaration) {
        val symbol = declaration.symbol
        if (symbol !is FirClassSymbol<*> && symbol !is FirNamedFunctionSymbol) return
        placeOf(declaration).guard {
          if (symbol is FirClassSymbol<*>) checkSet(symbol, rules)
          if (options.enabled()) checkAnnotations(symbol, rules)
        }
      }
    }

  override val expressionCheckers: ExpressionCheckers =
    if (!options.enabled()) ExpressionCheckers.EMPTY
    else
      object : ExpressionCheckers() {
        override val qualifiedAccessExpressionCheckers = setOf(accesses)
        override val variableAssignmentCheckers = setOf(assignments)
      }

  override val declarationCheckers: DeclarationCheckers =
    object : DeclarationCheckers() {
      override val basicDeclarationCheckers = setOf(declarations)
    }

  override fun FirDeclarationPredicateRegistrar.registerPredicates() {
    register(IS_SET)
  }
}
