package dev.spanmint.kotlin

import java.io.File
import java.io.PrintWriter
import java.io.StringWriter
import java.util.spi.ToolProvider
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.io.TempDir

@Tag("slow")
class CompileErrorsTest {
  @Test
  fun `the lines that are marked as errors fail as they say, and all others compile`(
    @TempDir out: File
  ) {
    val sources = File("src/test/resources/dsl")
    val expected = buildMap {
      for (file in sources.walk().filter { it.isFile }) {
        file.readLines().forEachIndexed { index, line ->
          if (MARK in line) put("${file.name}:${index + 1}", line.substringAfter(MARK))
        }
      }
    }

    val output = kotlinc(sources.path, "-d", out.path)

    val errors = ERROR.findAll(output).groupBy({ it.groupValues[1] }, { it.groupValues[2] })
    assertThat(errors.keys).describedAs(output).isNotEmpty.isEqualTo(expected.keys)
    expected.forEach { (line, text) -> assertThat(errors[line].toString()).contains(text) }
  }

  @Test
  fun `nothing can suspend in a plain block, and its caller gets no lock`(@TempDir out: File) {
    fun compile(body: String): String {
      val source = File(out, "Use.kt")
      source.writeText(
        "import dev.spanmint.kotlin.blocking.*\nimport kotlinx.coroutines.delay\n$body"
      )
      return kotlinc(source.path, "-d", out.path)
    }

    val refused =
      compile(
        """
        suspend fun a(s: dev.spanmint.Spanmint) = s.tool("t") { delay(1) }
        suspend fun b(s: dev.spanmint.Spanmint) = s.conversation("c") { delay(1) }
        suspend fun c(s: dev.spanmint.Spanmint) = s.agent("a") { tool("t") { delay(1) } }
        """
      )
    val accepted =
      compile(
        """suspend fun a(s: dev.spanmint.Spanmint) { s.tool("t") { println("once") }; delay(1) }"""
      )

    assertThat(ERROR.findAll(refused).toList()).hasSize(3).allMatch {
      "critical section" in it.value
    }
    assertThat(accepted).doesNotContain("error")
    val code = StringWriter()
    ToolProvider.findFirst("javap")
      .get()
      .run(PrintWriter(code), PrintWriter(code), "-c", "$out/UseKt.class")
    assertThat(code.toString()).containsOnlyOnce("String once").doesNotContain("monitorenter")
  }

  private companion object {
    const val MARK = "// error: "
    val ERROR = Regex("""(\w+\.kt:\d+):\d+: error: (.*)""")
  }
}
