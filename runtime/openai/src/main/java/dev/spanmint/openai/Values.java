package dev.spanmint.openai;

import com.openai.core.JsonField;
import com.openai.core.ObjectMappers;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import com.openai.models.chat.completions.StructuredChatCompletion;
import com.openai.models.embeddings.CreateEmbeddingResponse;
import com.openai.models.embeddings.EmbeddingCreateParams;
import com.openai.models.responses.ResponseCreateParams;
import com.openai.models.responses.StructuredResponse;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The client's typed values as the maps and lists that they are on the wire. That shape outlasts
 * the client's versions, and reading it never throws as a typed accessor does on a surprise. The
 * bulk that will not be recorded is left out first.
 */
final class Values {
  private Values() {}

  static @Nullable Object request(ChatCompletionCreateParams params, boolean whole) {
    ChatCompletionCreateParams.Body body = params._body();
    return jsonOr(
        () -> whole ? body : body.toBuilder().messages(List.of()).tools(List.of()).build(), body);
  }

  static @Nullable Object request(ResponseCreateParams params, boolean whole) {
    ResponseCreateParams.Body body = params._body();
    return jsonOr(() -> whole ? body : body.toBuilder().input("").tools(List.of()).build(), body);
  }

  static @Nullable Object request(EmbeddingCreateParams params) {
    return jsonOr(() -> params._body().toBuilder().input("").build(), params._body());
  }

  /** Takes a request of any class, since older clients lack some. */
  static Map<?, ?> body(Object params) {
    try {
      Object body = params.getClass().getMethod("_body").invoke(params);
      return json(body) instanceof Map<?, ?> members ? members : Map.of();
    } catch (ReflectiveOperationException | RuntimeException unreadable) {
      return Map.of();
    }
  }

  /** Takes a reply, or one event of a stream. */
  static @Nullable Object reply(Object parsed) {
    if (parsed instanceof StructuredChatCompletion<?> structured) {
      return json(structured.rawChatCompletion());
    } else if (parsed instanceof StructuredResponse<?> structured) {
      return json(structured.rawResponse());
    } else if (parsed instanceof CreateEmbeddingResponse vectors) {
      return jsonOr(() -> vectors.toBuilder().data(List.of()).build(), vectors);
    }
    return json(parsed);
  }

  /**
   * Reads a value that takes the client's typed methods to get, or else the other, if this version
   * lacks them or they refuse what they find. Give a lambda: a method reference links too early.
   */
  static @Nullable Object jsonOr(Supplier<?> typed, Object otherwise) {
    try {
      return json(typed.get());
    } catch (LinkageError | RuntimeException unreadable) {
      return json(otherwise);
    }
  }

  private static @Nullable Object json(Object value) {
    return value instanceof JsonField<?> field && field.isMissing()
        ? null
        : ObjectMappers.jsonMapper().convertValue(value, Object.class);
  }
}
