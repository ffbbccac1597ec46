package dev.spanmint.spi;

import dev.spanmint.ChatSpan;
import dev.spanmint.ModelSpan;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.internal.wire.JsonBuffer;
import dev.spanmint.internal.wire.Request;
import dev.spanmint.internal.wire.Tree;
import dev.spanmint.internal.wire.Trees;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts the body of a request on its span: the model and parameters, and what is captured of the
 * messages and tools. What is malformed is left out, and no method throws.
 */
public final class RequestReader {
  private RequestReader() {}

  /** Reads JSON text. */
  public static void read(WireFormat format, ModelSpan<?> span, byte[] json) {
    record(
        format,
        span,
        () ->
            wantsContent(span)
                ? Trees.parse(json)
                : withoutContent(format, buffer -> buffer.write(json, 0, json.length)));
  }

  /** Reads the JSON text that a body writes, and copies only what is recorded. */
  public static void readWritten(
      WireFormat format, ModelSpan<?> span, Consumer<OutputStream> body) {
    record(
        format,
        span,
        () -> wantsContent(span) ? whole(body) : withoutContent(format, body::accept));
  }

  /** Reads JSON that is held as maps, lists, strings, numbers and booleans. */
  public static void readParsed(WireFormat format, ModelSpan<?> span, @Nullable Object json) {
    record(format, span, () -> new Tree(json));
  }

  /** Tells whether the messages or the tools would be read. If not, they can be left out. */
  public static boolean wantsContent(ModelSpan<?> span) {
    return span instanceof ChatSpan chat && (chat.wantsContent() || chat.wantsToolDefinitions());
  }

  private static Tree whole(Consumer<OutputStream> body) {
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    body.accept(json);
    return Trees.parse(json.toByteArray());
  }

  private static Tree withoutContent(WireFormat format, Consumer<JsonBuffer> body) {
    JsonBuffer json = new JsonBuffer(format.reader.requestContent(), /* forContent= */ false);
    body.accept(json);
    return json.parse();
  }

  private static void record(WireFormat format, ModelSpan<?> span, Supplier<Tree> body) {
    Spans.recorderOf(span)
        .faults
        .guard("Reading a request", () -> record(format.reader.request(body.get()), span));
  }

  private static void record(Request request, ModelSpan<?> span) {
    setAll(request.parameters.build(), span);
    if (span instanceof ChatSpan chat) {
      chat.reasoningLevel(request.reasoningLevel)
          .previousResponseId(request.previousResponseId)
          .toolDefinitions(request.tools);
      if (!request.instructions.isEmpty()) {
        chat.systemInstructions(request.instructions);
      }
      chat.inputMessages(request.messages);
    }
  }

  @SuppressWarnings("unchecked") // Each value has the type of its key.
  static void setAll(Attributes attributes, ModelSpan<?> span) {
    attributes.forEach((key, value) -> span.set((AttributeKey<Object>) key, value));
  }
}
