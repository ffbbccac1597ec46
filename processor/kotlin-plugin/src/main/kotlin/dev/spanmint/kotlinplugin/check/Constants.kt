package dev.spanmint.kotlinplugin.check

import dev.spanmint.kotlinplugin.generate.generatedKey
import dev.spanmint.processor.check.KeyCalls
import dev.spanmint.processor.check.KeyConstants
import kotlin.jvm.optionals.getOrNull
import org.jetbrains.kotlin.descriptors.Modality
import org.jetbrains.kotlin.fir.expressions.FirExpression
import org.jetbrains.kotlin.fir.expressions.FirFunctionCall
import org.jetbrains.kotlin.fir.expressions.FirLiteralExpression
import org.jetbrains.kotlin.fir.expressions.FirStringConcatenationCall
import org.jetbrains.kotlin.fir.expressions.arguments
import org.jetbrains.kotlin.fir.symbols.SymbolInternals
import org.jetbrains.kotlin.fir.symbols.impl.FirVariableSymbol

/** Works out the text or the key that an expression stands for, where that never changes. */
internal class Constants {
  private val values = HashMap<FirVariableSymbol<*>, Any?>()
  private val libraryKeys = KeyConstants()

  fun text(expression: FirExpression): String? = valueOf(expression) as? String

  /** The name of an `AttributeKey`. */
  fun key(expression: FirExpression): String? = (valueOf(expression) as? Key)?.name

  /** The name of a key, if the expression is one of Spanmint's or OpenTelemetry's constants. */
  fun libraryKey(expression: FirExpression): String? =
    (expression.bare().callee as? FirVariableSymbol<*>)?.let {
      libraryKeys.keyOf(it.ownerName, it.name.asString()).getOrNull()
    }

  private class Key(val name: String)

  private fun valueOf(expression: FirExpression): Any? =
    when (val bare = expression.bare()) {
      is FirLiteralExpression -> bare.value
      is FirStringConcatenationCall -> joined(bare.arguments)
      is FirFunctionCall -> resultOf(bare)
      else -> libraryKey(bare)?.let(::Key) ?: (bare.callee as? FirVariableSymbol<*>)?.let(::valueOf)
    }

  private fun resultOf(call: FirFunctionCall): Any? {
    val function = call.callee ?: return null
    return when {
      call.isConcatenation -> joined(listOfNotNull(call.explicitReceiver) + call.arguments)
      function.ownerName == KeyCalls.ATTRIBUTE_KEY && KeyCalls.makesKey(function.name.asString()) ->
        call.arguments.singleOrNull()?.let(::text)?.let(::Key)
      else -> null
    }
  }

  private fun joined(parts: List<FirExpression>): String? =
    parts
      .map { valueOf(it).takeUnless { value -> value is Key } ?: return null }
      .joinToString("")
      .takeIf { it.length <= LONGEST_TEXT }

  private fun valueOf(variable: FirVariableSymbol<*>): Any? {
    if (variable !in values) {
      // Initialisers may refer to each other.
      values[variable] = null
      values[variable] = variable.generatedKey?.let(::Key) ?: variable.fixedValue?.let(::valueOf)
    }
    return values[variable]
  }

  private companion object {
    /** What a class file can hold as a constant. */
    const val LONGEST_TEXT = 65_535
  }
}

/** The initialiser of a `val` or a final field that no getter or subclass can replace. */
@OptIn(SymbolInternals::class)
internal val FirVariableSymbol<*>.fixedValue: FirExpression?
  get() =
    fir.initializer?.takeIf {
      fir.isVal && fir.getter?.body == null && rawStatus.modality != Modality.OPEN
    }
