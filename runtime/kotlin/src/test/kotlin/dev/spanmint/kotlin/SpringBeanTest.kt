package dev.spanmint.kotlin

import dev.spanmint.kotlin.annotated.FrontDesk
import dev.spanmint.springboot.SpanmintAutoConfiguration
import kotlinx.coroutines.runBlocking
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test
import org.springframework.context.annotation.AnnotationConfigApplicationContext

class SpringBeanTest : Recording() {
  @Test
  fun `a scanned service is traced, with its name and its injection`() {
    AnnotationConfigApplicationContext().use { context ->
      context.beanFactory.registerSingleton("openTelemetry", openTelemetry)
      context.register(SpanmintAutoConfiguration::class.java)
      context.scan(FrontDesk::class.java.packageName)
      context.refresh()

      val desk = context.getBean("frontDesk", FrontDesk::class.java)

      assertThat(runBlocking { desk.greet("Ada") }).isEqualTo("Hello, Ada in 12")
    }

    assertSpans("invoke_agent front-desk > execute_tool room", "invoke_agent front-desk")
  }
}
