package dev.spanmint.samples.langchain4j;

import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.guardrail.InputGuardrail;
import dev.langchain4j.guardrail.InputGuardrailResult;
import java.util.regex.Pattern;

/** Keeps card numbers from the model. */
final class NoCardNumbers implements InputGuardrail {
  private static final Pattern CARD = Pattern.compile("(\\d[ -]?){13}");

  @Override
  public InputGuardrailResult validate(UserMessage question) {
    return CARD.matcher(question.singleText()).find() ? fatal("It has a card number") : success();
  }
}
