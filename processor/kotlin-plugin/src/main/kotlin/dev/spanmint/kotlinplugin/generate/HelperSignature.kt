package dev.spanmint.kotlinplugin.generate

import dev.spanmint.kotlinplugin.memberFunction
import dev.spanmint.kotlinplugin.read.KotlinValue
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.expressions.arguments
import org.jetbrains.kotlin.fir.extensions.FirExtension
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol
import org.jetbrains.kotlin.fir.types.ConeKotlinType
import org.jetbrains.kotlin.fir.types.ConeKotlinTypeProjectionOut
import org.jetbrains.kotlin.fir.types.ConeStarProjection
import org.jetbrains.kotlin.fir.types.ConeTypeParameterType
import org.jetbrains.kotlin.fir.types.ConeTypeProjection
import org.jetbrains.kotlin.fir.types.coneType
import org.jetbrains.kotlin.fir.types.constructClassLikeType
import org.jetbrains.kotlin.fir.types.contains
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.Name
import org.jetbrains.kotlin.name.StandardClassIds

/** Declares a helper, which takes its function's receiver and parameters and gives a builder. */
internal fun FirExtension.helperFunction(
  owner: FirClassSymbol<*>,
  helper: HelperKey,
): FirNamedFunctionSymbol {
  val builder =
    ClassId.fromString("dev/spanmint/${helper.kind.annotation()}Span.Builder")
      .constructClassLikeType(arrayOf())
  return memberFunction(owner, helper, helper.name, builder) {
    helper.function.resolvedReceiverType?.let {
      valueParameter(Name.identifier("\$this"), withoutVariables(it, session))
    }
    for (parameter in helper.function.valueParameterSymbols) {
      val type = withoutVariables(parameter.resolvedReturnType, session)
      valueParameter(parameter.name, type, isVararg = parameter.isVararg)
    }
  }
}

/** A helper only reads its arguments, so a generic one is of its class with any type arguments. */
private fun withoutVariables(type: ConeKotlinType, session: FirSession): ConeKotlinType {
  if (!type.contains { it is ConeTypeParameterType }) return type
  val anything = session.builtinTypes.nullableAnyType.coneType
  val value = KotlinValue(type, session)
  val raw = value.symbol ?: return anything
  val arguments =
    Array<ConeTypeProjection>(raw.typeParameterSymbols.size) {
      if (raw.classId == StandardClassIds.Array) ConeKotlinTypeProjectionOut(anything)
      else ConeStarProjection
    }
  return raw.classId.constructClassLikeType(arguments, value.isNullable || value.isVariable)
}
