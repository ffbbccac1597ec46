package dev.spanmint.kotlinplugin

import dev.spanmint.processor.check.CheckOptions
import org.jetbrains.kotlin.compiler.plugin.AbstractCliOption
import org.jetbrains.kotlin.compiler.plugin.CliOption
import org.jetbrains.kotlin.compiler.plugin.CliOptionProcessingException
import org.jetbrains.kotlin.compiler.plugin.CommandLineProcessor
import org.jetbrains.kotlin.config.CompilerConfiguration
import org.jetbrains.kotlin.config.CompilerConfigurationKey

internal const val PLUGIN_ID = "dev.spanmint"

private val ARGUMENTS = CompilerConfigurationKey<List<String>>("Spanmint's options")

internal val CompilerConfiguration.checkOptions: CheckOptions
  get() = CheckOptions.ofPlugin(getList(ARGUMENTS))

/** Reads `-P plugin:dev.spanmint:check=off` and `-P plugin:dev.spanmint:allow=prefix.*`. */
public class SpanmintOptions : CommandLineProcessor {
  override val pluginId: String = PLUGIN_ID

  override val pluginOptions: List<CliOption> =
    listOf(
      CliOption("check", "on|off", "Whether attribute keys are checked", required = false),
      CliOption(
        "allow",
        "<key or prefix.*>",
        "A key that the check accepts",
        required = false,
        allowMultipleOccurrences = true,
      ),
    )

  override fun processOption(
    option: AbstractCliOption,
    value: String,
    configuration: CompilerConfiguration,
  ) {
    val argument = "${option.optionName}=$value"
    try {
      CheckOptions.ofPlugin(listOf(argument))
    } catch (e: IllegalArgumentException) {
      throw CliOptionProcessingException("Spanmint: ${e.message}", e)
    }
    configuration.add(ARGUMENTS, argument)
  }
}
