package dev.spanmint.kotlinplugin.check

import dev.spanmint.kotlinplugin.generate.keyType
import dev.spanmint.kotlinplugin.read.KotlinValue
import dev.spanmint.processor.check.Call
import dev.spanmint.processor.check.KeyCalls
import dev.spanmint.processor.check.KeyRules
import dev.spanmint.processor.check.Place
import java.util.Optional
import java.util.function.BiConsumer
import java.util.function.Predicate
import org.jetbrains.kotlin.diagnostics.DiagnosticReporter
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.expressions.FirExpression
import org.jetbrains.kotlin.fir.expressions.FirFunctionCall
import org.jetbrains.kotlin.fir.expressions.FirVariableAssignment
import org.jetbrains.kotlin.fir.expressions.resolvedArgumentMapping
import org.jetbrains.kotlin.fir.resolve.lookupSuperTypes
import org.jetbrains.kotlin.fir.resolve.toClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirCallableSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirPropertySymbol
import org.jetbrains.kotlin.fir.types.ConeKotlinType
import org.jetbrains.kotlin.name.Name

/** Describes Kotlin's calls, and its assignments to the DSL's properties, to [KeyCalls]. */
internal class CallCheck(rules: Lazy<KeyRules>, private val constants: Constants) {
  private val calls = KeyCalls(rules::value)
  private val names = KeyCalls.methodNames().mapTo(HashSet(), Name::identifier)
  private val checkedAhead = HashSet<FirFunctionCall>()

  context(_: CheckerContext, _: DiagnosticReporter)
  fun check(call: FirFunctionCall) {
    // By the symbol's name, since an import may give it another.
    val function = call.callee as? FirNamedFunctionSymbol ?: return
    if (function.name !in names || function.valueParameterSymbols.isEmpty()) return
    if (checkedAhead.remove(call)) return
    // The receiver first, so that a chain of calls is judged from left to right.
    (call.explicitReceiver as? FirFunctionCall)?.let {
      check(it)
      checkedAhead += it
    }
    placeOf(call).guard {
      val given =
        call.resolvedArgumentMapping.orEmpty().entries.associate { it.value.name to it.key }
      val parameters = function.valueParameterSymbols
      check(function, parameters.map { it.resolvedReturnType }, parameters.map { given[it.name] })
    }
  }

  context(_: CheckerContext, _: DiagnosticReporter)
  fun check(assignment: FirVariableAssignment) {
    val property = assignment.lValue.bare().callee as? FirPropertySymbol ?: return
    if (property.name !in names) return
    placeOf(assignment).guard {
      check(property, listOf(property.resolvedReturnType), listOf(assignment.rValue))
    }
  }

  context(context: CheckerContext, _: DiagnosticReporter)
  private fun check(
    callee: FirCallableSymbol<*>,
    types: List<ConeKotlinType>,
    values: List<FirExpression?>,
  ) {
    val session = context.session
    calls.check(
      object : Call {
        override fun name() = callee.name.asString()

        override fun owner() = callee.ownerName

        override fun isOwnerA(name: Predicate<String>): Boolean {
          val owner = callee.dispatchReceiverType?.toClassSymbol(session) ?: return false
          val supertypes = lookupSuperTypes(listOf(owner), true, true, session, false)
          return name.test(owner()) ||
            supertypes.any { name.test(it.lookupTag.classId.asFqNameString()) }
        }

        override fun takesAttributeKey() =
          types.first().toClassSymbol(session)?.classId?.asFqNameString() == KeyCalls.ATTRIBUTE_KEY

        override fun valueType() = KotlinValue(types.last(), session).keyType()

        override fun arguments() = values.map { argument(it) }
      }
    )
  }

  /** An argument that is left to its default has no arms, and nothing is known of it. */
  context(context: CheckerContext, reporter: DiagnosticReporter)
  private fun argument(value: FirExpression?): Call.Argument =
    object : Call.Argument {
      override fun place() = FirPlace(value?.source, context, reporter)

      override fun arms() = value?.arms().orEmpty().map { argument(it) }

      override fun text() = Optional.ofNullable(value?.let(constants::text))

      override fun key() = Optional.ofNullable(value?.let(constants::key))

      override fun libraryKey() = Optional.ofNullable(value?.let(constants::libraryKey))

      override fun forEachRedacted(action: BiConsumer<String, Place>) {
        for (secret in value?.let { redactedIn(it) }.orEmpty()) {
          action.accept(secret.callee?.name.toString(), placeOf(secret))
        }
      }
    }
}
