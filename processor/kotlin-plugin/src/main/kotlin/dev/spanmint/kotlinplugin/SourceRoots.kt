package dev.spanmint.kotlinplugin

import java.io.File
import org.jetbrains.kotlin.cli.jvm.config.javaSourceRoots
import org.jetbrains.kotlin.config.CompilerConfiguration

/** The module's Java files. They are listed late, since a build adds roots after plugins load. */
internal class SourceRoots(configuration: CompilerConfiguration) {
  val javaFiles: List<File> by lazy {
    configuration.javaSourceRoots
      .flatMap { root -> File(root).walk().filter { it.extension == "java" && it.isFile } }
      .distinct()
      .sorted()
  }

  val isNamedModule: Boolean
    get() = javaFiles.any { it.name == "module-info.java" }
}
