package dev.spanmint.openai;

import com.openai.errors.OpenAIServiceException;
import dev.spanmint.spi.UnknownCharges;
import dev.spanmint.spi.extension.ProxyCall;
import io.opentelemetry.context.Context;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls that run a model and have no span, since no price that Spanmint has would fit. */
final class UntracedCalls {
  private static final String PACKAGE = "com.openai.services.blocking.";
  private static final Map<String, Set<String>> BY_SERVICE =
      Map.of(
          PACKAGE + "AudioService", Set.of(),
          PACKAGE + "audio.SpeechService", Set.of("create"),
          PACKAGE + "audio.TranscriptionService", Set.of("create", "createStreaming"),
          PACKAGE + "audio.TranslationService", Set.of("create"),
          PACKAGE + "BatchService", Set.of("create"),
          PACKAGE + "DecisionService", Set.of("create"),
          PACKAGE + "ImageService",
              Set.of("generate", "generateStreaming", "edit", "editStreaming", "createVariation"),
          PACKAGE + "VideoService", Set.of("create", "edit", "extend", "remix"));

  private UntracedCalls() {}

  /** Tells whether a service has such calls, or leads to one that has. */
  static boolean mayBeIn(String service) {
    return BY_SERVICE.containsKey(service);
  }

  @SuppressWarnings("NullAway") // It cannot see that a request may return null.
  static @Nullable Object call(String service, ProxyCall asked) {
    if (!BY_SERVICE.getOrDefault(service, Set.of()).contains(asked.method().getName())) {
      return asked.proceed();
    }
    return UnknownCharges.around(
        Context.current(),
        "a call to OpenAI's " + service.substring(PACKAGE.length()),
        asked::proceed,
        outcome -> outcome instanceof OpenAIServiceException reply ? reply.statusCode() : 0);
  }
}
