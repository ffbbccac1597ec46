package dev.spanmint.kotlinplugin

import java.io.File
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.io.TempDir

@Tag("slow")
class KaptMarksTest {
  @TempDir lateinit var out: File

  @Test
  fun `beside the plugin, the processor wraps what it can and refuses nothing`() {
    assertThat(kapt(withPlugin = true).errors).isEmpty()
    assertThat(out.resolve("sources").list()?.filter { it.startsWith("Traced") })
      .containsExactlyInAnyOrder("TracedFinder.java", "TracedOpen.java")
  }

  @Test
  fun `alone, it refuses what it cannot wrap`() {
    assertThat(kapt(withPlugin = false).errors.joinToString()).contains("[NotWrappable] Final is")
  }

  private fun kapt(withPlugin: Boolean): Compilation {
    val source =
      """
      import dev.spanmint.annotations.*
      interface Finder { @Tool fun find() }
      interface Hidden { @Tool fun find(): Result<String> }
      open class Open { @Tool open fun find() {} }
      class Final { @Tool private fun find() {}; companion object { @Tool fun make() {} } }
      @Agent object Desk { fun ask() {} }
      @JvmInline value class Id(val raw: String) { @Step fun check() {} }
      @Tool fun topLevel() {}
      """
    val classPath = System.getProperty("java.class.path").split(File.pathSeparator)
    val options =
      listOf("aptMode=stubsAndApt") +
        listOf("stubs", "sources", "classes").map { "$it=${out.resolve(it)}" } +
        classPath.map { "apclasspath=$it" }
    val arguments =
      listOf("-Xplugin=" + classPath.single { "kotlin-annotation-processing" in it }) +
        options.flatMap { listOf("-P", "plugin:org.jetbrains.kotlin.kapt3:$it") }
    return compile(Source("Main.kt", source), arguments = arguments, withPlugin = withPlugin)
  }
}
