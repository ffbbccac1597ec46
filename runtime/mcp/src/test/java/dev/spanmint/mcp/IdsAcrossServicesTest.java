package dev.spanmint.mcp;

import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.fixtures.FakeProvider;
import io.opentelemetry.context.Scope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Users take turns to call an agent in another process, which asks a model. */
@Tag("slow")
@Timeout(300)
class IdsAcrossServicesTest {
  @ParameterizedTest(name = "sent: {0}, accepted: {1}")
  @CsvSource({"true, true", "true, false", "false, true"})
  void idsCrossOnlyIfBothSidesOptInAndNeverReachTheProvider(
      boolean sent, boolean accepted, @TempDir Path folder) throws IOException {
    try (TwoProcesses both = new TwoProcesses(folder, sent, accepted)) {
      Route.Client mcp = Route.SYNC_STREAMABLE_HTTP.connect(both);
      List<Consumer<String>> hops =
          List.of(
              provider -> PlainHttp.post(both.http.resolve("/plain"), provider),
              provider -> mcp.call("act", provider));
      for (Consumer<String> hop : hops) {
        for (String user : List.of("ann-1", "bob-2")) {
          Map<String, String> ids =
              Map.of(
                  "user.id", user,
                  "gen_ai.conversation.id", "talk-" + user,
                  "acme.tenant_id", "firm-" + user);
          Map<String, String> far = farSide(both, hop, ids);
          if (sent && accepted) {
            assertThat(far).containsAllEntriesOf(ids);
          } else {
            assertThat(far.keySet()).doesNotContainAnyElementsOf(ids.keySet());
          }
        }
        assertThat(farSide(both, hop, Map.of())).doesNotContainKey("user.id");
      }
      mcp.closer().run();
    }
  }

  private static Map<String, String> farSide(
      TwoProcesses both, Consumer<String> hop, Map<String, String> ids) {
    try (FakeProvider provider = new FakeProvider().reply("{}").reply("{}");
        Scope turn =
            both.spanmint
                .scope()
                .user(ids.get("user.id"))
                .conversation(ids.get("gen_ai.conversation.id"))
                .attribute(stringKey("acme.tenant_id"), ids.get("acme.tenant_id"))
                .makeCurrent()) {
      String trace = both.inAgent(() -> hop.accept(provider.url())).trace();

      assertThat(provider.requests())
          .hasSize(2)
          .allSatisfy(
              request ->
                  assertThat(request.headers())
                      .containsKey("Traceparent")
                      .doesNotContainKey("Baggage"));
      return both.await(
              "far agent",
              span -> span.trace().equals(trace) && span.name().equals("invoke_agent far"))
          .attributes();
    }
  }
}
