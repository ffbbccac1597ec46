package dev.spanmint.kotlinplugin

import java.lang.reflect.Proxy
import org.jetbrains.kotlin.config.CompilerConfiguration
import org.jetbrains.kotlin.config.LanguageFeature
import org.jetbrains.kotlin.config.LanguageVersionSettings
import org.jetbrains.kotlin.config.languageVersionSettings

/**
 * Has the compiler write annotations into Kotlin's metadata, as it does by itself from 2.4. An
 * incremental build compares only that, and would else miss a new `@Redact` in another file.
 */
internal fun CompilerConfiguration.writeAnnotationsInMetadata() {
  val feature = LanguageFeature.AnnotationsInMetadata
  val settings = languageVersionSettings
  if (settings.supportsFeature(feature)) return
  // A proxy, since the interface has other members in each release.
  val type = LanguageVersionSettings::class.java
  languageVersionSettings =
    Proxy.newProxyInstance(type.classLoader, arrayOf(type)) { _, method, arguments ->
      if (method.name == "supportsFeature" && arguments[0] == feature) true
      else method.invoke(settings, *arguments.orEmpty())
    } as LanguageVersionSettings
}
