package dev.spanmint.samples.kit;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.okhttp.AnthropicOkHttpClient;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The real Anthropic client, talking to a {@link StandIn} unless the user asks for the real API.
 */
public final class Claude implements AutoCloseable {
  private final AnthropicClient client;
  private final @Nullable StandIn standIn;

  private Claude(AnthropicClient client, @Nullable StandIn standIn) {
    this.client = client;
    this.standIn = standIn;
  }

  /** Connects to the real API if {@link Live} says so, or else to a stand-in with this script. */
  public static Claude connect(Script script) throws IOException {
    if (Live.key().isPresent()) {
      return new Claude(AnthropicOkHttpClient.fromEnv(), null);
    }
    warmUp();
    return scripted(script);
  }

  /** Connects to a stand-in that follows {@code script}, whatever the settings say. */
  public static Claude scripted(Script script) throws IOException {
    StandIn standIn = StandIn.start(script);
    AnthropicClient client =
        AnthropicOkHttpClient.builder()
            .baseUrl(standIn.baseUrl())
            .apiKey("stand-in")
            .maxRetries(0)
            .build();
    return new Claude(client, standIn);
  }

  /**
   * The client's first calls load many classes, which would look like a slow model in the trace.
   */
  private static void warmUp() throws IOException {
    Script script = Script.of(Reply.toolCall("echo", Map.of("word", "up")), Reply.text("Warm"));
    try (Claude claude = scripted(script)) {
      new ToolLoop(claude.client.withOptions(options -> options.openTelemetry(false)), "any")
          .tool("echo", "word", (callId, word) -> word)
          .answer("Ready?");
    }
  }

  /** The client, not yet traced. */
  public AnthropicClient client() {
    return client;
  }

  @Override
  public void close() {
    client.close();
    if (standIn != null) {
      standIn.close();
    }
  }
}
