package dev.spanmint.kotlinplugin

import dev.spanmint.kotlinplugin.read.Reader
import dev.spanmint.kotlinplugin.validate.SpanCheckers
import org.jetbrains.kotlin.config.CompilerConfiguration
import org.jetbrains.kotlin.config.skipBodies
import org.jetbrains.kotlin.fir.extensions.FirExtensionRegistrar

/** What the plugin adds to the compiler's analysis. */
internal class FrontendExtensions(private val configuration: CompilerConfiguration) :
  FirExtensionRegistrar() {
  private val options = configuration.checkOptions

  override fun ExtensionRegistrarContext.configurePlugin() {
    +::Reader
    if (configuration.skipBodies) +::KaptMarks else +::SpanCheckers
  }
}
