package dev.spanmint.kotlinplugin.check

import dev.spanmint.kotlinplugin.Compilation
import dev.spanmint.kotlinplugin.Source
import dev.spanmint.kotlinplugin.compile
import org.assertj.core.api.Assertions.assertThat

private val IMPORTS =
  listOf(
      "dev.spanmint",
      "dev.spanmint.annotations",
      "dev.spanmint.semconv",
      "io.opentelemetry.api.common",
      "io.opentelemetry.api.trace",
    )
    .joinToString(" ") { "import $it.*;" }

/** A Kotlin or Java file of the package `app`, with the usual imports on its first line. */
internal fun file(name: String, body: String) =
  Source(name, "package app; $IMPORTS " + body.trimIndent())

/**
 * Compiles sources that say what they should draw. A line that ends in `// ERROR text` or `//
 * WARNING text` must get a message that starts so, and no other line may get any.
 */
internal fun verifyMarks(
  vararg sources: Source,
  options: List<String> = listOf(),
  arguments: List<String> = listOf(),
  libraries: List<Compilation> = listOf(),
): Compilation {
  val expected = sources.flatMap { source ->
    source.text.lines().flatMapIndexed { index, line ->
      line.split(Regex("// (?=ERROR|WARNING)")).drop(1).map {
        "${source.name}:${index + 1} ${it.trim()}"
      }
    }
  }
  val compilation =
    compile(*sources, options = options, arguments = arguments, libraries = libraries)
  val actual =
    compilation.messages.map {
      val whole = "${it.file}:${it.line} ${if (it.isError) "ERROR" else "WARNING"} ${it.text}"
      expected.find(whole::startsWith) ?: whole
    }
  assertThat(actual).containsExactlyInAnyOrderElementsOf(expected)
  return compilation
}
