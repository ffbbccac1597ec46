package dev.spanmint.agentextension;

import static dev.spanmint.agentextension.Reflection.get;
import static java.util.Objects.requireNonNull;

import dev.spanmint.spi.WireFormat;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import io.opentelemetry.instrumentation.api.incubator.instrumenter.InstrumenterCustomizer;
import io.opentelemetry.instrumentation.api.incubator.instrumenter.InstrumenterCustomizerProvider;
import io.opentelemetry.instrumentation.api.instrumenter.AttributesExtractor;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes the provider's reply from the agent's instrumentation, since its span drops much that a
 * price depends on. The reply is only read for its usage, and is never recorded.
 */
public final class ReplyTap implements InstrumenterCustomizerProvider {
  private static final Set<String> STANDARD_TIERS = Set.of("auto", "default");

  /** Is called by the agent. */
  public ReplyTap() {}

  @Override
  public void customize(InstrumenterCustomizer instrumenter) {
    String name = instrumenter.getInstrumentationName();
    if (name.startsWith("io.opentelemetry.openai-java")) {
      instrumenter.addAttributesExtractor(new Extractor(ReplyTap::readOpenAi));
      instrumenter.addContextCustomizer(new IdsFilter());
    } else if (name.startsWith("io.opentelemetry.aws-sdk-2")) {
      instrumenter.addAttributesExtractor(new Extractor(ReplyTap::readBedrock));
      instrumenter.addContextCustomizer(new IdsFilter());
    }
  }

  private static void readOpenAi(OpenCall call, Object request, Object reply)
      throws ReflectiveOperationException {
    if (!reply.getClass().getSimpleName().equals("ChatCompletion")) {
      return;
    }
    // The agent pieces a stream's reply together, without its tier or its searches.
    if (optional(reply, "serviceTier").isEmpty()) {
      boolean isBare = request.getClass().getSimpleName().equals("ChatCompletionCreateParams");
      Object asked = isBare ? request : requireNonNull(get(request, "getRequest"));
      if (optional(asked, "serviceTier")
              .filter(tier -> !STANDARD_TIERS.contains(tier.toString()))
              .isPresent()
          || optional(asked, "webSearchOptions").isPresent()) {
        call.markIncomplete();
      }
    }
    Object mapper =
        Class.forName("com.openai.core.ObjectMappers", true, reply.getClass().getClassLoader())
            .getMethod("jsonMapper")
            .invoke(null);
    Object json =
        mapper.getClass().getMethod("writeValueAsString", Object.class).invoke(mapper, reply);
    call.replied(WireFormat.OPENAI_CHAT, (String) json);
  }

  private static void readBedrock(OpenCall call, Object request, Object response)
      throws ReflectiveOperationException {
    Object reply = get(response, "getSdkResponse");
    if (reply != null && reply.getClass().getSimpleName().equals("ConverseResponse")) {
      call.replied(WireFormat.BEDROCK_CONVERSE, AwsJson.of(reply));
    }
  }

  private static Optional<?> optional(Object target, String getter)
      throws ReflectiveOperationException {
    return (Optional<?>) requireNonNull(get(target, getter));
  }

  private interface Reader {
    void read(OpenCall call, Object request, Object reply) throws ReflectiveOperationException;
  }

  private record Extractor(Reader reader) implements AttributesExtractor<Object, Object> {
    @Override
    public void onStart(AttributesBuilder attributes, Context parent, Object request) {}

    @Override
    public void onEnd(
        AttributesBuilder attributes,
        Context context,
        Object request,
        @Nullable Object reply,
        @Nullable Throwable error) {
      OpenCall call = OpenCall.of(Span.fromContext(context));
      try {
        if (call != null && reply != null) {
          reader.read(call, request, reply);
        }
      } catch (ReflectiveOperationException | RuntimeException | LinkageError fault) {
        Trouble.report("Reading a reply under the Java agent", fault);
      }
    }
  }
}
