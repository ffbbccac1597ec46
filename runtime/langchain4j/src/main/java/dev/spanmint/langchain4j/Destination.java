package dev.spanmint.langchain4j;

import static dev.spanmint.semconv.CoreAttributes.SERVER_ADDRESS;
import static dev.spanmint.semconv.CoreAttributes.SERVER_PORT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;

import dev.spanmint.ChatSpan;
import dev.spanmint.ModelSpan;
import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.ServerAddress;
import dev.spanmint.spi.UnknownCharges.Attempts;
import dev.spanmint.spi.WireFormat;
import dev.spanmint.spi.extension.Lifetime;
import dev.spanmint.usage.Unpriced;
import dev.spanmint.usage.Usage;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where one call goes, and who answers there. LangChain4j tells a listener only whose protocol a
 * model speaks. But its client sends the call just after the listener has heard of it, on the same
 * thread, and that is when a hook in the client can {@link #take} the call.
 */
final class Destination {
  private static final ThreadNote<Destination> ABOUT_TO_SEND = new ThreadNote<>();

  /** The models that OpenAI publishes for others to serve. They all have a price under its name. */
  private static final String OPEN_WEIGHTS = "gpt-oss";

  final Lifetime lifetime;

  /** LangChain4j's models try again by themselves, and tell no listener. */
  final Attempts attempts;

  /** False where a {@link StreamRun} tells the span of its chunks. */
  volatile boolean timesChunks = true;

  /** The reply's figures, once a hook has begun to read it. */
  volatile @Nullable Supplier<Usage> usage;

  private final Adapter adapter;
  private final ModelSpan<?> span;
  private final WireFormat format;

  /** The one that the listener or the host names. */
  private volatile @Nullable String provider;

  private volatile boolean addressed;

  Destination(
      Adapter adapter,
      ModelSpan<?> span,
      Lifetime lifetime,
      WireFormat format,
      @Nullable String provider) {
    this.adapter = adapter;
    this.span = span;
    attempts = new Attempts(span);
    this.lifetime = lifetime;
    this.format = format;
    this.provider = provider;
  }

  /** Takes the address from the next request that this thread sends. */
  void awaitAddress() {
    ABOUT_TO_SEND.leave(this);
  }

  /** Returns the call that this thread is about to send in this format, if there is one. */
  static @Nullable Destination take(WireFormat format) {
    Destination call = ABOUT_TO_SEND.take();
    return call != null && call.format == format && !call.span.hasEnded() ? call : null;
  }

  void sendingTo(String url) {
    try {
      sendingTo(new URI(url.strip()));
    } catch (URISyntaxException rejectedByTheClientToo) {
      // The call is about to fail.
    }
  }

  void sendingTo(URI url) {
    addressed = true;
    ServerAddress at = ServerAddress.of(url);
    long port = at.port();
    if (at.host() != null) {
      span.set(SERVER_ADDRESS, at.host()).set(SERVER_PORT, port);
    }
    if (provider == null) {
      provider = adapter.providerAt(at.host(), port, format);
      span.set(GEN_AI_PROVIDER_NAME, provider);
    }
    // Many servers speak OpenAI's protocol, and a local model can go by any name.
    if (speaksOpenAi()) {
      requireProvider();
    }
  }

  /** Takes the data of a streamed event. */
  void event(@Nullable String data) {
    if (!timesChunks || (data != null && OutputEvents.hasOutput(format, data))) {
      chunk();
    }
  }

  void chunk() {
    lifetime.touch();
    if (timesChunks && span instanceof ChatSpan chat) {
      chat.chunk();
    }
  }

  /** Tells whether the provider is this one, whose protocol the call is in, or is not named. */
  boolean isAt(String usual) {
    return provider == null || usual.equals(provider);
  }

  /** A client that tells no address is taken to call OpenAI, unless anyone can serve the model. */
  void answeredBy(@Nullable String model) {
    if (!addressed
        && provider == null
        && (format == WireFormat.GEMINI || format == WireFormat.OPENAI_RESPONSES)) {
      Faults.warnOnce(
          "A Gemini or Responses model tells its listener no host and no chunks, so Spanmint prices"
              + " its calls as Google's or OpenAI's. Use it through a traced AI service, or name the"
              + " provider: LangChain4jTracing.listener(spanmint, provider).");
    }
    if (speaksOpenAi() && model != null && model.toLowerCase(Locale.ROOT).contains(OPEN_WEIGHTS)) {
      requireProvider();
    }
  }

  private boolean speaksOpenAi() {
    return format == WireFormat.OPENAI_CHAT || format == WireFormat.OPENAI_RESPONSES;
  }

  private void requireProvider() {
    if (provider == null) {
      span.usage(Usage.UNKNOWN.unpriced(Unpriced.UNKNOWN_PROVIDER));
    }
  }
}
