package dev.spanmint.kotlinplugin.ir

import dev.spanmint.kotlinplugin.read.Plan
import dev.spanmint.processor.model.Library
import dev.spanmint.processor.model.ResultShape
import org.jetbrains.kotlin.ir.IrStatement
import org.jetbrains.kotlin.ir.builders.*
import org.jetbrains.kotlin.ir.declarations.*
import org.jetbrains.kotlin.ir.expressions.IrExpression
import org.jetbrains.kotlin.ir.expressions.IrReturn
import org.jetbrains.kotlin.ir.expressions.impl.IrThrowImpl
import org.jetbrains.kotlin.ir.types.*
import org.jetbrains.kotlin.ir.util.*
import org.jetbrains.kotlin.ir.visitors.IrElementTransformerVoid

/** Puts a function's body inside its span, as a Java wrapper does the call of `super`. */
internal class TracedBody(
  private val code: Code,
  private val function: IrSimpleFunction,
  private val plan: Plan,
  private val constants: Constants,
) {
  private val type = function.returnType
  private val returnsResult = type.classFqName?.asString() == "kotlin.Result"

  fun install() {
    val spanmint = code.variable(code.spanmint())
    val span = SpanBuilder(code, function, plan, constants).of(code.irGet(spanmint))
    val rest =
      if (function.isSuspend) code.suspending(spanmint, span) else code.blocking(spanmint, span)
    val original = checkNotNull(function.body)
    function.body =
      code.plugin.irFactory
        .createBlockBody(original.startOffset, original.endOffset, listOf(spanmint) + rest)
        .patchDeclarationParents(function)
  }

  /** Null if this call has no span. */
  private fun Code.spanmint(): IrExpression {
    val owner = function.parent as? IrClass
    val site =
      constants.get(code, function) {
        new(
          "dev/spanmint/generated/TracedFunction",
          text(function.kotlinFqName.asString()),
          text(function.signature()),
          if (owner != null && function.canBeOverridden) javaClass(owner.symbol) else irNull(),
        )
      }
    val given = variable(givenSpanmint(function))
    val receiver =
      function.dispatchReceiverParameter?.takeIf {
        function.canBeOverridden || function.overriddenSymbols.isNotEmpty()
      }
    val found =
      if (receiver == null) site.call("spanmint", irGet(given))
      else site.call("spanmint", irGet(given), irGet(receiver))
    return block(found.type.makeNullable(), listOf(given, found))
  }

  /** `run` is inlined, so the body stays in its own stack frame however it returns. */
  private fun Code.blocking(spanmint: IrVariable, span: IrExpression): List<IrStatement> {
    val begun = static(invocationOf(plan.shape), "begin", span)
    val invocation = variable(irIfNull(begun.type.makeNullable(), irGet(spanmint), irNull(), begun))
    val run = topLevel("kotlin", "run").single { it.parameters.size == 1 }
    val result = variable(call(run, listOf(lambda(movedBody(name = null))), type, type))
    val ended = irIfNull(type, irGet(invocation), irGet(result), ending(irGet(invocation), result))
    val nothing = plugin.irBuiltIns.nothingType
    val outcome =
      catching(type, block(type, listOf(result, ended))) { failure ->
        val recorded = irGet(invocation).call("threw", irGet(failure))
        block(
          nothing,
          listOf(
            irIfNull(unit, irGet(invocation), irUnit(), recorded),
            IrThrowImpl(startOffset, endOffset, nothing, irGet(failure)),
          ),
        )
      }
    return listOf(invocation, irReturn(outcome))
  }

  /** The body becomes a local function, so that an untraced call is a tail call and no more. */
  private fun Code.suspending(spanmint: IrVariable, span: IrExpression): List<IrStatement> {
    val body = movedBody(name = "traced")
    val original =
      implementation("$KOTLIN_RESULTS.SuspendCall", suspends = true) { call(body, listOf(), type) }
    val owner = classNamed(KOTLIN_RESULTS)
    val suspending = owner.owner.functions.single { it.name.asString() == plan.shape.ending() }
    val traced = call(suspending, listOf(irGetObject(owner), span, original), type, type)
    val untraced = irReturn(call(body, listOf(), type))
    return listOf(body, irIfThen(unit, irEqualsNull(irGet(spanmint)), untraced), irReturn(traced))
  }

  /** Hands the result to the runtime, and gives what the caller gets. */
  private fun Code.ending(invocation: IrExpression, held: IrVariable): IrExpression {
    val result = irGet(held)
    fun unchanged(ending: IrExpression) = block(type, listOf(ending, irGet(held)))
    val declared = type.classOrNull
    val shape = plan.shape
    val method = shape.ending()
    return when {
      shape == ResultShape.VOID -> unchanged(invocation.call(method))
      shape.library() != Library.RUNTIME -> {
        val entry = shape.library().className().replace('.', '/')
        irImplicitCast(static(entry, method, invocation, result), type)
      }
      shape != ResultShape.VALUE || declared == null ->
        irImplicitCast(invocation.call(method, result), type)
      returnsResult -> unchanged(static(OUTCOMES, method, invocation, result))
      cannotBeLazy(declared.owner) -> unchanged(invocation.call(method, result))
      else -> irImplicitCast(invocation.call(method, result, javaClass(declared)), type)
    }
  }

  private fun cannotBeLazy(declared: IrClass): Boolean =
    declared.isValue ||
      type.makeNotNull().run { isPrimitiveType() || isString() || isArray() || isNothing() }

  private fun Code.movedBody(name: String?): IrSimpleFunction {
    val local = localFunction(type, function.isSuspend, name)
    val returns =
      object : IrElementTransformerVoid() {
        override fun visitReturn(expression: IrReturn): IrExpression {
          if (expression.returnTargetSymbol == function.symbol) {
            expression.returnTargetSymbol = local.symbol
          }
          return super.visitReturn(expression)
        }
      }
    local.endOffset = function.endOffset
    local.body = checkNotNull(function.body).transform(returns, null)
    return local
  }

  private fun invocationOf(shape: ResultShape): String =
    "dev/spanmint/generated/" + if (shape.isCold) "ColdInvocation" else "Invocation"

  private companion object {
    const val KOTLIN_RESULTS = "dev/spanmint/kotlin/generated/KotlinResults"
    const val OUTCOMES = "dev/spanmint/kotlin/generated/Outcomes"
  }
}
