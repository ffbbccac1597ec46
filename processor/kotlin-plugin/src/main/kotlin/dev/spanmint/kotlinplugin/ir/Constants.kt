package dev.spanmint.kotlinplugin.ir

import org.jetbrains.kotlin.backend.common.extensions.IrPluginContext
import org.jetbrains.kotlin.ir.builders.declarations.addField
import org.jetbrains.kotlin.ir.builders.declarations.buildClass
import org.jetbrains.kotlin.ir.builders.irExprBody
import org.jetbrains.kotlin.ir.builders.irGetField
import org.jetbrains.kotlin.ir.declarations.*
import org.jetbrains.kotlin.ir.expressions.IrExpression
import org.jetbrains.kotlin.ir.util.createThisReceiverParameter
import org.jetbrains.kotlin.ir.util.parentsWithSelf
import org.jetbrains.kotlin.load.kotlin.PackagePartClassUtils
import org.jetbrains.kotlin.name.Name

/** Marks what the plugin declares, which Java code and frameworks then do not see. */
internal val SYNTHETIC: IrDeclarationOrigin = IrDeclarationOriginImpl("SPANMINT", true)

/**
 * What a file's traced functions make only once. It has a class of its own, so that the user's
 * classes gain no fields and are initialised when they were before.
 */
internal class Constants(context: IrPluginContext, file: IrFile, first: IrSimpleFunction) {
  private val fields = mutableMapOf<Any, IrField>()

  private val holder =
    context.irFactory
      .buildClass {
        origin = SYNTHETIC
        name = Name.identifier(uniquePrefix(file, first) + "\$TracedFunctions")
      }
      .apply {
        parent = file
        superTypes = listOf(context.irBuiltIns.anyType)
        createThisReceiverParameter()
        file.declarations += this
      }

  /** Reads the constant for this [key], which [create] makes if it is the first. */
  fun get(code: Code, key: Any, create: () -> IrExpression): IrExpression {
    val field =
      fields.getOrPut(key) {
        val value = create()
        holder
          .addField {
            origin = SYNTHETIC
            name = Name.identifier("constant${fields.size}")
            type = value.type
            isStatic = true
            isFinal = true
          }
          .apply { initializer = code.irExprBody(value) }
      }
    return code.irGetField(null, field)
  }

  /** A file's name alone may recur in its package, as among tests. */
  private fun uniquePrefix(file: IrFile, function: IrSimpleFunction): String {
    val top = function.parentsWithSelf.filterIsInstance<IrDeclarationWithName>().last()
    val name = top.name.asStringStripSpecialMarkers()
    return if (top is IrClass) name
    else PackagePartClassUtils.getFilePartShortName(file.name) + "$" + name
  }
}
