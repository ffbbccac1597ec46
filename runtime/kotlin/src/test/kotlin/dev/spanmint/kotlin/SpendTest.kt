package dev.spanmint.kotlin

import dev.spanmint.ChatSpan
import io.opentelemetry.api.common.AttributeKey
import io.opentelemetry.sdk.OpenTelemetrySdk
import io.opentelemetry.sdk.metrics.SdkMeterProvider
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter
import io.opentelemetry.sdk.trace.SdkTracerProvider
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor
import io.opentelemetry.sdk.trace.samplers.Sampler
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.flow.collect
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.flow.flowOn
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.yield
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test
import org.junit.jupiter.params.ParameterizedTest
import org.junit.jupiter.params.provider.EnumSource

class SpendTest : Recording() {
  @Test
  fun `a loop ends itself when its budget is passed`() {
    runBlocking {
      spanmint.flow("desk", budgetUsd = 2.0) {
        agent("helper", budgetUsd = 0.6) {
          while (!spend().overBudget()) tool("search") { costUsd = 0.25 }
        }
        flow("review", budgetUsd = 0.1) { retrieval("docs") { costUsd = 0.5 } }
      }
    }

    assertThat(spans.filter { it["spanmint.budget.exceeded"] == true }.map { it.name })
      .containsExactly("invoke_agent helper", "invoke_workflow review")
    assertThat(span("invoke_workflow desk")["spanmint.total.cost_usd"]).isEqualTo(1.25)
  }

  @Test
  fun `an attribute reaches every span inside, and a prompt the model calls`() {
    runBlocking {
      spanmint.withPrompt("triage", "3") {
        withAttribute(TENANT, "acme") {
          conversation("c-1", user = "u-7") {
            yield()
            tool("t") { chat("acme", "inherits") {} }
            chat("acme", "own") { prompt("summary", "1") }
            withPrompt("reply") { chat("acme", "nested") {} }
          }
        }
      }
      spanmint.chat("acme", "after") {}
    }

    assertThat(spans.map { it[TENANT.key] }).containsExactly("acme", "acme", "acme", "acme", null)
    assertThat(spans.map { it["gen_ai.prompt.name"] })
      .containsExactly("triage", null, "summary", "reply", null)
  }

  @Test
  fun `a shared flow is of the tenant who collects it`() {
    runBlocking {
      val shared =
        spanmint.withAttribute(TENANT, "maker") {
          flow { emit(spanmint.tool("t") {}) }.flowOn(Dispatchers.IO).traced(spanmint.step("s"))
        }
      spanmint.withAttribute(TENANT, "collector") { shared.collect() }
    }

    assertThat(spans.map { it[TENANT.key] }).containsExactly("collector", "collector")
  }

  @ParameterizedTest
  @EnumSource
  fun `tenants who share threads each have their own spend`(traces: Traces) {
    val metrics = InMemoryMetricReader.create()
    val tracing =
      when (traces) {
        Traces.SAMPLED -> openTelemetry.sdkTracerProvider
        Traces.UNSAMPLED ->
          SdkTracerProvider.builder()
            .setSampler(Sampler.alwaysOff())
            .addSpanProcessor(SimpleSpanProcessor.create(InMemorySpanExporter.create()))
            .build()
        Traces.NONE -> SdkTracerProvider.builder().build()
      }
    val sdk =
      OpenTelemetrySdk.builder()
        .setTracerProvider(tracing)
        .setMeterProvider(SdkMeterProvider.builder().registerMetricReader(metrics).build())
        .build()
    val spanmint = Spanmint(sdk) { metricAttribute(TENANT) }
    val reply = flow {
      ChatSpan.current().inputTokens(10).outputTokens(1).costUsd(0.5)
      emit("Hi")
    }
      .flowOn(Dispatchers.IO)
      .traced(spanmint.chat("acme", "m"))
    suspend fun turn(tenant: Int) =
      spanmint.withAttribute(TENANT, "t-$tenant") {
        agent("helper") {
          coroutineScope {
            repeat(tenant) {
              launch(Dispatchers.IO) { tool("search") { costUsd = 0.25 } }
              launch { reply.collect() }
            }
          }
          spend()
        }
      }
    val tenants = 1..20

    val spends = runBlocking(Dispatchers.Default) { tenants.map { async { turn(it) } }.awaitAll() }

    assertThat(spends.map { it.inputTokens() to it.costUsd() })
      .isEqualTo(tenants.map { 10L * it to 0.75 * it })
    val cost = metrics.collectAllMetrics().single { it.name == "spanmint.client.cost" }
    val byTenant = cost.doubleSumData.points.groupBy({ it.attributes[TENANT] }, { it.value })
    assertThat(byTenant.mapValues { it.value.sum() })
      .isEqualTo(tenants.associate { "t-$it" to 0.75 * it })
    assertThat(spans.groupingBy { it[TENANT.key] }.eachCount())
      .isEqualTo(tenants.filter { traces == Traces.SAMPLED }.associate { "t-$it" to 1 + 2 * it })
  }

  enum class Traces {
    SAMPLED,
    UNSAMPLED,
    NONE,
  }

  companion object {
    val TENANT: AttributeKey<String> = AttributeKey.stringKey("acme.tenant_id")
  }
}
