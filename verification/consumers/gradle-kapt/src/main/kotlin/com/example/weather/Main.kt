package com.example.weather

import dev.spanmint.Spanmint
import dev.spanmint.sdk.TraceTreeExporter
import io.opentelemetry.sdk.OpenTelemetrySdk
import io.opentelemetry.sdk.trace.SdkTracerProvider
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor

suspend fun main() {
  val tracing =
    SdkTracerProvider.builder()
      .addSpanProcessor(SimpleSpanProcessor.create(TraceTreeExporter.create()))
      .build()
  OpenTelemetrySdk.builder().setTracerProvider(tracing).build().use { sdk ->
    val agent: WeatherAgent = TracedWeatherAgent(Spanmint.create(sdk))
    println(agent.ask("c-1", "Cairo"))
  }
}
