package dev.spanmint.kotlin

import java.io.File
import javax.tools.ToolProvider
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.io.TempDir

class KotlinLibraryTest {
  @Test
  fun `a data class from a class file keeps its redactions in a Java wrapper`(@TempDir out: File) {
    val source = out.resolve("Desk.java")
    source.writeText(
      """
      interface Desk {
        @dev.spanmint.annotations.Tool void serve(dev.spanmint.kotlin.annotated.Customer customer);
      }
      """
    )
    val classPath = System.getProperty("java.class.path")

    val status =
      ToolProvider.getSystemJavaCompiler()
        .run(
          null,
          null,
          null,
          "-cp",
          classPath,
          "-processorpath",
          classPath,
          "-d",
          "$out",
          "$source",
        )

    assertThat(status).isZero()
    val shown = Regex(""""(\w+)", it\.""").findAll(out.resolve("DeskSpans.java").readText())
    assertThat(shown.map { it.groupValues[1] }.toList())
      .containsExactlyInAnyOrder(
        "name",
        "isMember",
        "age",
        "default",
        "payments",
        "currency",
        "brand",
      )
  }
}
