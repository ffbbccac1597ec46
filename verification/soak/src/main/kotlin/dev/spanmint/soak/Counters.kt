package dev.spanmint.soak

import io.opentelemetry.sdk.metrics.SdkMeterProvider
import io.opentelemetry.sdk.metrics.data.DoublePointData
import io.opentelemetry.sdk.metrics.data.LongPointData
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader
import java.util.concurrent.ConcurrentHashMap
import kotlin.math.roundToLong

/** Checks each tenant's cost, to the microdollar, and its count of passed budgets. */
class Counters {
  private val reader = InMemoryMetricReader.create()
  val provider: SdkMeterProvider = SdkMeterProvider.builder().registerMetricReader(reader).build()
  private val microdollars = ConcurrentHashMap<String, Long>()
  private val overruns = ConcurrentHashMap<String, Long>()

  internal fun expect(tenant: String, agent: Node) {
    agent.picodollars?.let { microdollars.merge(tenant, it / 1_000_000, Long::plus) }
    if (agent.overBudget) overruns.merge(tenant, 1, Long::plus)
  }

  internal fun checkAll() {
    check("spanmint.client.cost", 1e6, microdollars)
    check("spanmint.budget.overruns", 1.0, overruns)
  }

  private fun check(counter: String, scale: Double, expected: Map<String, Long>) {
    val actual =
      reader
        .collectAllMetrics()
        .filter { it.name == counter }
        .flatMap { it.data.points }
        .groupBy(
          { it.attributes.get(Turn.TENANT) },
          { if (it is LongPointData) it.value.toDouble() else (it as DoublePointData).value },
        )
        .mapValues { (_, series) -> (series.sum() * scale).roundToLong() }
        .filterValues { it != 0L }
    check(actual == expected) { "$counter is $actual, and not $expected" }
  }
}
