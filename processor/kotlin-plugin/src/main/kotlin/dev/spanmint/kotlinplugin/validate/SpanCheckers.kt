package dev.spanmint.kotlinplugin.validate

import dev.spanmint.kotlinplugin.read.KotlinClass
import dev.spanmint.kotlinplugin.read.KotlinMethod
import dev.spanmint.kotlinplugin.read.isAnnotated
import dev.spanmint.kotlinplugin.read.reader
import dev.spanmint.processor.model.Library
import dev.spanmint.processor.validate.AttributeRules
import dev.spanmint.processor.validate.DependencyRules
import dev.spanmint.processor.validate.Problems
import dev.spanmint.processor.validate.SpanRules
import org.jetbrains.kotlin.diagnostics.DiagnosticReporter
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.analysis.checkers.MppCheckerKind
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.analysis.checkers.declaration.DeclarationCheckers
import org.jetbrains.kotlin.fir.analysis.checkers.declaration.FirDeclarationChecker
import org.jetbrains.kotlin.fir.analysis.extensions.FirAdditionalCheckersExtension
import org.jetbrains.kotlin.fir.declarations.FirAnonymousFunction
import org.jetbrains.kotlin.fir.declarations.FirDeclaration
import org.jetbrains.kotlin.fir.resolve.providers.symbolProvider
import org.jetbrains.kotlin.fir.symbols.impl.FirCallableSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirPropertySymbol
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.FqName

/** Applies the rules for declarations to Kotlin's classes and functions. */
internal class SpanCheckers(session: FirSession) : FirAdditionalCheckersExtension(session) {
  private val checker =
    object : FirDeclarationChecker<FirDeclaration>(MppCheckerKind.Common) {
      context(context: CheckerContext, reporter: DiagnosticReporter)
      override fun check(declaration: FirDeclaration) {
        val symbol = declaration.symbol
        if (symbol is FirClassSymbol<*>) {
          session.reader.classOf(symbol)?.let {
            checkClass(it, FirProblems(symbol, context, reporter))
          }
        } else if (symbol is FirNamedFunctionSymbol) {
          val method = session.reader.methodsBeside(symbol).find { it.symbol == symbol }
          method?.let { checkFunction(it, FirProblems(symbol, context, reporter)) }
        }
        if (symbol is FirPropertySymbol && symbol.rawStatus.isConst) session.reader.keep(symbol)
        if (declaration is FirAnonymousFunction) checkLambda(declaration)
        // The compiler runs no checker on a receiver.
        val receiver = (symbol as? FirCallableSymbol<*>)?.receiverParameterSymbol
        for (annotated in listOfNotNull(symbol, receiver).filter { it.isAnnotated }) {
          checkPlacement(annotated, FirProblems(symbol, context, reporter))
        }
      }
    }

  override val declarationCheckers: DeclarationCheckers =
    object : DeclarationCheckers() {
      override val basicDeclarationCheckers = setOf(checker)
    }

  private fun checkClass(type: KotlinClass, problems: Problems) {
    val rules = SpanRules(problems)
    rules.checkType(type.declaration(), type.spans.unclearEntries(), type.spans.takenEntries())
    for (method in type.methods) {
      if (method.member().declaration().declaringClass() != type.declaration()) {
        if (method.spans().size > 1) rules.check(method, type.declaration())
        if (!type.isManual(method)) checkInherited(method, type, problems)
      }
    }
  }

  private fun checkFunction(method: KotlinMethod, problems: Problems) {
    val function = method.member().declaration()
    val rules = SpanRules(problems)
    rules.check(method, function.declaringClass())
    AttributeRules(problems).check(method)
    if (session.reader.classAround(method.symbol)?.isManual(method) == true) return
    // The user may be unable to change an inherited declaration.
    val annotated = method.span().annotation().place().declaringClass()
    if (method.result.endsEarly && annotated == function.declaringClass()) {
      rules.reportEarlyEnd(function, method.result.value.describe(), true, "Suppress")
    }
    if (!method.member().isAbstract) {
      checkBody(method, problems)
      val needed = setOf(Library.RUNTIME, method.result.shape.library())
      needed.filterNot(::isAvailable).forEach {
        DependencyRules.reportMissing(it, function, false, problems)
      }
    }
  }

  private fun isAvailable(library: Library) =
    session.symbolProvider.getClassLikeSymbolByClassId(
      ClassId.topLevel(FqName(library.className()))
    ) != null
}
