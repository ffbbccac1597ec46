package dev.spanmint.kotlinplugin

import org.assertj.core.api.Assertions.assertThat
import org.jetbrains.kotlin.config.KotlinCompilerVersion
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test

@Tag("slow")
class SpanmintRegistrarTest {
  @Test
  fun `the tests run on the compiler that the build asked for`() {
    assertThat(KotlinCompilerVersion.getVersion()).isEqualTo(System.getProperty("tested.kotlin"))
  }

  @Test
  fun `Kotlin and Java compile together and run`() {
    val compilation =
      compile(
        Source(
          "Main.kt",
          """
          fun run(spanmint: dev.spanmint.Spanmint) = spanmint.tool(Names.tool()).start().end()
          """,
        ),
        Source("Names.java", """public class Names { static String tool() { return "find"; } }"""),
      )
    val program = compilation.load()

    program.call("run", program.spanmint)

    assertThat(compilation.messages).isEmpty()
    assertThat(program.spans.map { it.name }).containsExactly("execute_tool find")
  }

  @Test
  fun `an option that makes no sense is an error`() {
    assertThat(compile("fun run() {}", "check=maybe").errors.single().text)
      .contains("""The check is "on" or "off", not "maybe".""")
  }
}
