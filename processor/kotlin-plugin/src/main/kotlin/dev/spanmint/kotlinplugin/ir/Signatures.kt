// How the runtime learns which class's override has a call's span: see its `Tracers`.
package dev.spanmint.kotlinplugin.ir

import org.jetbrains.kotlin.backend.common.extensions.IrPluginContext
import org.jetbrains.kotlin.builtins.jvm.JavaToKotlinClassMap
import org.jetbrains.kotlin.descriptors.DescriptorVisibilities
import org.jetbrains.kotlin.descriptors.Modality
import org.jetbrains.kotlin.ir.builders.declarations.addFunction
import org.jetbrains.kotlin.ir.declarations.IrClass
import org.jetbrains.kotlin.ir.declarations.IrSimpleFunction
import org.jetbrains.kotlin.ir.types.*
import org.jetbrains.kotlin.ir.util.*
import org.jetbrains.kotlin.name.Name

internal val IrSimpleFunction.canBeOverridden: Boolean
  get() =
    modality != Modality.FINAL &&
      (parent as? IrClass)?.modality.let { it != null && it != Modality.FINAL }

/** As in `find(String, int[], ?)`, which is how a Java decorator knows the function. */
internal fun IrSimpleFunction.signature(): String {
  val types = nonDispatchParameters.map { javaName(it.type) }
  return (if (isSuspend) types + "Continuation" else types).joinToString(", ", "$name(", ")")
}

/** Gives the function's class an empty private method for each signature that it implements. */
internal fun leaveMarkers(context: IrPluginContext, function: IrSimpleFunction) {
  val owner = function.parent as? IrClass ?: return
  // No wrapper can call any other function, but Spring asks whether its class has a marker at all.
  val isVirtual = function.overriddenSymbols.isNotEmpty() || function.canBeOverridden
  val signatures =
    if (isVirtual) function.allOverridden(includeSelf = true).map { it.signature() } else listOf("")
  for (signature in signatures) {
    val marker = Name.identifier("traces$" + Integer.toHexString(signature.hashCode()) + "$")
    if (owner.functions.any { it.name == marker }) continue
    owner
      .addFunction {
        origin = SYNTHETIC
        name = marker
        visibility = DescriptorVisibilities.PRIVATE
        returnType = context.irBuiltIns.unitType
      }
      .apply { body = context.irFactory.createBlockBody(startOffset, endOffset) }
  }
}

private fun javaName(type: IrType, boxed: Boolean = false): String {
  val declared = type.classOrNull?.owner ?: return "?"
  val name = declared.name.asString()
  return when {
    type.isPrimitiveType() && !boxed -> name.lowercase()
    type.makeNotNull().isPrimitiveArray() -> name.removeSuffix("Array").lowercase() + "[]"
    type.makeNotNull().isArray() -> {
      val element = (type as IrSimpleType).arguments.single().typeOrNull
      ((element?.let { javaName(it, boxed = true) } ?: "Object") + "[]").replace("?[]", "?")
    }
    type.isSuspendFunction() -> "Function${declared.typeParameters.size}"
    else ->
      declared.fqNameWhenAvailable
        ?.let { JavaToKotlinClassMap.mapKotlinToJava(it.toUnsafe()) }
        ?.shortClassName
        ?.asString() ?: name
  }
}
