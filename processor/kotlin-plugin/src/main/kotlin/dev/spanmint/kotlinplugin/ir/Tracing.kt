package dev.spanmint.kotlinplugin.ir

import dev.spanmint.kotlinplugin.read.Plan
import dev.spanmint.kotlinplugin.read.plan
import org.jetbrains.kotlin.backend.common.extensions.IrGenerationExtension
import org.jetbrains.kotlin.backend.common.extensions.IrPluginContext
import org.jetbrains.kotlin.incremental.components.LookupTracker
import org.jetbrains.kotlin.ir.IrElement
import org.jetbrains.kotlin.ir.declarations.IrFile
import org.jetbrains.kotlin.ir.declarations.IrModuleFragment
import org.jetbrains.kotlin.ir.declarations.IrSimpleFunction
import org.jetbrains.kotlin.ir.visitors.IrVisitorVoid
import org.jetbrains.kotlin.ir.visitors.acceptChildrenVoid

/** Traces each function that has a plan, in place. */
internal class Tracing(private val lookups: LookupTracker?) : IrGenerationExtension {
  override fun generate(moduleFragment: IrModuleFragment, pluginContext: IrPluginContext) {
    for (file in moduleFragment.files) {
      val planned = plansIn(file)
      if (planned.isEmpty()) continue
      val constants = Constants(pluginContext, file, planned.keys.first())
      for ((function, plan) in planned) {
        TracedBody(Code(pluginContext, function), function, plan, constants).install()
        leaveMarkers(pluginContext, function)
        lookups?.follow(file, plan)
      }
    }
  }

  private fun plansIn(file: IrFile): Map<IrSimpleFunction, Plan> = buildMap {
    file.acceptChildrenVoid(
      object : IrVisitorVoid() {
        override fun visitElement(element: IrElement) = element.acceptChildrenVoid(this)

        override fun visitSimpleFunction(declaration: IrSimpleFunction) {
          // A member made by `by` leaves the span to its delegate, which may redact more.
          if (declaration.body != null && declaration.origin.name != "DELEGATED_MEMBER") {
            declaration.plan()?.let { put(declaration, it) }
          }
          visitElement(declaration)
        }
      }
    )
  }
}
