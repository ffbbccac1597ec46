package dev.spanmint.kotlinplugin.ir

import dev.spanmint.Spanmint
import dev.spanmint.kotlinplugin.Compilation
import dev.spanmint.kotlinplugin.Program
import dev.spanmint.kotlinplugin.Source
import dev.spanmint.kotlinplugin.compile
import io.opentelemetry.sdk.trace.data.SpanData
import kotlin.io.path.Path
import kotlin.io.path.listDirectoryEntries
import kotlin.io.path.name
import kotlin.io.path.readText

internal fun sourcesIn(folder: String): Array<Source> =
  Path("src/test/resources/tracing", folder)
    .listDirectoryEntries()
    .map { Source(it.name, it.readText()) }
    .toTypedArray()

internal val LIBRARY: Compilation by lazy { compile(*sourcesIn("library")).apply { load() } }

/** An instance that records all that it can. */
internal fun Program.capturing(): Spanmint =
  Spanmint.builder(openTelemetry)
    .captureContent(true)
    .captureToolDefinitions(true)
    .exceptionMessages(true)
    .build()

/** Each span as the last words of the names from its root down to it, in the order of ending. */
internal val Program.paths: List<String>
  get() {
    fun path(span: SpanData): String {
      val parent = spans.find { it.spanId == span.parentSpanId }
      return listOfNotNull(parent?.let(::path), span.name.substringAfterLast(' ')).joinToString("/")
    }
    return spans.map(::path)
  }

internal val SpanData.values: Map<String, Any>
  get() = attributes.asMap().mapKeys { it.key.key }
