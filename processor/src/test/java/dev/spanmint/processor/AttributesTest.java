package dev.spanmint.processor;

import static dev.spanmint.processor.Sources.main;
import static dev.spanmint.processor.Sources.source;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AttributesTest {
  @Test
  void parametersBecomeAttributesOfTheirType() {
    Trace trace =
        Program.compile(
                source(
                    "Shop",
                    """
                    class Shop {
                      enum Tier { GOLD { @Override public String toString() { return "wrong"; } } }
                      @Step void scalars(@Attribute("shop.tier") Tier tier, @Attribute("shop.count") short count,
                          @Attribute("shop.boxed") Integer boxed, @Attribute("shop.ratio") float ratio,
                          @Attribute("shop.open") boolean open, @Attribute("shop.grade") char grade,
                          @Attribute("shop.absent") Long absent, @ConversationId UUID conversation) {}
                      @Step void lists(@Attribute("shop.tags") Collection<? extends CharSequence> tags,
                          @Attribute("shop.sizes") int[] sizes, @Attribute("shop.ratios") Set<Float> ratios,
                          @Attribute("shop.flags") boolean... flags) {}
                      @Step int failing(@Attribute("shop.tags") List<String> tags) { return 1; }
                    }
                    """),
                main(
                    """
                    Shop shop = new TracedShop(spanmint);
                    shop.scalars(Shop.Tier.GOLD, (short) 2, 3, 0.7f, true, 'A', null, new UUID(0, 1));
                    shop.lists(Arrays.asList("a", null, "b"), new int[] {1, 2}, Set.of(0.1f), true, false);
                    assertThat(shop.failing(new AbstractList<>() {
                      public int size() { return 1; }
                      public String get(int index) { throw new IllegalStateException(); }
                    })).isEqualTo(1);
                    """))
            .run();

    assertThat(own(trace, "flow.node scalars"))
        .isEqualTo(
            Map.of(
                "tier", "GOLD", "count", 2L, "boxed", 3L, "ratio", 0.7, "open", true, "grade",
                "A"));
    assertThat(trace.attributes("flow.node scalars"))
        .containsEntry("gen_ai.conversation.id", "00000000-0000-0000-0000-000000000001");
    assertThat(own(trace, "flow.node lists"))
        .isEqualTo(
            Map.of(
                "tags",
                List.of("a", "b"),
                "sizes",
                List.of(1L, 2L),
                "ratios",
                List.of(0.1),
                "flags",
                List.of(true, false)));
    assertThat(own(trace, "flow.node failing")).isEmpty();
  }

  @Test
  void pathsGoThroughAccessorsGettersFieldsAndOptionals() {
    Trace trace =
        Program.compile(
                source(
                    "Client",
                    """
                    class Client {
                      interface Counted { default OptionalInt count() { return OptionalInt.of(4); } }
                      static class Usage implements Counted {
                        long field = 1;
                        public int getInputTokens() { return 2; }
                        boolean isCached() { return true; }
                      }
                      record Reply<U>(Optional<U> usage, List<String> choices, String stop) {}

                      @Chat
                      @ResultAttribute(key = "shop.field", from = "usage.field")
                      @ResultAttribute(key = "shop.getter", from = "usage.inputTokens")
                      @ResultAttribute(key = "shop.cached", from = "usage.cached")
                      @ResultAttribute(key = "shop.count", from = "usage.count")
                      @ResultAttribute(key = "shop.choices", from = "choices.size")
                      @ResultAttribute(key = "gen_ai.response.finish_reasons", from = "stop")
                      <U extends Usage> Reply<? extends U> chat(@Attribute("gen_ai.request.model") String model, Reply<U> reply) {
                        return reply;
                      }

                      @Step @ResultAttribute(key = "shop.name") Optional<String> name() { return Optional.of("n"); }
                    }
                    """),
                main(
                    """
                    Client client = new TracedClient(spanmint);
                    client.chat("full", new Client.Reply<>(Optional.of(new Client.Usage()), List.of("a"), "stop"));
                    client.chat("empty", new Client.Reply<Client.Usage>(Optional.empty(), List.of(), null));
                    client.chat("nulls", new Client.Reply<Client.Usage>(null, null, null));
                    client.chat("none", null);
                    client.name();
                    """))
            .run();

    assertThat(own(trace, "chat full"))
        .isEqualTo(Map.of("field", 1L, "getter", 2L, "cached", true, "count", 4L, "choices", 1L));
    assertThat(trace.attributes("chat full"))
        .containsEntry("gen_ai.response.finish_reasons", List.of("stop"));
    assertThat(own(trace, "chat empty")).isEqualTo(Map.of("choices", 0L));
    assertThat(own(trace, "chat nulls")).isEmpty();
    assertThat(own(trace, "chat none")).isEmpty();
    assertThat(own(trace, "flow.node name")).isEqualTo(Map.of("name", "n"));
  }

  @Test
  void anAttributeSetsConstantsSetItsKeys() {
    Trace trace =
        Program.compile(
                source(
                    "Shop",
                    "@AttributeSet(\"shop\") interface Shop { String tenantId(); int[] seatRows(); }"),
                main(
                    """
                    spanmint.step("s").run(span ->
                        span.set(ShopAttributes.TENANT_ID, "t").set(ShopAttributes.SEAT_ROWS, List.of(1L)));
                    """))
            .run();

    assertThat(own(trace, "flow.node s"))
        .isEqualTo(Map.of("tenant_id", "t", "seat_rows", List.of(1L)));
  }

  @Test
  void anAccessorThatThrowsCostsOnlyItsOwnAttribute() {
    Trace trace =
        Program.compile(
                source(
                    "Client",
                    """
                    class Client {
                      static class Reply {
                        Reply value = this;
                        Reply absent() { throw new IllegalStateException(); }
                        Optional<Optional<Reply>> getNext() { return Optional.of(Optional.of(this)); }
                        Reply getDefault() { return this; }
                        String getURL() { return "u"; }
                        float ratio() { return 0.7f; }
                        Long none() { return null; }
                      }
                      @Step
                      @ResultAttribute(key = "shop.absent", from = "absent.URL")
                      @ResultAttribute(key = "shop.url", from = "value.value.next.default.URL")
                      @ResultAttribute(key = "shop.none", from = "none")
                      @ResultAttribute(key = "shop.ratio", from = "ratio")
                      Optional<Reply> ask() { return Optional.of(new Reply()); }
                    }
                    """),
                main("assertThat(new TracedClient(spanmint).ask()).isPresent();"))
            .run();

    assertThat(own(trace, "flow.node ask")).isEqualTo(Map.of("url", "u", "ratio", 0.7));
  }

  @Test
  void subtypesBoundsAndOptionalsHoldWhatTheirKindDoes() {
    Trace trace =
        Program.compile(
                source(
                    "Shop",
                    """
                    class Shop {
                      abstract static class Page<K, V> extends AbstractList<V> {}
                      @Step <E extends Enum<E>, S extends Serializable & CharSequence> void go(
                          @Attribute("shop.unit") E unit, @Attribute("shop.text") S text,
                          @Attribute("shop.units") EnumSet<TimeUnit> units,
                          @Attribute("shop.page") Page<String, Integer> page,
                          @Attribute("shop.some") Optional<String> some,
                          @Attribute("shop.empty") Optional<Long> empty,
                          @Attribute("shop.count") OptionalInt count, @UserId Optional<String> user) {}
                    }
                    """),
                main(
                    """
                    Shop.Page<String, Integer> page = new Shop.Page<>() {
                      public int size() { return 1; }
                      public Integer get(int index) { return 7; }
                    };
                    new TracedShop(spanmint).go(TimeUnit.DAYS, new StringBuilder("t"), EnumSet.of(TimeUnit.HOURS),
                        page, Optional.of("s"), Optional.empty(), OptionalInt.of(2), Optional.of("u-7"));
                    """))
            .run();

    assertThat(own(trace, "flow.node go"))
        .containsOnlyKeys("unit", "text", "units", "page", "some", "count")
        .containsAllEntriesOf(Map.of("unit", "DAYS", "text", "t", "some", "s", "count", 2L))
        .containsAllEntriesOf(Map.of("units", List.of("HOURS"), "page", List.of(7L)));
    assertThat(trace.attributes("flow.node go")).containsEntry("user.id", "u-7");
  }

  /** The span's attributes in the namespace {@code shop}. */
  private static Map<String, Object> own(Trace trace, String span) {
    Map<String, Object> own = new HashMap<>();
    trace
        .attributes(span)
        .forEach(
            (key, value) -> {
              if (key.startsWith("shop.")) {
                own.put(key.substring("shop.".length()), value);
              }
            });
    return own;
  }
}
