package dev.spanmint.internal.wire;

import static java.util.Map.entry;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a server's name tells by itself: its one spelling, a well-known provider, a region. */
public final class Hosts {
  private static final int OLLAMA_PORT = 11_434;
  private static final int MAX_PORT = 65_535;
  private static final Pattern HOST_AND_PORT =
      Pattern.compile(
          "(?<host>\\w[\\w.-]*|\\[[\\p{XDigit}:.]+]|(?:\\p{XDigit}*:){2,7}\\p{XDigit}*$)"
              + "(?::(?<port>[1-9]\\d{0,4}))?");

  /** The brackets of an IPv6 address, and the dot that ends a full name. */
  private static final Pattern IGNORED = Pattern.compile("^\\[|[\\].]$");

  private static final Pattern BEDROCK =
      Pattern.compile(
          "(?:vpce-[\\w-]+\\.)?bedrock[\\w-]*\\.([\\w-]+)\\.(?:(?:vpce\\.)?amazonaws\\.com|api\\.aws)");
  private static final Pattern VERTEX =
      Pattern.compile("(?:([\\w-]+)-)?aiplatform\\.(?:(\\w+)\\.rep\\.)?googleapis\\.com");

  /** The hosts of the providers that charge by region. A group that matches is the region. */
  private static final Map<String, Pattern> REGIONAL =
      Map.of(
          "aws.bedrock", BEDROCK,
          "gcp.vertex_ai", VERTEX,
          "openai", Pattern.compile("([\\w-]+)\\.api\\.openai\\.com"));

  private static final Set<String> AZURE =
      Set.of(
          "openai.azure.com",
          "services.ai.azure.com",
          "cognitiveservices.azure.com",
          "api.cognitive.microsoft.com",
          "azure-api.net");

  /** One Azure host serves both protocols. Claude is run and priced by Anthropic there. */
  private static final Map<String, String> ON_AZURE =
      Map.of("openai", "azure.ai.openai", "anthropic", "anthropic");

  private static final Map<String, String> BY_DOMAIN =
      Map.ofEntries(
          entry("api.openai.com", "openai"),
          entry("api.anthropic.com", "anthropic"),
          entry("generativelanguage.googleapis.com", "gcp.gemini"),
          entry("api.cohere.ai", "cohere"),
          entry("api.cohere.com", "cohere"),
          entry("api.deepseek.com", "deepseek"),
          entry("api.groq.com", "groq"),
          entry("api.mistral.ai", "mistral_ai"),
          entry("api.moonshot.ai", "moonshot_ai"),
          entry("api.perplexity.ai", "perplexity"),
          entry("api.x.ai", "x_ai"),
          entry("openrouter.ai", "openrouter"));

  private Hosts() {}

  /** Returns the one spelling of a host, with or without a port, or throws if it is not one. */
  public static String key(String hostAndPort) {
    Matcher parts = HOST_AND_PORT.matcher(hostAndPort.strip());
    if (parts.matches()) {
      String port = parts.group("port");
      if (port == null) {
        return normal(parts.group("host"));
      } else if (Integer.parseInt(port) <= MAX_PORT) {
        return withPort(normal(parts.group("host")), Integer.parseInt(port));
      }
    }
    // A URL may hold a credential, and exceptions get logged.
    throw new IllegalArgumentException(
        "A provider's host must be a name or an address, with a port if you like, as in"
            + " \"llm.example.com\", \"localhost:8000\" or \"[::1]:8000\", not "
            + (hostAndPort.matches("(?s).*[/@?].*") ? "a URL" : '"' + hostAndPort + '"'));
  }

  /** Returns the region in a provider's host, or null if the host is global or another's. */
  public static @Nullable String region(@Nullable String provider, String host) {
    Pattern hosts = provider == null ? null : REGIONAL.get(provider);
    // The usual calls skip the pattern.
    if (hosts == null || host.equals("api.openai.com")) {
      return null;
    }
    Matcher name = hosts.matcher(normal(host));
    if (!name.matches()) {
      return null;
    }
    return name.group(1) != null ? name.group(1) : name.group(name.groupCount());
  }

  static @Nullable String provider(String host, long port, @Nullable String protocol) {
    for (String domain = host;
        domain.contains(".");
        domain = domain.substring(domain.indexOf('.') + 1)) {
      if (AZURE.contains(domain)) {
        return protocol == null ? null : ON_AZURE.get(protocol);
      } else if (BY_DOMAIN.containsKey(domain)) {
        return BY_DOMAIN.get(domain);
      }
    }
    if (BEDROCK.matcher(host).matches()) {
      return "aws.bedrock";
    } else if (VERTEX.matcher(host).matches()) {
      return "gcp.vertex_ai";
    }
    return port == OLLAMA_PORT ? "ollama" : null;
  }

  static String normal(String host) {
    return IGNORED.matcher(host).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** A space, since an IPv6 address has colons of its own. */
  static String withPort(String host, long port) {
    return host + " " + port;
  }
}
