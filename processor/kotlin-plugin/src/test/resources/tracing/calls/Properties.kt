import dev.spanmint.Spanmint
import dev.spanmint.annotations.*

private var shared: Spanmint? = null

class Injected {
  lateinit var spanmint: Spanmint

  @Step fun injected() {}
}

abstract class Holder(protected val tracing: Spanmint)

class Heir(s: Spanmint) : Holder(s) {
  @Step internal fun inherited(): Unit? = null
}

enum class Mood {
  CALM;

  @Step fun companion() = this

  companion object {
    var spanmint: Spanmint? = null
  }
}

@Step fun file() = arrayOf("a")

context(s: Spanmint)
@Step
fun String.context(@Attribute("app.n") n: Long?): suspend () -> String = { this }

@Agent
class Clerk(private val spanmint: Spanmint) {
  fun serve() =
    object : Runnable {
        @Step(type = "anonymous") override fun run() {}
      }
      .run()
}

fun properties(s: Spanmint) {
  Injected().apply { spanmint = s }.injected()
  Heir(s).inherited()
  Mood.spanmint = s
  Mood.CALM.companion()
  shared = s
  file()
  shared = null
  with(s) { "a".context(1) }
  Clerk(s).serve()
}

private data class Box<T>(val held: T, private val key: String)

@Tool
@ResultAttribute(key = "app.first", from = "held.first")
private suspend fun open(s: Spanmint, box: Box<Pair<Int, String>>) = Result.success(box)

fun hidden(s: Spanmint) {
  kotlinx.coroutines.runBlocking { open(s, Box(1 to "b", "hush")) }
}
