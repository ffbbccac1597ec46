package dev.spanmint.kotlinplugin.ir

import dev.spanmint.Spanmint
import dev.spanmint.kotlinplugin.Program
import dev.spanmint.kotlinplugin.compile
import io.opentelemetry.api.trace.StatusCode.ERROR
import io.opentelemetry.api.trace.StatusCode.UNSET
import java.lang.reflect.Modifier
import java.util.logging.Handler
import java.util.logging.LogRecord
import java.util.logging.Logger
import org.assertj.core.api.Assertions.assertThat
import org.assertj.core.api.Assertions.catchThrowable
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test

@Tag("slow")
class TracingTest {
  private val program = CALLS.load()
  private val spanmint = program.capturing()

  @Test
  fun `every form of function is traced`() {
    assertThat(run("forms")).isEqualTo(listOf(4, 1, 2, "aa", 3))
    assertPaths("largest", "single", "static", "twice", "inner")
  }

  @Test
  fun `early returns, finally blocks, defaults and recursion keep their meaning`() {
    assertThat(run("exits")).isEqualTo(listOf(8, 3, 6))
    assertPaths(
      "firstEven/leaf",
      "firstEven",
      "firstEven/leaf",
      "firstEven",
      "factorial/factorial/factorial",
      "factorial/factorial",
      "factorial",
    )
    assertThat(program.spans[3].values)
      .containsEntry("gen_ai.tool.call.arguments", """{"numbers":[1,3,5],"otherwise":3}""")
  }

  @Test
  fun `an exception is the same one, from the same frame and line`() {
    var made: Throwable? = null
    val failure = { IllegalStateException().also { made = it } }
    fun thrower() = checkNotNull(made).stackTrace.first { it.fileName == "Main.kt" }

    assertThat(catchThrowable { program.call("raise", spanmint, failure) }).isSameAs(made)
    assertThat(thrower().toString()).isEqualTo("MainKt.raise(Main.kt:${lineOf("// raise")})")
    assertThat(program.call("raiseBlocking", spanmint, failure)).isSameAs(made)
    assertThat(thrower().toString())
      .isEqualTo("MainKt.raiseLater\$traced(Main.kt:${lineOf("// raiseLater")})")
    assertThat(program.spans.map { it.status.statusCode }).containsExactly(ERROR, ERROR)
  }

  @Test
  fun `a value class stands for what it wraps`() {
    assertThat(run("values")).isEqualTo("b")
    assertThat(program.spans.single().values)
      .containsEntry("user.id", "t")
      .containsEntry("app.skus", listOf("a"))
      .containsEntry("app.sold", "b")
      .containsEntry(
        "gen_ai.tool.call.arguments",
        """{"skus":["a"],"count":4294967295,"wait":"2s","hidden":"<library.Tenant>","line":{"sku":"b","count":2}}""",
      )
  }

  @Test
  fun `a suspend function's span covers its suspensions`() {
    assertThat(run("suspends")).isEqualTo("x")
    assertPaths("fetch/leaf", "fetch/leaf", "fetch")
  }

  @Test
  fun `a flow has a span for each collection`() {
    assertThat(run("flows")).isEqualTo(listOf(1, 1))
    assertPaths("numbers/fetch", "numbers", "numbers/fetch", "numbers")
  }

  @Test
  fun `a deferred ends its span when it completes`() {
    run("deferred")
    assertPaths("root/leaf", "root", "later")
  }

  @Test
  fun `a failed Result is an error, and is still returned`() {
    val failure = IllegalStateException()

    assertThat(program.call("results", spanmint, failure))
      .isEqualTo(listOf("ok", "ok", failure, failure))
    assertThat(program.spans.map { it.status.statusCode })
      .containsExactly(UNSET, UNSET, ERROR, ERROR)
    assertThat(program.spans.take(2).map { it.values["gen_ai.tool.call.result"].toString() })
      .allMatch { "ok" in it && "Success" !in it }
  }

  @Test
  fun `a call of super has no span of its own, but recursion and overloads do`() {
    assertThat(run("supers")).isEqualTo(listOf("base!!", "base!", "base!", "text"))
    assertPaths("find/find", "find", "slow", "cold", "over/over", "over")
    assertThat(program.spans[1].values).containsEntry("app.query", "ab")
    assertThat(program.spans.toString()).doesNotContain("hush")
  }

  @Test
  fun `an interface's own body has one span, overridden or not`() {
    assertThat(run("defaults")).isEqualTo(listOf("hello", "HELLO"))
    assertPaths("greet", "greet")
  }

  @Test
  fun `delegation has one span`() {
    assertThat(run("delegates")).isEqualTo("base")
    assertPaths("find")
  }

  @Test
  fun `a Java decorator adds no second span, whether or not the class has a Spanmint`() {
    for (own in listOf(spanmint, null)) {
      assertThat(program.call("decorated", spanmint, own, owner = "Wrappers"))
        .isEqualTo(listOf("answer", "fed"))
    }
    assertPaths("answer/answer", "answer", "feed", "answer/answer", "answer", "feed")
  }

  @Test
  fun `a Java subclass has one span, with or without a wrapper`() {
    program.call("subclassed", spanmint, owner = "Wrappers")
    program.call("extended", spanmint, owner = "Wrappers")
    assertPaths("answer/answer", "answer", "feed", "answer/answer", "answer", "feed")
  }

  @Test
  fun `a property that is not set yet is passed over`() {
    assertThat(run("constructs")).isEqualTo(listOf("workedworked", "workedworked"))
    assertPaths("work", "work")
  }

  @Test
  fun `a property may be set late, inherited, or that of a companion or a file`() {
    program.call("properties", spanmint, owner = "PropertiesKt")
    assertPaths("injected", "inherited", "companion", "file", "context", "Clerk/anonymous", "Clerk")
  }

  @Test
  fun `private and generic data classes are captured, without their private properties`() {
    program.call("hidden", spanmint, owner = "PropertiesKt")
    assertThat(program.spans.single().values)
      .containsEntry("gen_ai.tool.call.arguments", """{"box":{"held":{"first":1,"second":"b"}}}""")
      .containsEntry("app.first", 1L)
  }

  @Test
  fun `interfaces without JVM defaults, and lambdas as classes, change nothing`() {
    val arguments = listOf("-jvm-default=disable", "-Xsam-conversions=class", "-Xlambdas=class")
    val old = compileCalls(*arguments.toTypedArray()).load()
    for (case in listOf("defaults", "supers", "forms")) {
      assertThat(old.call(case, old.capturing())).isEqualTo(run(case))
    }
    assertThat(old.paths).isEqualTo(program.paths)
  }

  @Test
  fun `the innermost span or scope gives the Spanmint`() {
    val other = Program(listOf())
    program.call("nested", spanmint, other.spanmint)

    assertPaths("outer")
    assertThat(other.paths).containsExactly("leaf")
  }

  @Test
  fun `with no Spanmint a function runs untraced, and logs the fix once`() {
    val logged = logOf { repeat(2) { assertThat(program.call("orphan")).isEqualTo("orphan") } }

    assertThat(logged).singleElement().asString().startsWith("orphan ran untraced")
    assertThat(program.spans).isEmpty()
  }

  @Test
  fun `results are the same with tracing off`() {
    for (case in listOf("forms", "exits", "values", "suspends", "flows", "supers", "defaults")) {
      assertThat(program.call(case, Spanmint.noop())).isEqualTo(run(case))
    }
  }

  @Test
  fun `classes keep their signatures and annotations`() {
    val plain = compileCalls(withPlugin = false).load()
    fun Program.members(name: String) =
      loader.loadClass(name).run {
        declaredFields.map { it.toGenericString() } +
          declaredMethods
            .filterNot { it.isSynthetic || Modifier.isPrivate(it.modifiers) }
            .map {
              "${it.annotations.toList()} ${it.toGenericString()} ${it.parameterAnnotations.contentDeepToString()}"
            }
      }

    for (name in listOf("MainKt", "Async", "Base", "Derived", "Greeter", "Sku", "Singleton")) {
      assertThat(program.members(name)).containsExactlyInAnyOrderElementsOf(plain.members(name))
    }
  }

  private fun run(case: String) = program.call(case, spanmint)

  private fun assertPaths(vararg paths: String) {
    assertThat(program.paths).containsExactly(*paths)
  }

  private fun lineOf(end: String) =
    sourcesIn("calls")
      .single { it.name == "Main.kt" }
      .text
      .lines()
      .indexOfFirst { it.endsWith(end) } + 1

  private fun logOf(work: () -> Unit): List<String> {
    val messages = mutableListOf<String>()
    val handler =
      object : Handler() {
        override fun publish(record: LogRecord) {
          messages += record.message
        }

        override fun flush() {}

        override fun close() {}
      }
    val logger = Logger.getLogger("dev.spanmint").apply { addHandler(handler) }
    try {
      work()
    } finally {
      logger.removeHandler(handler)
    }
    return messages
  }

  private companion object {
    val CALLS by lazy { compileCalls() }

    fun compileCalls(vararg arguments: String, withPlugin: Boolean = true) =
      compile(
        *sourcesIn("calls"),
        arguments = listOf("-Xcontext-parameters", *arguments),
        libraries = listOf(LIBRARY),
        withPlugin = withPlugin,
      )
  }
}
