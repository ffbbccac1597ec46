package dev.spanmint.kotlinspring

import dev.spanmint.fixtures.Telemetry
import dev.spanmint.kotlinspring.inplace.Concierge
import dev.spanmint.kotlinspring.wrapped.FrontDesk
import dev.spanmint.springboot.SpanmintAutoConfiguration
import io.opentelemetry.context.Context
import kotlinx.coroutines.runBlocking
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test
import org.springframework.aop.support.AopUtils
import org.springframework.context.annotation.AnnotationConfigApplicationContext
import org.springframework.core.env.MapPropertySource

class SpringBeanTest {
  private val telemetry = Telemetry()

  @Test
  fun `a scanned service is traced, with its name and its injection`() {
    start(FrontDesk::class.java).use { context ->
      val desk = context.getBean("frontDesk", FrontDesk::class.java)

      assertThat(runBlocking { desk.greet("Ada") }).isEqualTo("Hello, Ada in 12")
    }

    val (tool, agent) = telemetry.spans(2)
    assertThat(tool.name).isEqualTo("execute_tool room")
    assertThat(tool.parentSpanId).isEqualTo(agent.spanId)
    assertThat(agent.name).isEqualTo("invoke_agent front-desk")
    assertThat(agent.parentSpanContext.isValid).isFalse()
    assertThat(listOf(tool, agent).flatMap { Telemetry.attributes(it).keys })
      .doesNotContain("error.type", "spanmint.cancelled")
    assertThat(Context.current()).isSameAs(Context.root())
  }

  @Test
  fun `beans that the plugin traced have one span for each call, and are not reported`() {
    start(Concierge::class.java).use { context ->
      val concierge = context.getBean("concierge", Concierge::class.java)

      assertThat(AopUtils.isCglibProxy(concierge)).isTrue()
      assertThat(runBlocking { concierge.checkIn("Ada") }).isEqualTo("Ada has key 12")
    }

    val spans = telemetry.spans(3)
    assertThat(spans.map { it.name })
      .containsExactly("execute_tool find", "execute_tool cut", "invoke_agent concierge")
    assertThat(spans.take(2).map { it.parentSpanId }).containsOnly(spans.last().spanId)
  }

  /** Scans the class's package. A bean that is reported as untraced fails the start. */
  private fun start(scanned: Class<*>) =
    AnnotationConfigApplicationContext().apply {
      environment.propertySources.addFirst(
        MapPropertySource("test", mapOf("spanmint.untraced-beans" to "fail"))
      )
      beanFactory.registerSingleton("openTelemetry", telemetry.sdk())
      register(SpanmintAutoConfiguration::class.java)
      scan(scanned.packageName)
      refresh()
    }
}
