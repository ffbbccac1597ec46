package dev.spanmint.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.spanmint.fixtures.FakeProvider;
import dev.spanmint.fixtures.Telemetry;
import dev.spanmint.fixtures.Warnings;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.ai.mcp.client.common.autoconfigure.NamedClientMcpTransport;
import org.springframework.ai.mcp.client.common.autoconfigure.configurer.McpSyncClientConfigurer;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.annotation.Bean;
import reactor.core.publisher.Mono;

/** A starter's client whose transport, time-out and context are the application's own. */
@Timeout(180)
class McpCustomizedTest {
  private final FakeProvider provider = new FakeProvider();
  private final Silent transport = new Silent();

  @AfterEach
  void stop() {
    provider.close();
  }

  @Test
  void settingsOfTheApplicationHold() {
    try (Application app = start(new Impatient())) {
      assertThatThrownBy(client(app)::initialize).hasStackTraceContaining("TimeoutException");

      assertThat(transport.tenants).containsExactly("acme");
      assertThat(app.takeSpans())
          .extracting(Telemetry.values("mcp.method.name", "error.type"))
          .containsExactly(tuple("initialize", "java.util.concurrent.TimeoutException"));
    }
  }

  @Test
  void clientThatCannotBeTracedRunsAndIsNamedOnce() {
    final class Sealed extends Impatient {}

    List<String> warnings =
        Warnings.during(
            () -> {
              try (Application app = start(new Sealed())) {
                assertThatThrownBy(client(app)::initialize)
                    .hasStackTraceContaining("TimeoutException");
                assertThat(app.takeSpans()).isEmpty();
              }
            });

    assertThat(transport.tenants).containsExactly("acme");
    assertThat(warnings).singleElement().asString().contains("'mcpSyncClients' is not traced");
  }

  private static McpSyncClient client(Application app) {
    return (McpSyncClient) app.bean("mcpSyncClients", List.class).get(0);
  }

  private Application start(McpSyncClientConfigurer configurer) {
    class Transports {
      @Bean
      List<NamedClientMcpTransport> own() {
        return List.of(new NamedClientMcpTransport("silent", transport));
      }
    }
    return new Application(
        provider.url(),
        WebApplicationType.NONE,
        beans -> {
          beans.registerBean(Transports.class, Transports::new);
          beans.registerBean(McpSyncClientConfigurer.class, () -> configurer);
        },
        "spring.ai.model.chat=none",
        "spring.ai.mcp.server.enabled=false",
        "logging.level.dev.spanmint=warn",
        "spring.ai.mcp.client.initialized=false");
  }

  static class Impatient extends McpSyncClientConfigurer {
    Impatient() {
      super(List.of());
    }

    @Override
    public McpClient.SyncSpec configure(String name, McpClient.SyncSpec client) {
      return client
          .requestTimeout(Duration.ofMillis(200))
          .transportContextProvider(() -> McpTransportContext.create(Map.of("tenant", "acme")));
    }
  }

  /** Never answers. */
  private static final class Silent implements McpClientTransport {
    final List<Object> tenants = new CopyOnWriteArrayList<>();

    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
      return Mono.deferContextual(
          view -> {
            tenants.add(view.<McpTransportContext>get(McpTransportContext.KEY).get("tenant"));
            return Mono.empty();
          });
    }

    @Override
    public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
      return Mono.empty();
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
      return null;
    }
  }
}
