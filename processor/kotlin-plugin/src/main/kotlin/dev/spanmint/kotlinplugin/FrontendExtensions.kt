package dev.spanmint.kotlinplugin

import dev.spanmint.kotlinplugin.check.KeyCheckers
import dev.spanmint.kotlinplugin.generate.ClassGeneration
import dev.spanmint.kotlinplugin.generate.NameCheck
import dev.spanmint.kotlinplugin.read.Reader
import dev.spanmint.kotlinplugin.validate.SpanCheckers
import org.jetbrains.kotlin.config.CompilerConfiguration
import org.jetbrains.kotlin.config.skipBodies
import org.jetbrains.kotlin.fir.analysis.extensions.FirAdditionalCheckersExtension
import org.jetbrains.kotlin.fir.extensions.FirExtensionRegistrar

/** What the plugin adds to the compiler's analysis. */
internal class FrontendExtensions(private val configuration: CompilerConfiguration) :
  FirExtensionRegistrar() {
  private val options = configuration.checkOptions

  override fun ExtensionRegistrarContext.configurePlugin() {
    +::Reader
    // In kapt's stubs, what we generate would take the names of the processor's classes.
    if (configuration.skipBodies) {
      +::KaptMarks
    } else {
      +::SpanCheckers
      +FirAdditionalCheckersExtension.Factory {
        KeyCheckers(it, options, SourceRoots(configuration))
      }
      +::ClassGeneration
      +::NameCheck
    }
  }
}
