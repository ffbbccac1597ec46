package dev.spanmint.internal.wire;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who answers at an address. Many providers speak OpenAI's or Anthropic's protocol. */
public final class Providers {
  private final Map<String, String> named;

  /** Takes the providers that the application named, by {@link Hosts#key}. */
  public Providers(Map<String, String> named) {
    this.named = Map.copyOf(named);
  }

  /** Returns the provider that the application named for a server, or null. */
  public @Nullable String named(@Nullable String host, long port) {
    if (host == null || named.isEmpty()) {
      return null;
    }
    String name = Hosts.normal(host);
    return named.getOrDefault(Hosts.withPort(name, port), named.get(name));
  }

  /**
   * Returns the {@code gen_ai.provider.name} of a server, or null if it is not known.
   *
   * @param protocol the provider whose protocol is spoken, if that is OpenAI or Anthropic
   */
  public @Nullable String at(@Nullable String host, long port, @Nullable String protocol) {
    String stated = named(host, port);
    return stated != null || host == null
        ? stated
        : Hosts.provider(Hosts.normal(host), port, protocol);
  }
}
