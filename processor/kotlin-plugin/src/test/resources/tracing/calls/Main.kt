import dev.spanmint.Spanmint
import dev.spanmint.annotations.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.flow.map
import kotlinx.coroutines.flow.toList
import library.*

@Step fun leaf() = "leaf"

@Step fun root(spanmint: Spanmint) = leaf()

@Step private fun <T : Comparable<T>> List<T>.largest(): T = max()

object Singleton {
  @Step fun single() = 1
  @JvmStatic @Step fun static() = 2
}

@JvmInline value class Sku(val code: String) {
  @Step fun twice() = Sku(code + code)
}

class Outer(val spanmint: Spanmint) {
  inner class Inner {
    @Step fun inner() = 3
  }
}

fun forms(s: Spanmint) =
  s.scope().makeCurrent().use {
    listOf(listOf(1, 4).largest(), Singleton.single(), Singleton.static(), Sku("a").twice().code)
  } + Outer(s).Inner().inner()

@Step fun factorial(s: Spanmint, n: Int): Int = if (n == 1) 1 else n * factorial(s, n - 1)

@Tool
fun firstEven(s: Spanmint, vararg numbers: Int, otherwise: Int = numbers.size): Int {
  try {
    numbers.forEach { if (it % 2 == 0) return it }
    return otherwise
  } finally {
    leaf()
  }
}

fun exits(s: Spanmint) = listOf(firstEven(s, 1, 8), firstEven(s, 1, 3, 5), factorial(s, 3))

@Step
fun raise(s: Spanmint, failure: () -> Throwable): Nothing {
  throw failure() // raise
}

@Step
suspend fun raiseLater(s: Spanmint, failure: () -> Throwable) {
  yield()
  throw failure() // raiseLater
}

fun raiseBlocking(s: Spanmint, failure: () -> Throwable): Throwable? = runBlocking {
  runCatching { raiseLater(s, failure) }.exceptionOrNull()
}

data class Line(val sku: Sku, val count: Int)

@Tool
@ResultAttribute(key = "app.sold")
fun sell(s: Spanmint, @UserId tenant: Tenant, @Attribute("app.skus") skus: List<Sku>, count: UInt, wait: kotlin.time.Duration, hidden: Tenant, line: Line): Sku = line.sku

fun values(s: Spanmint) = sell(s, Tenant("t"), listOf(Sku("a")), UInt.MAX_VALUE, kotlin.time.Duration.parse("2s"), Tenant("u"), Line(Sku("b"), 2)).code

class Async(private val spanmint: Spanmint) {
  @Tool
  suspend fun <T> fetch(value: T, skip: Boolean = false): T {
    if (skip) return value
    withContext(Dispatchers.IO) { leaf() }
    delay(1)
    leaf()
    return value
  }

  @Tool fun numbers(): Flow<Int> = flow { emit(fetch(1, skip = true)) }

  @Tool fun later(pending: Deferred<String>) = pending

  @Tool fun attempt(outcome: Result<String>): Result<String> = outcome

  @Tool
  suspend fun attemptLater(outcome: Result<String>): Result<String> {
    yield()
    return outcome
  }
}

fun suspends(s: Spanmint) = runBlocking { Async(s).fetch("x") }

fun flows(s: Spanmint) = runBlocking { Async(s).numbers().let { it.toList() + it.toList() } }

fun deferred(s: Spanmint) =
  CompletableDeferred<String>().also {
    check(Async(s).later(it) === it)
    root(s)
    it.complete("done")
  }

fun results(s: Spanmint, failure: Throwable) = runBlocking {
  listOf(Result.success("ok"), Result.failure(failure))
    .flatMap { listOf(Async(s).attempt(it), Async(s).attemptLater(it)) }
    .map { it.getOrElse { failure -> failure } }
}

open class Base(val spanmint: Spanmint?) : Finder<String> {
  override fun find(query: String, secret: String): String =
    if (query.length > 1) find(query.drop(1), secret) else "base"

  @Step open suspend fun slow() = "base"

  @Step open fun cold(): Flow<String> = flow { emit("base") }

  @Step open fun over(n: Int) = "int"

  @Step open fun over(text: String) = "text"
}

class Derived(s: Spanmint) : Base(s) {
  override fun find(query: String, secret: String) = super.find(query, secret) + "!"

  override suspend fun slow(): String {
    yield()
    return super.slow() + "!"
  }

  override fun cold() = super.cold().map { "$it!" }

  override fun over(n: Int) = over("")
}

fun supers(s: Spanmint) = runBlocking {
  Derived(s).run { listOf(find("ab", "hush"), slow(), cold().toList().single(), over(1)) }
}

interface Greeter {
  val spanmint: Spanmint

  @Step fun greet() = "hello"
}

class Plain(override val spanmint: Spanmint) : Greeter

class Loud(override val spanmint: Spanmint) : Greeter {
  override fun greet() = super.greet().uppercase()
}

fun defaults(s: Spanmint) = listOf(Plain(s).greet(), Loud(s).greet())

class Forwarding(target: Finder<String>) : Finder<String> by target

fun delegates(s: Spanmint) = Forwarding(Base(s)).find("a", "hush")

class Early(given: Spanmint) {
  val first = work()
  private lateinit var late: Spanmint
  private val lazily by lazy { given }

  @Step fun work() = "worked"
}

class Later(given: Spanmint) {
  val first = work()
  private val spanmint = given

  @Step fun work() = "worked"
}

fun constructs(s: Spanmint) = listOf(Early(s).run { first + work() }, Later(s).run { first + work() })

@Step fun orphan() = "orphan"

fun nested(outer: Spanmint, inner: Spanmint) =
  outer.step("outer").call<String, RuntimeException> { inner.scope().makeCurrent().use { leaf() } }

open class KotlinDesk(val spanmint: Spanmint?) : Desk {
  override fun answer(questions: List<String>, depth: Int): String =
    if (depth > 0) answer(questions, depth - 1) else "answer"

  override fun feed(): reactor.core.publisher.Mono<String> = reactor.core.publisher.Mono.just("fed")
}
