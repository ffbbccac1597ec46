package dev.spanmint.kotlinplugin.read

import dev.spanmint.kotlinplugin.Compilation
import dev.spanmint.kotlinplugin.Source
import dev.spanmint.kotlinplugin.compile
import dev.spanmint.kotlinplugin.register
import java.nio.file.Path
import kotlin.io.path.createParentDirectories
import kotlin.io.path.writeText
import org.assertj.core.api.Assertions.assertThat
import org.jetbrains.kotlin.backend.common.extensions.IrGenerationExtension
import org.jetbrains.kotlin.backend.common.extensions.IrPluginContext
import org.jetbrains.kotlin.compiler.plugin.CompilerPluginRegistrar
import org.jetbrains.kotlin.config.CompilerConfiguration
import org.jetbrains.kotlin.ir.IrElement
import org.jetbrains.kotlin.ir.declarations.IrClass
import org.jetbrains.kotlin.ir.declarations.IrModuleFragment
import org.jetbrains.kotlin.ir.declarations.IrSimpleFunction
import org.jetbrains.kotlin.ir.visitors.IrVisitorVoid

/** A second plugin, which notes each function's plan where the transform asks for it. */
class PlanProbe : CompilerPluginRegistrar() {
  val pluginId = "probe"

  override val supportsK2 = true

  override fun ExtensionStorage.registerExtensions(configuration: CompilerConfiguration) =
    register(IrGenerationExtension::class, Collector)

  private object Collector : IrGenerationExtension, IrVisitorVoid() {
    override fun generate(moduleFragment: IrModuleFragment, pluginContext: IrPluginContext) =
      visitElement(moduleFragment)

    override fun visitElement(element: IrElement) {
      if (element is IrSimpleFunction) {
        val name = listOfNotNull((element.parent as? IrClass)?.name, element.name)
        element.plan()?.let { plans[name.joinToString(".")] = it }
      }
      element.acceptChildren(this, null)
    }
  }

  internal companion object {
    private val plans = HashMap<String, Plan>()

    /** The plans of sources that compile without a message, by `Class.function`. */
    fun plansOf(
      vararg sources: Source,
      libraries: List<Compilation> = listOf(),
    ): Map<String, Plan> {
      val root = Path.of("target/plan-probe")
      root
        .resolve("META-INF/services/${CompilerPluginRegistrar::class.java.name}")
        .createParentDirectories()
        .writeText(PlanProbe::class.java.name)
      plans.clear()
      val compilation =
        compile(*sources, arguments = listOf("-Xplugin=$root"), libraries = libraries)
      assertThat(compilation.messages).isEmpty()
      return plans.toMap()
    }
  }
}
