package dev.spanmint.kotlinplugin.generate

import dev.spanmint.kotlinplugin.SourceRoots
import dev.spanmint.kotlinplugin.check.declaredSet
import org.jetbrains.kotlin.backend.common.extensions.IrGenerationExtension
import org.jetbrains.kotlin.backend.common.extensions.IrPluginContext
import org.jetbrains.kotlin.backend.common.lower.DeclarationIrBuilder
import org.jetbrains.kotlin.fir.backend.FirMetadataSource
import org.jetbrains.kotlin.fir.expressions.arguments
import org.jetbrains.kotlin.fir.moduleData
import org.jetbrains.kotlin.incremental.components.LookupTracker
import org.jetbrains.kotlin.ir.builders.irCall
import org.jetbrains.kotlin.ir.builders.irExprBody
import org.jetbrains.kotlin.ir.builders.irString
import org.jetbrains.kotlin.ir.declarations.IrClass
import org.jetbrains.kotlin.ir.declarations.IrFile
import org.jetbrains.kotlin.ir.declarations.IrModuleFragment
import org.jetbrains.kotlin.ir.declarations.IrProperty
import org.jetbrains.kotlin.ir.symbols.UnsafeDuringIrConstructionAPI
import org.jetbrains.kotlin.ir.types.classOrFail
import org.jetbrains.kotlin.ir.util.file
import org.jetbrains.kotlin.ir.util.functions
import org.jetbrains.kotlin.ir.util.properties

/** Fills in the classes that [ClassGeneration] declares. */
@OptIn(UnsafeDuringIrConstructionAPI::class)
internal class BodyGeneration(
  private val sources: SourceRoots,
  private val lookups: LookupTracker?,
) : IrGenerationExtension {
  override fun generate(moduleFragment: IrModuleFragment, pluginContext: IrPluginContext) {
    val files = moduleFragment.files.associateBy { (it.metadata as? FirMetadataSource.File)?.fir }
    for (type in moduleFragment.files.flatMap { it.declarations }.filterIsInstance<IrClass>()) {
      val key = type.pluginKey as? ClassKey ?: continue
      val home = files.getValue(key.file)
      move(type, home)
      type.properties.forEach { initialize(it, pluginContext) }
      if (key is SpansKey) HelperBodies(type, key, pluginContext, lookups).install()
      // Two named modules may not share the entries' package.
      if (key is SetKey && !sources.isNamedModule) {
        val set = checkNotNull(key.origin.declaredSet(key.origin.moduleData.session))
        moduleFragment.files += indexEntry(set, home, pluginContext)
      }
    }
  }

  /** An incremental build replaces or deletes a class only with the source file that has it. */
  private fun move(type: IrClass, home: IrFile) {
    val synthetic = type.file
    synthetic.declarations -= type
    // Kotlin 2.2 gives it a path that its own incremental caches refuse.
    if (synthetic.declarations.isEmpty()) home.module.files -= synthetic
    home.declarations += type
    type.parent = home
  }

  private fun initialize(property: IrProperty, context: IrPluginContext) {
    val constant = property.pluginKey as? ConstantKey ?: return
    val field = checkNotNull(property.backingField)
    val factory =
      field.type.classOrFail.functions.first {
        it.owner.name.asString() == constant.type.factory()
      }
    with(DeclarationIrBuilder(context, field.symbol)) {
      val key = irCall(factory).apply { arguments[0] = irString(checkNotNull(constant.key)) }
      field.initializer = irExprBody(key)
    }
  }
}
