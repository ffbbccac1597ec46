package dev.spanmint.kotlinplugin

import dev.spanmint.processor.SpanmintProcessor
import java.io.File
import java.io.OutputStream
import java.io.PrintStream
import java.nio.file.Files
import java.nio.file.Path
import javax.tools.Diagnostic
import javax.tools.DiagnosticCollector
import javax.tools.JavaFileObject
import javax.tools.ToolProvider
import kotlin.io.path.createDirectories
import kotlin.io.path.createParentDirectories
import kotlin.io.path.writeText
import org.assertj.core.api.Assertions.assertThat
import org.jetbrains.kotlin.cli.common.messages.CompilerMessageSeverity
import org.jetbrains.kotlin.cli.common.messages.CompilerMessageSourceLocation
import org.jetbrains.kotlin.cli.common.messages.MessageRenderer
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler

/** A Kotlin or Java file. Its [text] loses its common indent and a blank first line. */
class Source(val name: String, text: String) {
  val text = text.trimIndent()
}

/** An error or a warning. [line] counts from 1, and is 0 if the message has no place. */
data class Message(val isError: Boolean, val file: String, val line: Int, val text: String)

class Compilation(val classes: Path, val messages: List<Message>, val libraries: List<Path>) {
  val errors = messages.filter { it.isError }
  val warnings = messages.filterNot { it.isError }

  /** Loads the classes, which must have compiled, with a fresh SDK behind them. */
  fun load(): Program {
    assertThat(errors).isEmpty()
    return Program(libraries + listOf(classes))
  }
}

fun compile(kotlin: String, vararg options: String): Compilation =
  compile(Source("Main.kt", kotlin), options = options.toList())

/**
 * Compiles as a build does: Kotlin with the plugin, then Java with the processor. The compiler's
 * version is the Maven property `tested.kotlin`.
 *
 * @param options the plugin's, such as `check=off`
 * @param arguments the Kotlin compiler's
 * @param libraries earlier compilations to put on the class path
 */
fun compile(
  vararg sources: Source,
  options: List<String> = listOf(),
  arguments: List<String> = listOf(),
  libraries: List<Compilation> = listOf(),
  withPlugin: Boolean = true,
): Compilation {
  val root = Files.createTempDirectory(Path.of("target/compilations").createDirectories(), "")
  val classes = root.resolve("classes").createDirectories()
  val files = sources.map { source ->
    root.resolve(source.name).createParentDirectories().apply { writeText(source.text) }.toFile()
  }
  val libraryClasses = libraries.map { it.classes }
  val classPath = (libraryClasses + USER_CLASS_PATH).joinToString(File.pathSeparator)
  val plugin =
    listOf("-Xplugin=${locationOf(SpanmintRegistrar::class.java)}") +
      options.flatMap { listOf("-P", "plugin:$PLUGIN_ID:$it") }

  val messages = mutableListOf<Message>()
  if (files.any { it.extension == "kt" }) {
    messages += kotlinc(files, classPath, classes, arguments + plugin.filter { withPlugin })
  }
  val java = files.filter { it.extension == "java" }
  if (java.isNotEmpty() && messages.none { it.isError }) {
    messages += javac(java, "$classes${File.pathSeparator}$classPath", classes)
  }
  return Compilation(classes, messages, libraryClasses)
}

/** The tests' class path, less what a user does not compile against. */
private val USER_CLASS_PATH =
  System.getProperty("java.class.path").split(File.pathSeparator).filterNot {
    Regex("/(kotlin-(?!stdlib)|opentelemetry-extension-kotlin)[^/]*\\.jar$") in
      it.replace('\\', '/')
  }

private fun locationOf(type: Class<*>) = File(type.protectionDomain.codeSource.location.toURI())

private fun kotlinc(
  files: List<File>,
  classPath: String,
  classes: Path,
  arguments: List<String>,
): List<Message> {
  val messages = mutableListOf<Message>()
  val recorder =
    object : MessageRenderer by MessageRenderer.WITHOUT_PATHS {
      override fun render(
        severity: CompilerMessageSeverity,
        message: String,
        location: CompilerMessageSourceLocation?,
      ): String {
        if (severity.isError || severity.isWarning) {
          val file = File(location?.path.orEmpty()).name
          messages += Message(severity.isError, file, location?.line ?: 0, message)
        }
        return ""
      }
    }
  val all =
    listOf("-no-stdlib", "-no-reflect", "-jvm-target", "17", "-cp", classPath, "-d", "$classes") +
      listOf("-Xreport-all-warnings", "-Xverify-ir=error", "-Xdisable-default-scripting-plugin") +
      arguments +
      files.map { it.path }
  K2JVMCompiler().exec(PrintStream(OutputStream.nullOutputStream()), recorder, *all.toTypedArray())
  return messages
}

private fun javac(files: List<File>, classPath: String, classes: Path): List<Message> {
  val compiler = ToolProvider.getSystemJavaCompiler()
  val found = DiagnosticCollector<JavaFileObject>()
  compiler.getStandardFileManager(found, null, Charsets.UTF_8).use { manager ->
    val arguments = listOf("-parameters", "-cp", classPath, "-d", "$classes")
    compiler
      .getTask(null, manager, found, arguments, null, manager.getJavaFileObjectsFromFiles(files))
      .apply { setProcessors(listOf(SpanmintProcessor())) }
      .call()
  }
  return found.diagnostics
    .filter { it.kind != Diagnostic.Kind.NOTE }
    .map {
      val file = File(it.source?.name.orEmpty()).name
      val line = it.lineNumber.toInt().coerceAtLeast(0)
      Message(it.kind == Diagnostic.Kind.ERROR, file, line, it.getMessage(null))
    }
}
