package dev.spanmint.kotlinplugin

/** The compiler's plugin API changes with each release, so an untested one is refused. */
internal object SupportedKotlin {
  private val oldest = KotlinVersion(2, 2, 21)
  private val newest = KotlinVersion(2, 4, KotlinVersion.MAX_COMPONENT_VALUE)

  /** Says why the plugin cannot run in this compiler, or returns null if it can. */
  fun objectionTo(compiler: String?, usesK2: Boolean): String? {
    val version = compiler?.let(::parse)
    val mismatch =
      "Spanmint's compiler plugin supports Kotlin $oldest to ${newest.major}.${newest.minor}, " +
        "and this is Kotlin ${compiler ?: "of an unknown version"}."
    return when {
      version == null || version > newest ->
        "$mismatch Upgrade Spanmint, or use kapt with spanmint-processor instead."
      version < oldest -> "$mismatch Upgrade Kotlin."
      !usesK2 ->
        "Spanmint's compiler plugin needs language version 2.0 or later. Raise languageVersion."
      else -> null
    }
  }

  private fun parse(version: String): KotlinVersion? =
    Regex("""(\d\d?)\.(\d\d?)\.(\d\d?)""").matchAt(version, 0)?.destructured?.let {
      (major, minor, patch) ->
      KotlinVersion(major.toInt(), minor.toInt(), patch.toInt())
    }
}
