package dev.spanmint.kotlinplugin

import dev.spanmint.kotlinplugin.generate.BodyGeneration
import dev.spanmint.kotlinplugin.ir.Tracing
import org.jetbrains.kotlin.backend.common.extensions.IrGenerationExtension
import org.jetbrains.kotlin.cli.common.messages.CompilerMessageSeverity
import org.jetbrains.kotlin.compiler.plugin.CompilerPluginRegistrar
import org.jetbrains.kotlin.config.CommonConfigurationKeys
import org.jetbrains.kotlin.config.CompilerConfiguration
import org.jetbrains.kotlin.config.KotlinCompilerVersion
import org.jetbrains.kotlin.config.languageVersionSettings
import org.jetbrains.kotlin.config.messageCollector
import org.jetbrains.kotlin.fir.extensions.FirExtensionRegistrarAdapter

/** Where the Kotlin compiler enters the plugin. */
public class SpanmintRegistrar : CompilerPluginRegistrar() {
  /** Overrides a property that the compiler has had since 2.3. */
  public val pluginId: String = PLUGIN_ID

  override val supportsK2: Boolean = true

  override fun ExtensionStorage.registerExtensions(configuration: CompilerConfiguration) {
    val usesK2 = configuration.languageVersionSettings.languageVersion.usesK2
    SupportedKotlin.objectionTo(KotlinCompilerVersion.getVersion(), usesK2)?.let {
      configuration.messageCollector.report(CompilerMessageSeverity.ERROR, it)
      return
    }
    configuration.writeAnnotationsInMetadata()
    register(FirExtensionRegistrarAdapter::class, FrontendExtensions(configuration))
    for (extension in backendExtensions(configuration)) {
      register(IrGenerationExtension::class, extension)
    }
  }

  private fun backendExtensions(configuration: CompilerConfiguration): List<IrGenerationExtension> =
    listOf(
      Tracing(configuration[CommonConfigurationKeys.LOOKUP_TRACKER]),
      BodyGeneration(
        SourceRoots(configuration),
        configuration[CommonConfigurationKeys.LOOKUP_TRACKER],
      ),
    )
}
