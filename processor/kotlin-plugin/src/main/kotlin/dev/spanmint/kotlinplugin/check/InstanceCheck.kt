package dev.spanmint.kotlinplugin.check

import dev.spanmint.kotlinplugin.generate.generatedClassId
import dev.spanmint.kotlinplugin.generate.javaSourceClass
import dev.spanmint.kotlinplugin.report
import dev.spanmint.processor.check.Finding
import dev.spanmint.processor.model.GeneratedNames
import org.jetbrains.kotlin.diagnostics.DiagnosticReporter
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.declarations.FirDeclarationOrigin
import org.jetbrains.kotlin.fir.expressions.FirCallableReferenceAccess
import org.jetbrains.kotlin.fir.expressions.FirFunctionCall
import org.jetbrains.kotlin.fir.expressions.FirQualifiedAccessExpression
import org.jetbrains.kotlin.fir.resolve.lookupSuperTypes
import org.jetbrains.kotlin.fir.resolve.toClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirConstructorSymbol
import org.jetbrains.kotlin.fir.types.classId

/**
 * Reports an instance of one of this module's Java classes that misses its wrapper. A Kotlin class
 * needs none, as it is traced in place.
 */
context(context: CheckerContext, _: DiagnosticReporter)
internal fun checkInstance(access: FirQualifiedAccessExpression) {
  if (access !is FirFunctionCall && access !is FirCallableReferenceAccess) return
  val constructor = access.callee as? FirConstructorSymbol ?: return
  val type = constructor.resolvedReturnType.toClassSymbol(context.session) ?: return
  if (type.origin != FirDeclarationOrigin.Java.Source) return
  val name = generatedClassId(type.classId, GeneratedNames::wrapper)
  val wrapper = context.session.javaSourceClass(name) ?: return
  if (
    lookupSuperTypes(listOf(wrapper), false, false, context.session, false).any {
      it.classId == type.classId
    }
  ) {
    report(access.source, Finding.ofUntraced("${type.name}", "${wrapper.name}"))
  }
}
