package dev.spanmint.samples.tenants;

import dev.spanmint.samples.kit.Reply;
import dev.spanmint.samples.kit.Request;
import java.util.List;
import java.util.Map;

/** What each tenant's customer writes, and what the stand-in's models say. */
final class Dialogue {
  record Question(String tenant, String text) {}

  static final List<Question> QUESTIONS =
      List.of(
          new Question("acme", "Does the K2 kettle work in Norway?"),
          new Question("globex", "Kann ich auf Rechnung zahlen?"),
          new Question("initech", "Where is my order A-1042?"));

  /** The shop's handbook, which stands for a long prompt that is the same in each call. */
  private static final int CACHED_TOKENS = 8000;

  private Dialogue() {}

  static Reply replyTo(Request request) {
    if (request.system().startsWith("Translate")) {
      return Reply.text("Can I pay by invoice?").usage(60, 8).afterMillis(120);
    }
    return support(request).cacheRead(CACHED_TOKENS).afterMillis(150);
  }

  private static Reply support(Request request) {
    String question = request.question();
    if (question.contains("order")) {
      // However often the tool fails, the model asks for it again.
      return Reply.toolCall("track_parcel", Map.of("order", "A-1042")).usage(3000, 200);
    }
    if (!request.toolResults().isEmpty()) {
      return Reply.text("Yes, certainly.").usage(500, 20);
    }
    return question.contains("kettle")
        ? Reply.toolCall("search_web", Map.of("query", "K2 kettle voltage")).usage(400, 50)
        : Reply.toolCall("translate", Map.of("text", question)).usage(400, 50);
  }
}
