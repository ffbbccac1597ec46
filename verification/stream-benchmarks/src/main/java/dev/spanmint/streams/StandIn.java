package dev.spanmint.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Answers each request at once with a stream, in OpenAI's format or in Anthropic's. */
final class StandIn implements AutoCloseable {
  private static final String WORD = "word ";

  private static final String CHUNK =
      "data: {'id':'c','object':'chat.completion.chunk','created':1,'model':'gpt-5',%s}\n\n";

  private volatile byte[] openAi = {};
  private volatile byte[] anthropic = {};
  private final HttpServer http;

  StandIn() throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.createContext("/", this::answer);
    http.start();
  }

  /** Sets the length of the streams, and returns their text. */
  String stream(int chunks) {
    openAi =
        json(
            CHUNK
                    .formatted("'choices':[{'index':0,'delta':{'content':'" + WORD + "'}}]")
                    .repeat(chunks)
                + CHUNK.formatted("'choices':[{'index':0,'delta':{},'finish_reason':'stop'}]")
                + CHUNK.formatted(
                    "'choices':[],'usage':{'prompt_tokens':9,'completion_tokens':1000,'total_tokens':1009}")
                + "data: [DONE]\n\n");
    anthropic =
        json(
            event(
                    "message_start",
                    ",'message':{'id':'m','type':'message','role':'assistant','model':'claude-sonnet-5','content':[],'usage':{'input_tokens':9,'output_tokens':1}}")
                + event(
                    "content_block_start", ",'index':0,'content_block':{'type':'text','text':''}")
                + event(
                        "content_block_delta",
                        ",'index':0,'delta':{'type':'text_delta','text':'" + WORD + "'}")
                    .repeat(chunks)
                + event("content_block_stop", ",'index':0")
                + event(
                    "message_delta",
                    ",'delta':{'stop_reason':'end_turn'},'usage':{'output_tokens':1000}")
                + event("message_stop", ""));
    return WORD.repeat(chunks);
  }

  String url() {
    return "http://127.0.0.1:" + http.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getRequestBody().readAllBytes();
      byte[] body = exchange.getRequestURI().getPath().endsWith("messages") ? anthropic : openAi;
      exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private static String event(String type, String members) {
    return "event: " + type + "\ndata: {'type':'" + type + "'" + members + "}\n\n";
  }

  private static byte[] json(String script) {
    return script.replace('\'', '"').getBytes(UTF_8);
  }

  @Override
  public void close() {
    http.stop(0);
  }
}
