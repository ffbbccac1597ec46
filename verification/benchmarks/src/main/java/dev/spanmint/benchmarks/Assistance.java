package dev.spanmint.benchmarks;

/** The calls that are measured, whichever language they are written in. */
public interface Assistance {
  String ask(String conversation, String question);

  Assistant.Reply chat(String prompt);

  String weather(String city);
}
