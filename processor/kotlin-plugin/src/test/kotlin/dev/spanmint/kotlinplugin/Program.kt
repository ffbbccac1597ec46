package dev.spanmint.kotlinplugin

import dev.spanmint.Spanmint
import io.opentelemetry.sdk.OpenTelemetrySdk
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter
import io.opentelemetry.sdk.trace.SdkTracerProvider
import io.opentelemetry.sdk.trace.data.SpanData
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor
import java.lang.reflect.InvocationTargetException
import java.net.URLClassLoader
import java.nio.file.Path

/** Compiled classes, and the real SDK to run them against. */
class Program(classPath: List<Path>) {
  private val exporter = InMemorySpanExporter.create()

  val loader: ClassLoader =
    URLClassLoader(classPath.map { it.toUri().toURL() }.toTypedArray(), javaClass.classLoader)

  val openTelemetry: OpenTelemetrySdk =
    OpenTelemetrySdk.builder()
      .setTracerProvider(
        SdkTracerProvider.builder().addSpanProcessor(SimpleSpanProcessor.create(exporter)).build()
      )
      .build()

  val spanmint: Spanmint = Spanmint.builder(openTelemetry).build()

  /** The spans that have ended, in that order. */
  val spans: List<SpanData>
    get() = exporter.finishedSpanItems

  /** Calls a top-level function of `Main.kt`, or a static method of [owner]. */
  fun call(function: String, vararg arguments: Any?, owner: String = "MainKt"): Any? =
    try {
      loader.loadClass(owner).methods.single { it.name == function }.invoke(null, *arguments)
    } catch (e: InvocationTargetException) {
      throw e.targetException
    }
}
