package dev.spanmint.samples.support;

import dev.spanmint.GuardrailSpan;
import dev.spanmint.annotations.ConversationId;
import dev.spanmint.annotations.Flow;
import dev.spanmint.annotations.Guardrail;
import dev.spanmint.annotations.Redact;
import dev.spanmint.annotations.Step;
import dev.spanmint.annotations.UserId;
import java.util.List;
import java.util.regex.Pattern;

/** One turn of a conversation. It is a flow, not an agent, because code picks each step. */
@Flow(name = "support", code = "SUP-1")
public class SupportFlow {
  static final Pattern CARD_NUMBER = Pattern.compile("\\b(?:\\d[ -]?){12,18}\\d\\b");

  private final HelpCentre helpCentre;
  private final SupportAgent agent;

  public SupportFlow(HelpCentre helpCentre, SupportAgent agent) {
    this.helpCentre = helpCentre;
    this.agent = agent;
  }

  public String handle(@ConversationId String conversation, @UserId String user, String message) {
    if (holdsCardNumber(message)) {
      return "Please never send card numbers here. Refunds go to the card that you paid with.";
    }
    return reply(conversation, message, research(message));
  }

  @Guardrail(name = "card-numbers")
  boolean holdsCardNumber(@Redact String message) {
    boolean found = CARD_NUMBER.matcher(message).find();
    GuardrailSpan.current().blocked(found);
    return found;
  }

  @Step
  List<String> research(String message) {
    return helpCentre.search(message).stream().map(HelpCentre.Hit::text).toList();
  }

  @Step
  String reply(@ConversationId String conversation, String message, List<String> articles) {
    return agent.answer(conversation, message + "\n\nHelp articles: " + String.join(" ", articles));
  }
}
