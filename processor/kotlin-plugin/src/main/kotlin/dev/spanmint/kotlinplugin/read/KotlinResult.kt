package dev.spanmint.kotlinplugin.read

import dev.spanmint.processor.model.ResultShape
import dev.spanmint.processor.read.DeclaredResult
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.declarations.utils.isSuspend
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol
import org.jetbrains.kotlin.name.StandardClassIds

/**
 * How a function delivers its result.
 *
 * @property value what the span sees: the result, a future's value or a stream's element
 * @property endsEarly whether the work outlasts the call in a way that no shape follows
 */
internal data class KotlinResult(
  val shape: ResultShape,
  val value: KotlinValue,
  val endsEarly: Boolean = false,
) {
  companion object {
    fun of(function: FirNamedFunctionSymbol, session: FirSession): KotlinResult {
      val type = KotlinValue(function.resolvedReturnType, session)
      val result = of(type)
      if (!function.isSuspend) return result
      // Only a result that completes can be followed without putting another in its place.
      val isFollowed = result.shape in COMPLETING && !result.endsEarly
      return KotlinResult(ResultShape.SUSPEND, if (isFollowed) result.value else type, !isFollowed)
    }

    private val COMPLETING = setOf(ResultShape.VOID, ResultShape.VALUE, ResultShape.DEFERRED)

    private fun of(type: KotlinValue): KotlinResult {
      val name = type.className()
      val followed = DeclaredResult.FOLLOWED[name]
      val deferred = type.argument("kotlinx.coroutines.Deferred")
      val promised =
        type.argument(DeclaredResult.COMPLETION_STAGE) ?: type.argument("kotlin.Result")
      return when {
        name == "kotlin.Unit" -> KotlinResult(ResultShape.VOID, type)
        name == "kotlinx.coroutines.flow.Flow" -> streaming(ResultShape.KOTLIN_FLOW, type)
        followed != null -> streaming(followed, type)
        deferred != null -> KotlinResult(ResultShape.DEFERRED, deferred)
        promised != null -> KotlinResult(ResultShape.VALUE, promised)
        else ->
          KotlinResult(
            ResultShape.VALUE,
            type,
            type.supertypes.keys.any { it in DeclaredResult.LAZY },
          )
      }
    }

    private fun streaming(shape: ResultShape, type: KotlinValue) =
      KotlinResult(
        shape,
        when (shape) {
          ResultShape.INT_STREAM -> type.view(StandardClassIds.Int)
          ResultShape.LONG_STREAM -> type.view(StandardClassIds.Long)
          ResultShape.DOUBLE_STREAM -> type.view(StandardClassIds.Double)
          ResultShape.TOKEN_STREAM -> type.view(StandardClassIds.String)
          else -> type.argument(type.className()) ?: type
        },
      )
  }
}
