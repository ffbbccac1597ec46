package dev.spanmint.kotlinplugin.read

import dev.spanmint.processor.view.DeclaredSpan
import dev.spanmint.processor.view.MethodView
import dev.spanmint.processor.view.ParameterView
import dev.spanmint.processor.view.ValueView
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.symbols.FirBasedSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirValueParameterSymbol

/** A function that has a span, with the annotations of all its declarations. */
internal class KotlinMethod(
  private val member: KotlinMember,
  private val spans: List<DeclaredSpan>,
  session: FirSession,
) : MethodView {
  /** The declaration that a call runs. */
  val symbol: FirNamedFunctionSymbol = member.declarations.first()

  val result: KotlinResult by lazy { KotlinResult.of(member.function, session) }

  private val parameters by lazy {
    val first = if (symbol.receiverParameterSymbol == null) 0 else Plan.RECEIVER
    (first until symbol.valueParameterSymbols.size).map { KotlinParameter(member, it, session) }
  }

  private val readings by lazy { member.resultAttributes().map { KotlinReading(it, result.value) } }

  override fun member(): KotlinMember = member

  override fun spans(): List<DeclaredSpan> = spans

  override fun parameters(): List<KotlinParameter> = parameters

  override fun readings(): List<KotlinReading> = readings

  override fun isVoid(): Boolean =
    result.value.className() in setOf("kotlin.Unit", "java.lang.Void")
}

/** A value parameter, or at [Plan.RECEIVER] the extension receiver. */
internal class KotlinParameter(member: KotlinMember, val index: Int, session: FirSession) :
  ParameterView {
  private val symbols = member.declarations.mapNotNull(::parameterOf)
  private val lineage = symbols.map { it.view }
  private val value =
    KotlinValue(
      member.function.valueParameterSymbols.getOrNull(index)?.resolvedReturnType
        ?: checkNotNull(member.function.resolvedReceiverType),
      session,
    )

  /** Its name in content and schemas. */
  val label: String = lineage.first().name()

  override fun lineage(): List<KotlinDeclaration> = lineage

  override fun value(): KotlinValue = value

  /** It, as a member of its tool's arguments. */
  fun slot(): ValueView.Slot =
    value.slot(
      label,
      symbols.any { it is FirValueParameterSymbol && it.hasDefaultValue },
      lineage.first().annotations(),
    )

  private fun parameterOf(function: FirNamedFunctionSymbol): FirBasedSymbol<*>? =
    if (index == Plan.RECEIVER) function.receiverParameterSymbol
    else function.valueParameterSymbols.getOrNull(index)
}
