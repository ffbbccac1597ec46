package dev.spanmint.kotlinplugin.read

import dev.spanmint.annotations.ResultAttribute
import dev.spanmint.processor.view.AnnotationView
import java.util.Optional
import org.jetbrains.kotlin.KtSourceElement
import org.jetbrains.kotlin.fir.FirEvaluatorResult
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.declarations.toAnnotationClassIdSafe
import org.jetbrains.kotlin.fir.expressions.FirAnnotation
import org.jetbrains.kotlin.fir.expressions.FirAnnotationCall
import org.jetbrains.kotlin.fir.expressions.FirCall
import org.jetbrains.kotlin.fir.expressions.FirExpression
import org.jetbrains.kotlin.fir.expressions.FirExpressionEvaluator
import org.jetbrains.kotlin.fir.expressions.FirFunctionCall
import org.jetbrains.kotlin.fir.expressions.FirLiteralExpression
import org.jetbrains.kotlin.fir.expressions.FirNamedArgumentExpression
import org.jetbrains.kotlin.fir.expressions.FirVarargArgumentsExpression
import org.jetbrains.kotlin.fir.expressions.FirWrappedArgumentExpression
import org.jetbrains.kotlin.fir.expressions.PrivateConstantEvaluatorAPI
import org.jetbrains.kotlin.fir.expressions.impl.FirResolvedArgumentList
import org.jetbrains.kotlin.fir.types.classId
import org.jetbrains.kotlin.fir.types.resolvedType
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.FqName
import org.jetbrains.kotlin.name.Name

/** An annotation in Kotlin or Java, in source or in a class file, as the shared rules see it. */
internal class KotlinAnnotation
private constructor(
  private val place: KotlinDeclaration,
  private val type: ClassId,
  val source: KtSourceElement?,
  private val arguments: Map<Name, FirExpression>,
  private val isResolved: Boolean = true,
) : AnnotationView {
  private val name = type.asFqNameString()

  override fun name(): String = name

  override fun place(): KotlinDeclaration = place

  override fun text(element: String): String = value(element)?.toString().orEmpty()

  override fun number(element: String): Optional<Double> =
    Optional.ofNullable((value(element) as? Number)?.toDouble())

  override fun says(element: String, expected: Boolean): Boolean = value(element) == expected

  override fun toString(): String = "@${type.shortClassName}"

  /** What is written for the element. */
  fun argument(element: String): FirExpression? = arguments[Name.identifier(element)]

  private fun value(element: String): Any? {
    val argument = argument(element) ?: return null
    if (argument is FirLiteralExpression) return argument.value
    val session = place.symbol.moduleData.session
    return argument.takeIf { isResolved }?.evaluated(session)
      ?: ArgumentFolder(session).of(argument, place.symbol)
  }

  private fun unpacked(): List<KotlinAnnotation> =
    if (`is`(ResultAttribute.List::class.java)) arguments.values.flatMap(::nested) else listOf(this)

  /** Source spells a nested annotation as a call of its constructor. */
  private fun nested(value: FirExpression): List<KotlinAnnotation> =
    when (value) {
      is FirAnnotation -> of(place, value)
      is FirVarargArgumentsExpression -> value.arguments.flatMap(::nested)
      is FirWrappedArgumentExpression -> nested(value.expression)
      is FirFunctionCall if value.resolvedType.classId == RESULT_ATTRIBUTE -> {
        val written = (value.argumentList as? FirResolvedArgumentList)?.mapping.orEmpty()
        val byName = written.entries.associate { (argument, element) -> element.name to argument }
        listOf(KotlinAnnotation(place, RESULT_ATTRIBUTE, value.source, byName))
      }
      is FirCall -> value.argumentList.arguments.flatMap(::nested)
      else -> listOf()
    }

  companion object {
    private val RESULT_ATTRIBUTE = ClassId.topLevel(FqName(ResultAttribute::class.java.name))

    /** The annotation, or the repeated ones that it holds. */
    fun of(place: KotlinDeclaration, fir: FirAnnotation): List<KotlinAnnotation> {
      val type = fir.toAnnotationClassIdSafe(place.symbol.moduleData.session) ?: return listOf()
      if (fir is FirAnnotationCall && fir.argumentList !is FirResolvedArgumentList) {
        // Of a Java annotation's elements, only `value` may go unnamed.
        val written =
          fir.argumentList.arguments.associateBy {
            (it as? FirNamedArgumentExpression)?.name ?: Name.identifier("value")
          }
        return listOf(KotlinAnnotation(place, type, fir.source, written, isResolved = false))
      }
      return KotlinAnnotation(place, type, fir.source, fir.argumentMapping.mapping).unpacked()
    }
  }
}

/** The value of a resolved constant expression. */
@OptIn(PrivateConstantEvaluatorAPI::class)
internal fun FirExpression.evaluated(session: FirSession): Any? {
  val result = FirExpressionEvaluator.evaluateExpression(this, session)
  return ((result as? FirEvaluatorResult.Evaluated)?.result as? FirLiteralExpression)?.value
}
