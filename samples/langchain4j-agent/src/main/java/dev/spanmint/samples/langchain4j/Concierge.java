package dev.spanmint.samples.langchain4j;

import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.SystemMessage;
import dev.langchain4j.service.UserMessage;

interface Concierge {
  @SystemMessage("You are a hotel's concierge. Answer in one sentence.")
  String ask(@MemoryId String conversation, @UserMessage String question);
}
