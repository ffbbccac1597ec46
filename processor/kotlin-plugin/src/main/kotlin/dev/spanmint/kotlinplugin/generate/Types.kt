package dev.spanmint.kotlinplugin.generate

import dev.spanmint.processor.check.KeyCalls
import dev.spanmint.processor.conventions.KeyType
import org.jetbrains.kotlin.GeneratedDeclarationKey
import org.jetbrains.kotlin.fir.expressions.arguments
import org.jetbrains.kotlin.fir.expressions.builder.buildAnnotation
import org.jetbrains.kotlin.fir.expressions.impl.FirEmptyAnnotationArgumentMapping
import org.jetbrains.kotlin.fir.extensions.FirExtension
import org.jetbrains.kotlin.fir.plugin.createMemberProperty
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirPropertySymbol
import org.jetbrains.kotlin.fir.toFirResolvedTypeRef
import org.jetbrains.kotlin.fir.types.ConeKotlinType
import org.jetbrains.kotlin.fir.types.ConeTypeProjection
import org.jetbrains.kotlin.fir.types.constructClassLikeType
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.FqName
import org.jetbrains.kotlin.name.Name

/** A property that Java sees as the static field that the processor would write. */
internal fun FirExtension.staticField(
  owner: FirClassSymbol<*>,
  key: GeneratedDeclarationKey,
  name: Name,
  type: ConeKotlinType,
): FirPropertySymbol {
  val property = createMemberProperty(owner, key, name, type)
  val jvmField = buildAnnotation {
    annotationTypeRef = typeNamed(JvmField::class.java.name).toFirResolvedTypeRef()
    argumentMapping = FirEmptyAnnotationArgumentMapping
  }
  checkNotNull(property.backingField).replaceAnnotations(listOf(jvmField))
  return property.symbol
}

/** The `AttributeKey` type of a constant. */
internal fun KeyType.keyType(): ConeKotlinType = typeNamed(KeyCalls.ATTRIBUTE_KEY, valueType())

internal fun typeNamed(name: String, vararg arguments: ConeTypeProjection): ConeKotlinType =
  ClassId.topLevel(FqName(name)).constructClassLikeType(arrayOf(*arguments))

private fun KeyType.valueType(): ConeKotlinType {
  val element = typeNamed("kotlin." + javaType().removeSurrounding("List<", ">"))
  return if (javaType().startsWith("List<")) typeNamed("kotlin.collections.List", element)
  else element
}
