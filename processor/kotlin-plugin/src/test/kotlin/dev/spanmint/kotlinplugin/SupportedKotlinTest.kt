package dev.spanmint.kotlinplugin

import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test
import org.junit.jupiter.params.ParameterizedTest
import org.junit.jupiter.params.provider.CsvSource
import org.junit.jupiter.params.provider.ValueSource

class SupportedKotlinTest {
  @ParameterizedTest
  @ValueSource(strings = ["2.2.21", "2.3.0", "2.4.21", "2.4.30-RC2", "2.2.21-release-469"])
  fun `a compiler in the range is accepted`(version: String) {
    assertThat(SupportedKotlin.objectionTo(version, usesK2 = true)).isNull()
  }

  @ParameterizedTest
  @CsvSource(
    "1.9.25, Upgrade Kotlin",
    "2.2.20, Upgrade Kotlin",
    "2.5.0-Beta1, Upgrade Spanmint",
    "2.10.0, Upgrade Spanmint",
    "snapshot, Upgrade Spanmint",
  )
  fun `any other is refused with the fix`(version: String, fix: String) {
    assertThat(SupportedKotlin.objectionTo(version, usesK2 = true))
      .contains("supports Kotlin 2.2.21 to 2.4, and this is Kotlin $version.", fix)
  }

  @Test
  fun `the old front end is refused`() {
    assertThat(SupportedKotlin.objectionTo("2.2.21", usesK2 = false)).contains("languageVersion")
  }
}
