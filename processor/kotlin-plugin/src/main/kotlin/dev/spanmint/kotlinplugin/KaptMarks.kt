package dev.spanmint.kotlinplugin

import dev.spanmint.kotlinplugin.read.reader
import dev.spanmint.processor.kotlin.KotlinClass
import org.jetbrains.kotlin.diagnostics.DiagnosticReporter
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.analysis.checkers.MppCheckerKind
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.analysis.checkers.declaration.DeclarationCheckers
import org.jetbrains.kotlin.fir.analysis.checkers.declaration.FirDeclarationChecker
import org.jetbrains.kotlin.fir.analysis.extensions.FirAdditionalCheckersExtension
import org.jetbrains.kotlin.fir.declarations.FirDeclaration
import org.jetbrains.kotlin.fir.declarations.FirFile
import org.jetbrains.kotlin.fir.declarations.FirRegularClass
import org.jetbrains.kotlin.fir.expressions.builder.buildAnnotation
import org.jetbrains.kotlin.fir.expressions.impl.FirEmptyAnnotationArgumentMapping
import org.jetbrains.kotlin.fir.resolve.defaultType
import org.jetbrains.kotlin.fir.resolve.providers.symbolProvider
import org.jetbrains.kotlin.fir.toFirResolvedTypeRef
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.FqName

/**
 * Marks kapt's stubs of the classes and files with spans, so that the processor refuses none. It is
 * a checker because kapt runs no transform.
 */
internal class KaptMarks(session: FirSession) : FirAdditionalCheckersExtension(session) {
  private val marker =
    object : FirDeclarationChecker<FirDeclaration>(MppCheckerKind.Common) {
      context(context: CheckerContext, reporter: DiagnosticReporter)
      override fun check(declaration: FirDeclaration) {
        if (hasSpans(declaration)) mark(declaration)
      }
    }

  override val declarationCheckers: DeclarationCheckers =
    object : DeclarationCheckers() {
      override val basicDeclarationCheckers = setOf(marker)
    }

  private fun hasSpans(declaration: FirDeclaration) =
    when (declaration) {
      is FirRegularClass -> session.reader.classOf(declaration.symbol) != null
      is FirFile -> session.reader.methodsIn(declaration).isNotEmpty()
      else -> false
    }

  private fun mark(declaration: FirDeclaration) {
    val id = ClassId.topLevel(FqName(KotlinClass.TRACED_IN_PLACE))
    val type = session.symbolProvider.getClassLikeSymbolByClassId(id) ?: return
    val mark = buildAnnotation {
      annotationTypeRef = type.defaultType().toFirResolvedTypeRef()
      argumentMapping = FirEmptyAnnotationArgumentMapping
    }
    declaration.replaceAnnotations(declaration.annotations + mark)
  }
}
