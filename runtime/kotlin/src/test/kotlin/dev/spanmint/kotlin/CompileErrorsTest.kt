package dev.spanmint.kotlin

import java.io.File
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

  private companion object {
    const val MARK = "// error: "
    val ERROR = Regex("""(\w+\.kt:\d+):\d+: error: (.*)""")
  }
}
