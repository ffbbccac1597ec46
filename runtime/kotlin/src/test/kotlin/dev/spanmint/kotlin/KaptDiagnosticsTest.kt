package dev.spanmint.kotlin

import java.io.File
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.io.TempDir

@Tag("slow")
class KaptDiagnosticsTest {
  @TempDir lateinit var out: File

  @Test
  fun `each mistake is reported once, in Kotlin's terms`() {
    val expected =
      listOf(
        "[NotWrappable] FinalClass is final, as Kotlin's classes are by default, so no wrapper can " +
          "trace it. Mark the class and its traced functions open, or list an annotation",
        "[NotOverridable] FinalFunction.look(String) is final, as Kotlin's functions are by default",
        "[MissingDependency] The code generated for FinalFunction.look(String)",
        "[NotWrappable] Singleton is an object",
        "[NotWrappable] WithCompanion.Companion is an object",
        "[NotOverridable] topLevel is a top-level function",
        "[HiddenFunction] Orders.cancel is hidden from Java, so its annotations do nothing",
        "[HiddenFunction] Orders.place is hidden from Java, so its annotations do nothing",
        "[HiddenFunction] HiddenEntry.ask is hidden from Java, so it cannot be the entry point",
        "[HiddenFunction] Ledger.post is hidden from Java, so the wrapper of Ledger cannot pass",
        "[NotWrappable] Keyed has only constructors that are private or take a value class",
        "[NoEffect] @Redact on Plain.secret does nothing",
        "[NoEffect] @Redact on parameter secret of Plain(String) does nothing",
        "[UnknownAttribute]",
        "[InvalidValue] The budgetUsd of @Agent is -1.0",
        "[InvalidValue] The costUsd of @Tool is NaN",
        "[NotInheritable] \"input.value\" is content",
        "[EndsEarly] Late.lines() returns Sequence<String>",
        "[MissingDependency] The code generated for Late.lines()",
        "[EndsEarly] Late.state() returns StateFlow<String>",
        "[MissingDependency] The code generated for Suspending.look() needs " +
          "dev.spanmint.kotlin.generated.KotlinResults. Add the dependency dev.spanmint:spanmint-kotlin.",
      )

    val diagnostics = kapt("Mistakes.kt")

    assertThat(diagnostics.map { found -> expected.find(found::startsWith) ?: found })
      .containsExactlyInAnyOrderElementsOf(expected)
  }

  @Test
  fun `a hidden function is reported even if the stubs have none of our annotations`() {
    assertThat(kapt("OnlyHidden.kt").single()).startsWith("[HiddenFunction] Timer.sleep")
  }

  /** Runs kapt as a user would who lacks spanmint-kotlin, and returns our diagnostics. */
  private fun kapt(source: String): List<String> {
    val ours = File(TraceScope::class.java.protectionDomain.codeSource.location.toURI())
    val classPath = System.getProperty("java.class.path").split(File.pathSeparator) - ours.path
    val options =
      listOf("aptMode=stubsAndApt", "correctErrorTypes=true") +
        listOf("stubs", "sources", "classes").map { "$it=${out.resolve(it)}" } +
        classPath.map { "apclasspath=$it" }
    val output =
      kotlinc(
        "src/test/resources/kapt/$source",
        "-Xplugin=" + classPath.single { "kotlin-annotation-processing" in it },
        *options.flatMap { listOf("-P", "plugin:org.jetbrains.kotlin.kapt3:$it") }.toTypedArray(),
        classPath = classPath.joinToString(File.pathSeparator),
      )
    val diagnostics = Regex("""(?:error|warning): (\[[A-Z]\w+] .*)""").findAll(output)
    return diagnostics.map { it.groupValues[1] }.toList().ifEmpty { listOf(output) }
  }
}
