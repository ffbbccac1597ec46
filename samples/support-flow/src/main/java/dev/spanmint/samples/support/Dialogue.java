package dev.spanmint.samples.support;

import dev.spanmint.samples.kit.Reply;
import dev.spanmint.samples.kit.Script;
import java.util.List;
import java.util.Map;

/** What the customer writes, and what the stand-in's models say. */
final class Dialogue {
  static final List<String> CUSTOMER =
      List.of(
          "How long do I have to return an item?",
          "Where is my order A-1042?",
          "Just refund it to 4111 1111 1111 1111.");

  private Dialogue() {}

  static Script models() {
    Map<String, String> order = Map.of("order", "A-1042");
    return Script.of(
        Reply.text("You have 30 days from delivery.").usage(640, 14).afterMillis(350),
        Reply.toolCall("check_order", order).usage(712, 48).afterMillis(350),
        Reply.toolCall("get_order", order)
            .andToolCall("track_parcel", order)
            .usage(420, 85)
            .afterMillis(200),
        Reply.text("It shipped on Monday. The carrier does not answer.")
            .usage(560, 22)
            .afterMillis(150),
        Reply.text("It left our warehouse on Monday, but I cannot reach the carrier just now.")
            .usage(805, 27)
            .afterMillis(400));
  }
}
