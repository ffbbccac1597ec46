package dev.spanmint.kotlinplugin.read

import dev.spanmint.annotations.ManualSpans
import dev.spanmint.processor.view.ClassView
import dev.spanmint.processor.view.DeclarationView
import dev.spanmint.processor.view.Spans
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.resolve.toClassSymbol
import org.jetbrains.kotlin.fir.symbols.FirBasedSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.name.ClassId

/** A class that declares or inherits spans. It may be written in Java, or come from a library. */
internal class KotlinClass(
  val symbol: FirClassSymbol<*>,
  private val inherited: List<KotlinClass>,
  private val session: FirSession,
) : ClassView<KotlinMember> {
  val spans: Spans<KotlinMember> = Spans(this, inherited.map { it.spans })

  /** The functions with a span, declared or inherited. */
  val methods: List<KotlinMethod> =
    spans
      .members()
      .filter { spans.of(it).isNotEmpty() }
      .map { KotlinMethod(it, spans.of(it), session) }

  /** Whether the method's span is left to the user, who opens it with a helper. */
  fun isManual(method: KotlinMethod): Boolean {
    val decider =
      if (symbol.declaresSpans) symbol
      else method.span().annotation().place().declaringClass().symbol
    return listOf(symbol, decider).any { it.view.has(ManualSpans::class.java) }
  }

  override fun declaration(): DeclarationView = symbol.view

  override fun members(): List<KotlinMember> = KotlinMember.allIn(session.reader.scopeOf(symbol))

  override fun opensOwnSpans(): Boolean =
    !symbol.isJava ||
      symbol.view.has(ManualSpans::class.java) ||
      symbol.resolvedSuperTypes.any { it.toClassSymbol(session)?.classId == TRACED }

  override fun isSubclass(one: DeclarationView, other: DeclarationView): Boolean {
    val subclass = session.reader.classOf(one.symbol as FirClassSymbol<*>) ?: return false
    return subclass.inherits(other.symbol)
  }

  private fun inherits(other: FirBasedSymbol<*>): Boolean = inherited.any {
    it.symbol == other || it.inherits(other)
  }

  private companion object {
    /** What the processor's wrappers implement. */
    val TRACED = ClassId.fromString("dev/spanmint/generated/Traced")
  }
}
