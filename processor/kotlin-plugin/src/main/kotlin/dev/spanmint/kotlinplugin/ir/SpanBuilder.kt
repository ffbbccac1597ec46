package dev.spanmint.kotlinplugin.ir

import dev.spanmint.kotlinplugin.read.Plan
import dev.spanmint.processor.conventions.KeyType
import dev.spanmint.processor.model.Argument.Secrecy
import dev.spanmint.processor.model.SpanDeclaration
import dev.spanmint.processor.model.SpanKind
import dev.spanmint.processor.model.ToolSchema
import org.jetbrains.kotlin.ir.builders.*
import org.jetbrains.kotlin.ir.declarations.IrParameterKind
import org.jetbrains.kotlin.ir.declarations.IrSimpleFunction
import org.jetbrains.kotlin.ir.declarations.IrValueParameter
import org.jetbrains.kotlin.ir.expressions.IrExpression
import org.jetbrains.kotlin.ir.expressions.impl.IrConstImpl
import org.jetbrains.kotlin.ir.types.*

private const val VALUES = "dev/spanmint/generated/Values"
private const val SUPPLIER = "java/util/function/Supplier"

/** Describes a function's span with the calls that the processor writes into `FooSpans`. */
internal class SpanBuilder(
  private val code: Code,
  private val function: IrSimpleFunction,
  private val plan: Plan,
  private val constants: Constants,
  private val resultType: IrType = function.returnType,
) {
  /** A call on the builder, whose result is the builder again. */
  private class Setter(val name: String, vararg val arguments: IrExpression)

  fun of(spanmint: IrExpression): IrExpression =
    with(code) {
      val declared = plan.span.calls().map { declared(it) }
      val builder = variable(spanmint.call(declared.first().name, *declared.first().arguments))
      val setters =
        declared.drop(1) +
          listOfNotNull(tools(), plan.knownAs?.let { Setter("knownAs", text(it)) }) +
          plan.parameters.flatMap { attributes(it) } +
          listOfNotNull(input()) +
          plan.parameters.mapNotNull { redaction(it) } +
          listOfNotNull(Setter("redactResult").takeIf { plan.redactsResult }, types(), reader())
      val calls = setters.map { irGet(builder).call(it.name, *it.arguments) }
      block(builder.type, listOf(builder) + calls + irGet(builder))
    }

  private fun Code.declared(call: SpanDeclaration.Call): Setter {
    val arguments =
      call.arguments.map { setting ->
        val value: String? = plan.span.values[setting.element]
        if (!setting.isDollars) text(value)
        else
          IrConstImpl.double(
            startOffset,
            endOffset,
            plugin.irBuiltIns.doubleType,
            checkNotNull(value).toDouble(),
          )
      }
    return Setter(call.method, *arguments.toTypedArray())
  }

  private fun Code.tools(): Setter? {
    if (plan.span.kind != SpanKind.AGENT || plan.tools.isEmpty()) return null
    return Setter(
      "toolDefinitions",
      constants.get(code, plan.tools) { toolDefinitions(plan.tools) },
    )
  }

  private fun Code.attributes(parameter: Plan.Parameter): List<Setter> {
    fun value(type: KeyType) =
      parameter.declaration.let { converted(irGet(it), type, listOf(it.type)) }
    val attribute =
      parameter.attribute?.let {
        Setter(if (parameter.isInherited) "inherit" else "set", key(it), value(it.type))
      }
    return parameter.ids.map { Setter(it.setter(), value(KeyType.STRING)) } +
      listOfNotNull(attribute)
  }

  private fun Code.input(): Setter? {
    val content = plan.parameters.filter { it.isContent }
    if (content.isEmpty() && plan.span.kind != SpanKind.TOOL) return null
    return Setter(
      "input",
      implementation(SUPPLIER) { fields(content.map { it.label to irGet(it.declaration) }) },
    )
  }

  private fun Code.redaction(parameter: Plan.Parameter): Setter? {
    val value = irGet(parameter.declaration)
    val secret =
      when (parameter.secrecy) {
        Secrecy.NONE -> return null
        Secrecy.PARTS -> static(VALUES, "redactedParts", value)
        Secrecy.WHOLE -> value
      }
    return Setter("redact", implementation(SUPPLIER) { secret })
  }

  private fun Code.types(): Setter {
    val returns = plan.resultSecrecy.returns()
    return Setter(
      "encoder",
      static("dev/spanmint/generated/Returns", returns, encoder(plan.encoded)),
    )
  }

  private fun Code.reader(): Setter? {
    if (plan.readings.isEmpty()) return null
    val span = classNamed("dev/spanmint/TypedSpan").starProjectedType
    val fault = classNamed("java/lang/RuntimeException").defaultType
    val reader =
      implementation("java/util/function/BiConsumer", 2, unit) { (receiver, result) ->
        val readings =
          plan.readings.map { (attribute, steps) ->
            val types = listOf(resultType) + steps.map { typeOf(it) }
            val value = converted(follow(irGet(result), steps), attribute.type, types)
            val set = irImplicitCast(irGet(receiver), span).call("set", key(attribute), value)
            // A client's accessor throws for a field that the reply lacks, and the others count.
            catching(unit, block(unit, listOf(set, irUnit())), fault) {
              static(VALUES, "leftOut", irGet(it))
            }
          }
        block(unit, readings)
      }
    return Setter("onResult", reader)
  }

  private fun Code.key(attribute: Plan.Attribute): IrExpression =
    constants.get(code, attribute) {
      static(
        "io/opentelemetry/api/common/AttributeKey",
        attribute.type.factory(),
        text(attribute.key),
      )
    }

  /** The value as its attribute takes it. The value classes that it can be occur in [among]. */
  private fun Code.converted(
    value: IrExpression,
    type: KeyType,
    among: List<IrType>,
  ): IrExpression {
    val given = value.type.makeNotNull()
    val fits =
      when (type) {
        KeyType.STRING -> given.isString()
        KeyType.BOOLEAN -> given.isBoolean()
        KeyType.LONG -> given.isLong()
        KeyType.DOUBLE -> given.isDouble()
        else -> false
      }
    if (fits) return value
    if (type == KeyType.LONG && value.type.isInt()) return value.call("toLong")
    val plain = unboxer(among)?.let { static(VALUES, "unboxed", value, it) } ?: value
    return static(VALUES, type.conversion(), plain)
  }

  private val Plan.Parameter.declaration: IrValueParameter
    get() =
      if (index == Plan.RECEIVER)
        function.parameters.single { it.kind == IrParameterKind.ExtensionReceiver }
      else function.parameters.filter { it.kind == IrParameterKind.Regular }[index]
}

/** A list of the tools' definitions. */
internal fun Code.toolDefinitions(tools: List<ToolSchema>): IrExpression {
  val each = tools.map {
    val description = text(it.description.orElse(null))
    new("dev/spanmint/content/ToolDefinition", text(it.name), description, text(it.parameters))
  }
  val all = static("java/util/Arrays", "asList", irVararg(anything, each))
  return static("java/util/Collections", "unmodifiableList", all)
}
