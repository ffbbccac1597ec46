import com.anthropic.core.http.StreamResponse;
import dev.spanmint.annotations.*;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow.Publisher;
import java.util.stream.*;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.*;

public class JavaShop {
  public record Address(String city, @Redact String street) {}
  public sealed interface Payment {}
  public record Card(String brand, @Redact String number) implements Payment {}
  public record Cash(int cents) implements Payment {}
  public record Order(Address to, List<Payment> payments, Parcel parcel, int a, long b, boolean c) {}
  public record Usage(int input, Long output) {}
  public record Reply(Usage usage, String reason) {}

  @Agent(name = "shop", description = "Sells", id = "s-1", version = "2", provider = "acme", model = "m", budgetUsd = 0.001)
  public String serve(@ConversationId String conversation, @UserId long user, @Attribute(value = "app.tenant", inherited = true) String tenant, String question) {
    ship("call-1", new Order(new Address("Oslo", "Storgata"), List.of(new Card("visa", "4111"), new Cash(5)), new Parcel(3, "silver"), 1, 2, true));
    return complete("claude-sonnet-4-5", question).reason();
  }

  @Tool(description = "Ships", type = "extension", costUsd = 0.25)
  public Address ship(@ToolCallId String call, Order order) {
    return order.to();
  }

  @Chat(provider = "anthropic", prompt = "sell", promptVersion = "3")
  @ResultAttribute(key = "gen_ai.usage.input_tokens", from = "usage.input")
  @ResultAttribute(key = "gen_ai.usage.output_tokens", from = "usage.output")
  @ResultAttribute(key = "gen_ai.response.finish_reasons", from = "reason")
  public Reply complete(@Attribute("gen_ai.request.model") String model, @Redact String prompt) {
    return new Reply(prompt.isEmpty() ? null : new Usage(1000, 20L), "stop");
  }

  @Step
  public void attributes(@Attribute("app.a") boolean a, @Attribute("app.b") int b, @Attribute("app.c") Short c, @Attribute("app.d") float d, @Attribute("app.e") double e, @Attribute("app.f") char f, @Attribute("app.g") UUID g, @Attribute("app.h") Thread.State h, @Attribute("app.i") List<String> i, @Attribute("app.j") int[] j, @Attribute("app.k") Optional<String> k, @Attribute("app.l") Set<Double> l, @Attribute("app.m") Boolean[] m) {}

  @Flow(code = "C1")
  @ResultAttribute(key = "app.total", from = "total")
  @ResultAttribute(key = "app.broken", from = "broken")
  @ResultAttribute(key = "app.grams", from = "parcel.grams")
  public Receipt checkout() {
    return new Receipt();
  }

  @Guardrail
  public void refuse(@Redact String password, Address address) {
    throw new IllegalArgumentException("bad " + password + " at " + address.street() + " in " + address.city());
  }

  @Retrieval(dataSource = "docs", costUsd = 0.5) @Redact public String search(String query) { return "classified"; }
  @Embeddings(provider = "openai", model = "e") public void embed(String text) {}
  @Operation("text_completion") public String finish(String text) { return text; }
  @Operation("rerank") @ResultAttribute(key = "app.rank") public int rerank() { return 7; }

  @Step @ResultAttribute(key = "app.length", from = "length") public CompletableFuture<String> future(CompletableFuture<String> pending) { return pending; }
  @Step public Stream<String> stream() { return Stream.of("a", "b").map(this::finish); }
  @Step public IntStream ints() { return IntStream.of(1).map(each -> rerank()); }
  @Step public LongStream longs() { return LongStream.of(1).map(each -> rerank()); }
  @Step public DoubleStream doubles() { return DoubleStream.of(1).map(each -> rerank()); }
  @Step public Iterator<String> iterator() { return Stream.of("a").map(this::finish).iterator(); }
  @Step public Mono<String> mono() { return Mono.just("a"); }
  @Step public Flux<String> flux() { return Flux.just("a", "b"); }
  @Step public Publisher<String> publisher() { return JdkFlowAdapter.publisherToFlowPublisher(Flux.just("a")); }
  @Step public StreamResponse<String> events(StreamResponse<String> source) { return source; }
}
