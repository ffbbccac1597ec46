// Written from the registry by SemconvSourcesTest. To change it, see docs/conventions-data.md.
package dev.spanmint.semconv;

import static io.opentelemetry.api.common.AttributeKey.longKey;
import static io.opentelemetry.api.common.AttributeKey.stringKey;

import io.opentelemetry.api.common.AttributeKey;

/** The keys of the core conventions that GenAI and MCP signals use. */
public final class CoreAttributes {

  /** The host of the caller. */
  public static final AttributeKey<String> CLIENT_ADDRESS = stringKey("client.address");

  /** The port of the caller. */
  public static final AttributeKey<Long> CLIENT_PORT = longKey("client.port");

  /** The class of failure. Absent on success. */
  public static final AttributeKey<String> ERROR_TYPE = stringKey("error.type");

  /** The exception's message. */
  public static final AttributeKey<String> EXCEPTION_MESSAGE = stringKey("exception.message");

  /** The exception's stack trace. */
  public static final AttributeKey<String> EXCEPTION_STACKTRACE = stringKey("exception.stacktrace");

  /** The exception's class. */
  public static final AttributeKey<String> EXCEPTION_TYPE = stringKey("exception.type");

  /** The JSON-RPC version, if it is not 2.0. */
  public static final AttributeKey<String> JSONRPC_PROTOCOL_VERSION =
      stringKey("jsonrpc.protocol.version");

  /** The JSON-RPC request's id, as text. */
  public static final AttributeKey<String> JSONRPC_REQUEST_ID = stringKey("jsonrpc.request.id");

  /** The application protocol, such as http. */
  public static final AttributeKey<String> NETWORK_PROTOCOL_NAME =
      stringKey("network.protocol.name");

  /** The version of the application protocol. */
  public static final AttributeKey<String> NETWORK_PROTOCOL_VERSION =
      stringKey("network.protocol.version");

  /** How the bytes travel, such as tcp or pipe. */
  public static final AttributeKey<String> NETWORK_TRANSPORT = stringKey("network.transport");

  /** The JSON-RPC error code, as text. Only in edition 1.41. */
  public static final AttributeKey<String> RPC_RESPONSE_STATUS_CODE =
      stringKey("rpc.response.status_code");

  /** The JSON-RPC error code, as text. Only in edition 0.1. */
  public static final AttributeKey<String> RPC_STATUS_CODE = stringKey("rpc.status_code");

  /** The host that was called. */
  public static final AttributeKey<String> SERVER_ADDRESS = stringKey("server.address");

  /** The port that was called. */
  public static final AttributeKey<Long> SERVER_PORT = longKey("server.port");

  /** The user's session. */
  public static final AttributeKey<String> SESSION_ID = stringKey("session.id");

  /** The user for whom the work is done. */
  public static final AttributeKey<String> USER_ID = stringKey("user.id");

  private CoreAttributes() {}
}
