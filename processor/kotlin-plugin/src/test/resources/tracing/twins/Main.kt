import com.anthropic.core.http.StreamResponse
import dev.spanmint.Spanmint
import dev.spanmint.annotations.*
import java.util.Optional
import java.util.UUID
import java.util.concurrent.CompletableFuture
import java.util.concurrent.Flow.Publisher
import java.util.stream.*
import library.Address
import reactor.adapter.JdkFlowAdapter
import reactor.core.publisher.*

sealed interface Payment
data class Card(val brand: String, @Redact val number: String) : Payment
data class Cash(val cents: Int) : Payment
data class Order(val to: Address, val payments: List<Payment>, val parcel: Parcel, val a: Int, val b: Long, val c: Boolean)
data class Usage(val input: Int, val output: Long?)
data class Reply(val usage: Usage?, val reason: String)

class KotlinShop(private val spanmint: Spanmint) {
  @Agent(name = "shop", description = "Sells", id = "s-1", version = "2", provider = "acme", model = "m", budgetUsd = 0.001)
  fun serve(@ConversationId conversation: String, @UserId user: Long, @Attribute("app.tenant", inherited = true) tenant: String, question: String): String {
    ship("call-1", Order(Address("Oslo", "Storgata"), listOf(Card("visa", "4111"), Cash(5)), Parcel(3, "silver"), 1, 2, true))
    return complete("claude-sonnet-4-5", question).reason
  }

  @Tool(description = "Ships", type = "extension", costUsd = 0.25)
  fun ship(@ToolCallId call: String, order: Order) = order.to

  @Chat(provider = "anthropic", prompt = "sell", promptVersion = "3")
  @ResultAttribute(key = "gen_ai.usage.input_tokens", from = "usage.input")
  @ResultAttribute(key = "gen_ai.usage.output_tokens", from = "usage.output")
  @ResultAttribute(key = "gen_ai.response.finish_reasons", from = "reason")
  fun complete(@Attribute("gen_ai.request.model") model: String, @Redact prompt: String) =
    Reply(if (prompt.isEmpty()) null else Usage(1000, 20), "stop")

  @Step
  fun attributes(@Attribute("app.a") a: Boolean, @Attribute("app.b") b: Int, @Attribute("app.c") c: Short?, @Attribute("app.d") d: Float, @Attribute("app.e") e: Double, @Attribute("app.f") f: Char, @Attribute("app.g") g: UUID, @Attribute("app.h") h: Thread.State, @Attribute("app.i") i: List<String?>, @Attribute("app.j") j: IntArray, @Attribute("app.k") k: Optional<String>, @Attribute("app.l") l: Set<Double>, @Attribute("app.m") m: Array<Boolean>) {}

  @Flow(code = "C1")
  @ResultAttribute(key = "app.total", from = "total")
  @ResultAttribute(key = "app.broken", from = "broken")
  @ResultAttribute(key = "app.grams", from = "parcel.grams")
  fun checkout() = Receipt()

  @Guardrail
  fun refuse(@Redact password: String, address: Address) {
    throw IllegalArgumentException("bad $password at ${address.street} in ${address.city}")
  }

  @Retrieval(dataSource = "docs", costUsd = 0.5) @Redact fun search(query: String) = "classified"
  @Embeddings(provider = "openai", model = "e") fun embed(text: String) {}
  @Operation("text_completion") fun finish(text: String) = text
  @Operation("rerank") @ResultAttribute(key = "app.rank") fun rerank() = 7

  @Step @ResultAttribute(key = "app.length", from = "length") fun future(pending: CompletableFuture<String>) = pending
  @Step fun stream(): Stream<String> = Stream.of("a", "b").map(::finish)
  @Step fun ints(): IntStream = IntStream.of(1).map { rerank() }
  @Step fun longs(): LongStream = LongStream.of(1).map { rerank().toLong() }
  @Step fun doubles(): DoubleStream = DoubleStream.of(1.0).map { rerank().toDouble() }
  @Step fun iterator(): Iterator<String> = Stream.of("a").map(::finish).iterator()
  @Step fun mono(): Mono<String> = Mono.just("a")
  @Step fun flux(): Flux<String> = Flux.just("a", "b")
  @Step fun publisher(): Publisher<String> = JdkFlowAdapter.publisherToFlowPublisher(Flux.just("a"))
  @Step fun events(source: StreamResponse<String>) = source
}
