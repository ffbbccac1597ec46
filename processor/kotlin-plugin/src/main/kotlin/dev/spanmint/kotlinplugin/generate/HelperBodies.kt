package dev.spanmint.kotlinplugin.generate

import dev.spanmint.kotlinplugin.ir.Code
import dev.spanmint.kotlinplugin.ir.Constants
import dev.spanmint.kotlinplugin.ir.SpanBuilder
import dev.spanmint.kotlinplugin.ir.follow
import dev.spanmint.kotlinplugin.ir.toolDefinitions
import dev.spanmint.kotlinplugin.read.KotlinMethod
import dev.spanmint.kotlinplugin.read.Plan
import dev.spanmint.kotlinplugin.read.planOf
import dev.spanmint.kotlinplugin.read.reader
import dev.spanmint.kotlinplugin.read.toolsAmong
import org.jetbrains.kotlin.backend.common.extensions.IrPluginContext
import org.jetbrains.kotlin.backend.common.lower.DeclarationIrBuilder
import org.jetbrains.kotlin.descriptors.DescriptorVisibilities
import org.jetbrains.kotlin.fir.moduleData
import org.jetbrains.kotlin.incremental.components.LookupTracker
import org.jetbrains.kotlin.ir.UNDEFINED_OFFSET
import org.jetbrains.kotlin.ir.builders.declarations.addField
import org.jetbrains.kotlin.ir.builders.irExprBody
import org.jetbrains.kotlin.ir.builders.irGet
import org.jetbrains.kotlin.ir.builders.irGetField
import org.jetbrains.kotlin.ir.builders.irReturn
import org.jetbrains.kotlin.ir.declarations.IrClass
import org.jetbrains.kotlin.ir.declarations.IrField
import org.jetbrains.kotlin.ir.symbols.UnsafeDuringIrConstructionAPI
import org.jetbrains.kotlin.ir.types.IrType
import org.jetbrains.kotlin.ir.types.starProjectedType
import org.jetbrains.kotlin.ir.util.companionObject
import org.jetbrains.kotlin.ir.util.constructors
import org.jetbrains.kotlin.ir.util.file
import org.jetbrains.kotlin.ir.util.functions
import org.jetbrains.kotlin.ir.util.patchDeclarationParents
import org.jetbrains.kotlin.ir.util.properties

/** Fills in a `FooSpans`, with the code that tracing in place uses. */
@OptIn(UnsafeDuringIrConstructionAPI::class)
internal class HelperBodies(
  private val type: IrClass,
  private val key: SpansKey,
  private val context: IrPluginContext,
  private val lookups: LookupTracker?,
) {
  private val methods = key.origin.moduleData.session.reader.classOf(key.origin)?.methods.orEmpty()

  fun install() {
    val helpers = type.functions.filter { it.pluginKey is HelperKey }.toList()
    if (helpers.isEmpty()) return
    val spanmint = keepSpanmint()
    val constants = Constants(context, type.file, helpers.first())
    for (helper in helpers) {
      val body = context.irFactory.createBlockBody(UNDEFINED_OFFSET, UNDEFINED_OFFSET)
      helper.body = body
      val method = methods.first { it.symbol == (helper.pluginKey as HelperKey).declaration }
      val plan = planFor(method)
      lookups?.follow(type.file, plan)
      with(Code(context, helper)) {
        val builder = SpanBuilder(this, helper, plan, constants, resultOf(method))
        val self = irGet(checkNotNull(helper.dispatchReceiverParameter))
        body.statements += irReturn(builder.of(irGetField(self, spanmint)))
      }
      body.patchDeclarationParents(helper)
    }
    type.companionObject()?.properties?.singleOrNull()?.backingField?.let { tools ->
      with(Code(context, helpers.first())) {
        tools.initializer = irExprBody(toolDefinitions(toolsAmong(methods)))
      }
    }
  }

  private fun keepSpanmint(): IrField {
    val constructor = type.constructors.single()
    val given = constructor.parameters.single()
    val field = type.addField {
      name = given.name
      type = given.type
      visibility = DescriptorVisibilities.PRIVATE
      isFinal = true
    }
    with(DeclarationIrBuilder(context, field.symbol)) {
      field.initializer = irExprBody(irGet(given))
    }
    return field
  }

  /** A helper takes the receiver as its first parameter. */
  private fun planFor(method: KotlinMethod): Plan {
    val plan = planOf(method, methods)
    return plan.copy(parameters = plan.parameters.mapIndexed { at, it -> it.copy(index = at) })
  }

  /** The declared result, which says what value classes a reading may meet. */
  private fun resultOf(method: KotlinMethod): IrType =
    method.result.value.symbol?.let { context.referenceClass(it.classId)?.starProjectedType }
      ?: context.irBuiltIns.anyNType
}
