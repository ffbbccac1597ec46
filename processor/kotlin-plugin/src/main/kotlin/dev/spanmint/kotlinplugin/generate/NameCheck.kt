package dev.spanmint.kotlinplugin.generate

import com.palantir.javapoet.ClassName
import dev.spanmint.kotlinplugin.report
import dev.spanmint.processor.validate.NameClashes
import dev.spanmint.processor.validate.Problem
import org.jetbrains.kotlin.diagnostics.DiagnosticReporter
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.analysis.checkers.MppCheckerKind
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.analysis.checkers.declaration.DeclarationCheckers
import org.jetbrains.kotlin.fir.analysis.checkers.declaration.FirDeclarationChecker
import org.jetbrains.kotlin.fir.analysis.extensions.FirAdditionalCheckersExtension
import org.jetbrains.kotlin.fir.declarations.FirRegularClass
import org.jetbrains.kotlin.fir.resolve.providers.firProvider

/** Reports a class that is not generated because its name is taken. */
internal class NameCheck(session: FirSession) : FirAdditionalCheckersExtension(session) {
  private val wanted by lazy { wantedClasses(session) }
  private val byOrigin by lazy { wanted.groupBy { it.origin } }
  private val firstByName by lazy { wanted.asReversed().associateBy { it.id } }

  override val declarationCheckers: DeclarationCheckers =
    object : DeclarationCheckers() {
      override val regularClassCheckers =
        setOf(
          object : FirDeclarationChecker<FirRegularClass>(MppCheckerKind.Common) {
            context(context: CheckerContext, reporter: DiagnosticReporter)
            override fun check(declaration: FirRegularClass) {
              val clash = byOrigin[declaration.symbol]?.firstNotNullOfOrNull(::clashOf) ?: return
              report(declaration.source, Problem.NAME_CLASH, clash)
            }
          }
        )
    }

  /** A Java source of that name is no clash, since kapt writes those. */
  private fun clashOf(key: ClassKey): String? {
    val name = ClassName.get(key.id.packageFqName.asString(), key.id.shortClassName.asString())
    val origin = key.origin.classId.asFqNameString()
    val first = firstByName.getValue(key.id)
    return when {
      first != key -> NameClashes.withRival(name, origin, first.origin.classId.asFqNameString())
      session.firProvider.getFirClassifierByFqName(key.id) != null ->
        NameClashes.withSource(name, origin)
      else -> null
    }
  }
}
