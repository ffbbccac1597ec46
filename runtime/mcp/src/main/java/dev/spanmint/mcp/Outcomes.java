package dev.spanmint.mcp;

import static java.util.Collections.singletonMap;

import io.modelcontextprotocol.client.transport.McpHttpClientTransportAuthorizationException;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.client.transport.McpHttpStatusException;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ends a call with the SDK's response or exception. */
final class Outcomes {
  private Outcomes() {}

  /**
   * Takes a response of the session API, whose result is a record until it has been sent.
   *
   * @param toMap converts such a record
   */
  static void end(
      McpCall call,
      McpSchema.JSONRPCResponse response,
      Function<Object, @Nullable Map<?, ?>> toMap) {
    Object result = response.result();
    if (response.error() != null) {
      call.error(response.error().code(), response.error().message());
    } else if (result instanceof McpSchema.CallToolResult tool) {
      call.result(Boolean.TRUE.equals(tool.isError()), () -> toMap.apply(tool));
    } else if (result instanceof McpSchema.InitializeResult handshake) {
      call.result(false, () -> singletonMap("protocolVersion", handshake.protocolVersion()));
    } else {
      endWithResult(call, result);
    }
  }

  /** Takes a message of the modern API, which ends the call if it is the response. */
  static void endIfResponse(McpCall call, JsonRpc.JSONRPCMessage message) {
    if (message instanceof JsonRpc.JSONRPCResponse response) {
      if (response.error() != null) {
        call.error(response.error().code(), response.error().message());
      } else {
        endWithResult(call, response.result());
      }
    }
  }

  static void fail(McpCall call, Throwable failure) {
    if (isA(failure, "modern.client.transport.McpHttpStatusException")) {
      call.fail(failure, ((McpHttpStatusException) failure).statusCode());
    } else if (isA(failure, "client.transport.McpHttpClientTransportAuthorizationException")) {
      var refusal = (McpHttpClientTransportAuthorizationException) failure;
      call.fail(failure, refusal.getResponseInfo().statusCode());
    } else {
      call.fail(failure);
    }
  }

  /** Goes by name, since an older SDK lacks the class. */
  private static boolean isA(Throwable failure, String sdkClass) {
    return Stream.<Class<?>>iterate(failure.getClass(), Objects::nonNull, Class::getSuperclass)
        .anyMatch(type -> type.getName().equals("io.modelcontextprotocol." + sdkClass));
  }

  /** Returns parsed JSON if it is an object. */
  static @Nullable Map<?, ?> object(@Nullable Object json) {
    return json instanceof Map<?, ?> members ? members : null;
  }

  private static void endWithResult(McpCall call, @Nullable Object json) {
    Map<?, ?> result = object(json);
    call.result(result != null && Boolean.TRUE.equals(result.get("isError")), () -> result);
  }
}
